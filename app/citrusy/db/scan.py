"""Walks a whole table in the order of its key, a batch at a time, in constant memory."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Table, bindparam, func, select, tuple_

from citrusy.db.query import Query
from citrusy.db.session import Session

BATCH = 500


async def scan(
    session: Session, table: Table, *where: ColumnElement[bool]
) -> AsyncIterator[list[Mapping[str, Any]]]:
    key = list(table.primary_key)
    names = table.columns.keys()
    first = select(table).where(*where).order_by(*key).limit(BATCH)
    later = first.where(
        tuple_(*key) > tuple_(*(bindparam(column.name, type_=column.type) for column in key))
    )

    def as_mapping(*values: object) -> Mapping[str, Any]:
        return dict(zip(names, values, strict=True))

    following = Query(later, as_mapping)
    batch = await session.all(Query(first, as_mapping))
    while batch:
        yield batch
        await asyncio.sleep(0)  # SQLite never waits, so a cancellation could not get in otherwise
        batch = await session.all(following, **batch[-1])


async def count_rows(session: Session, table: Table, *where: ColumnElement[bool]) -> int:
    return await session.one(Query(select(func.count()).select_from(table).where(*where), int))
