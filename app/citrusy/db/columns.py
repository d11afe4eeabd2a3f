"""What all tables share. A change to a table needs a migration; a test compares the two.

Columns hold only what both drivers pass through unchanged: integers, text and bytes. Times are
`citrusy.clock.Instant`s, dates are ISO text, and every key is chosen by us, so that rows move
between databases without any sequence to reset.
"""

from typing import Any

from sqlalchemy import (
    Column,
    ForeignKey,
    Index,
    MetaData,
    Text,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# Keys sort bytewise on both databases, whatever PostgreSQL's locale.
Key = Text().with_variant(Text(collation="C"), "postgresql")


def reference(name: str, target: str, on_delete: str | None = None, **options: Any) -> Column[str]:
    return Column(name, Key, ForeignKey(target, ondelete=on_delete), **options)


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    condition = text(where)
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)
