"""The form of a backup: a Citrusy database in SQLite with one more table, `backup_manifest`.

The manifest is written last. It holds a digest of every row, so that a cut-off or damaged file is
refused before it is used.
"""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Column, Connection, Integer, MetaData, Table, Text, event, select
from sqlalchemy.exc import SQLAlchemyError

from citrusy.errors import CitrusyError
from citrusy.store import tables

BACKUP_VERSION = 1

_JOURNAL_KIND_AT, _ROLLBACK_JOURNAL = 18, b"\x01"  # in SQLite's header

manifest = Table(
    "backup_manifest",
    MetaData(),
    Column("format_version", Integer, nullable=False),
    Column("rows", Integer, nullable=False),
    Column("sha256", Text, nullable=False),
)

BACKED_UP = [table for table in tables.metadata.sorted_tables if table.info.get("backed_up", True)]
"""Parents first. A table whose rows are only good for minutes says `backed_up: False`."""


def is_backup(path: Path) -> bool:
    """Looks without writing. A backup that was once served from has become a database: it has a
    write-ahead log, and since release 1.1.0 a stamp."""
    try:
        with closing(
            sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)
        ) as file:
            file.execute(f"SELECT 1 FROM {manifest.name}")
            if file.execute("PRAGMA application_id").fetchone() != (0,):
                return False
    except (sqlite3.Error, UnicodeDecodeError):
        return False
    # Last, because closing this handle would drop the locks of a database that is in use here.
    with path.open("rb") as header:
        header.seek(_JOURNAL_KIND_AT)
        return header.read(1) == _ROLLBACK_JOURNAL


def stored_tables(file: Connection) -> list[Table]:
    """The file's own tables, not today's, so that a backup of any age can be read."""
    stored = MetaData()
    event.listen(stored, "column_reflect", _fit_either_database)
    stored.reflect(file)
    return [table for name, table in sorted(stored.tables.items()) if name != manifest.name]


def _fit_either_database(_inspector: object, _table: Table, column: dict[str, Any]) -> None:
    column["type"] = column["type"].as_generic()


def digest(file: Connection, stored: list[Table]) -> str:
    sha256 = hashlib.sha256()
    for table in stored:
        sha256.update(table.name.encode())
        for row in file.execute(select(table).order_by(*table.primary_key)):
            sha256.update(ascii(tuple(row)).encode())
    return sha256.hexdigest()


@contextmanager
def failing_as(failure: str, *also: type[Exception]) -> Iterator[None]:
    expected: tuple[type[Exception], ...] = (SQLAlchemyError, *also)
    try:
        yield
    except expected as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__
        raise CitrusyError(f"{failure}: {cause}. Nothing was changed.") from None
