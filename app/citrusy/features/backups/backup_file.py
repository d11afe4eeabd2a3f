"""The form of a backup: a Citrusy database in SQLite with one more table, `backup_manifest`.

The manifest is written last. It holds a digest of every row, so that a cut-off or damaged file is
refused before it is used.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Column, Connection, Integer, MetaData, Table, Text, event, select
from sqlalchemy.exc import SQLAlchemyError

from citrusy.db.sqlite.file import BACKUP_MANIFEST
from citrusy.errors import CitrusyError
from citrusy.features.schema import metadata

BACKUP_VERSION = 1

manifest = Table(
    BACKUP_MANIFEST,
    MetaData(),
    Column("format_version", Integer, nullable=False),
    Column("rows", Integer, nullable=False),
    Column("sha256", Text, nullable=False),
)

BACKED_UP = [table for table in metadata.sorted_tables if table.info.get("backed_up", True)]
"""Parents first. A table whose rows are only good for minutes says `backed_up: False`."""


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
