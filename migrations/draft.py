"""Draft the next migration from the features' tables: `python migrations/draft.py "Add x"`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

from citrusy.db.migration import alembic_config, connect_file, migrate_file


def draft(message: str) -> None:
    number = len(list(Path(__file__).with_name("versions").glob("*.py"))) + 1
    with TemporaryDirectory() as folder:
        path = Path(folder, "draft.db")
        migrate_file(path)
        with connect_file(path) as connection:
            config = alembic_config()
            config.attributes["connection"] = connection
            command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    draft(sys.argv[1])
