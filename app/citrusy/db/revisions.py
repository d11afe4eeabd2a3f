"""The schemas that this release knows. They are read from the migrations' file names, which spares
an up-to-date server the loading of Alembic."""

from pathlib import Path

from sqlalchemy import column, select, table

from citrusy.db.query import Query
from citrusy.db.session import Session, TableMissing
from citrusy.errors import CitrusyError

_PACKED = Path(__file__).with_name("migrations")
MIGRATIONS = _PACKED if _PACKED.is_dir() else Path(__file__).parents[3] / "migrations"

REVISIONS = sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
SCHEMA_REVISION = REVISIONS[-1]

_STORED = Query(select(table("alembic_version", column("version_num"))), str)


async def stored_revision(session: Session) -> str | None:
    try:
        return await session.first(_STORED)
    except TableMissing:
        return None


def require_known(revision: str) -> None:
    if revision not in REVISIONS:
        raise CitrusyError(
            f"The database has schema {revision!r}, from a newer Citrusy or another program; "
            f"this one knows up to {SCHEMA_REVISION!r}. Upgrade Citrusy. Nothing was changed."
        )
