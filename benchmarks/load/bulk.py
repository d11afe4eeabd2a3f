"""Plain SQL on either database. Citrusy's own statements would fit only the newest schema."""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial

import asyncpg
from alembic import command
from sqlalchemy import Connection, NullPool
from sqlalchemy.ext.asyncio import create_async_engine

from citrusy.db.migration import alembic_config, migrate_file
from tests.support.databases import sqlite_file


async def insert(url: str, table: str, columns: str, rows: Iterable[Sequence[object]]) -> None:
    names = columns.split()
    if url.startswith("sqlite"):
        statement = f"INSERT INTO {table} ({', '.join(names)}) VALUES (?{', ?' * (len(names) - 1)})"
        with closing(_connect_file(url)) as file, file:
            file.executemany(statement, rows)
        return
    connection = await asyncpg.connect(url)
    try:
        await connection.copy_records_to_table(table, columns=names, records=rows)
    finally:
        await connection.close()


def execute(url: str, statement: str, rows: Iterable[Sequence[object]] = ((),)) -> None:
    """Run a statement once for each row, in one transaction. Its parameters are $1, $2..."""
    if url.startswith("sqlite"):
        with closing(_connect_file(url)) as file, file:
            file.executemany(statement.replace("$", "?"), rows)
    else:
        asyncio.run(_execute_on_postgres(url, statement, rows))


async def _execute_on_postgres(url: str, statement: str, rows: Iterable[Sequence[object]]) -> None:
    connection = await asyncpg.connect(url)
    try:
        await connection.executemany(statement, rows)
    finally:
        await connection.close()


def _connect_file(url: str) -> sqlite3.Connection:
    file = sqlite3.connect(sqlite_file(url), timeout=30)
    file.execute("PRAGMA cache_size = -1000000")
    return file


async def create_tables(url: str, revision: str) -> None:
    if url.startswith("sqlite"):
        migrate_file(sqlite_file(url), revision)
        return

    def upgrade(connection: Connection) -> None:
        config = alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, revision)

    connect = partial(asyncpg.connect, url)
    engine = create_async_engine("postgresql+asyncpg://", poolclass=NullPool, async_creator=connect)
    async with engine.begin() as connection:
        await connection.run_sync(upgrade)
