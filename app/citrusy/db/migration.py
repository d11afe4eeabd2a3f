"""Runs Alembic: once, under a lock, and all or nothing, however many servers start together."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, Connection, NullPool, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from citrusy.db.revisions import MIGRATIONS, require_known
from citrusy.db.session import Database, DatabaseUnavailable, Transaction
from citrusy.db.sqlite.connection import NO_AUTOMATIC_CHECKPOINTS, require_recent_sqlite
from citrusy.db.sqlite.database import SqliteDatabase
from citrusy.errors import CitrusyError

if TYPE_CHECKING:
    from citrusy.db.postgres.connection import Connection as PostgresConnection

_ADVISORY_LOCK = int.from_bytes(b"citrusy")
_LOCK_WAIT_SECONDS = 60


async def migrate(database: Database) -> None:
    if isinstance(database, SqliteDatabase):
        with _as_unavailable():
            await asyncio.to_thread(migrate_file, database.path)
    else:
        async with _migrating_postgres(database):
            pass


@asynccontextmanager
async def migrating(database: Database, tables: Iterable[str]) -> AsyncIterator[Transaction]:
    """A write on the newest schema, during which nobody else writes to these tables.

    On PostgreSQL, where a server can outlive its database, the migration is part of that write, so
    that nobody sees new tables before it ends.
    """
    if isinstance(database, SqliteDatabase):
        await migrate(database)
        async with database.write() as writer:
            yield writer
    else:
        async with _migrating_postgres(database) as tx:
            await tx.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
            yield tx


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise DatabaseUnavailable(str(error.orig).partition("\n")[0]) from None


def connect_file(path: Path) -> Connection:
    """A plain SQLAlchemy connection to a SQLite file. The caller says `BEGIN` and `COMMIT`."""
    require_recent_sqlite()
    connection = create_engine(
        URL.create("sqlite", database=str(path.absolute())),
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        connect_args={"timeout": _LOCK_WAIT_SECONDS, "uri": True},
    ).connect()
    connection.exec_driver_sql(f"PRAGMA {NO_AUTOMATIC_CHECKPOINTS}")
    connection.commit()
    return connection


def migrate_file(path: Path, revision: str = "head") -> None:
    with connect_file(path) as connection:
        # Rebuilding a table would cascade its deletes, and the pragma is deaf in a transaction.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        _upgrade(connection, revision)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise CitrusyError("The migration would leave rows without their parent. It is undone.")
        connection.exec_driver_sql("COMMIT")


@asynccontextmanager
async def _migrating_postgres(database: Database) -> AsyncIterator["PostgresConnection"]:
    from sqlalchemy.ext.asyncio import create_async_engine

    from citrusy.db.postgres.connection import Connection as PostgresConnection
    from citrusy.db.postgres.database import PostgresDatabase

    assert isinstance(database, PostgresDatabase)
    connect = partial(database.hosts.connect, statement_seconds=None)
    engine = create_async_engine("postgresql+asyncpg://", poolclass=NullPool, async_creator=connect)
    with _as_unavailable():
        async with engine.begin() as connection:
            # If this process freezes, its locks on whole tables would stop every other server.
            await connection.exec_driver_sql(
                "SET LOCAL idle_in_transaction_session_timeout = '60s'"
            )
            await connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            await connection.run_sync(_upgrade)
            driver = (await connection.get_raw_connection()).driver_connection
            assert driver is not None
            try:
                yield PostgresConnection(driver)
            except BaseException:
                await connection.invalidate()  # if it is gone, a failed rollback would hide why
                raise


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _upgrade(connection: Connection, revision: str = "head") -> None:
    for stored in MigrationContext.configure(connection).get_current_heads():
        require_known(stored)
    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
