"""Runs Alembic: once, under a lock, and all or nothing, however many servers start together."""

import asyncio
from functools import cache, partial
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from citrusy.errors import CitrusyError
from citrusy.store.driver.session import Database, DatabaseUnavailable
from citrusy.store.driver.sqlite import SqliteDatabase
from citrusy.store.driver.sqlite_connection import NO_AUTOMATIC_CHECKPOINTS, require_recent_sqlite

_ADVISORY_LOCK = int.from_bytes(b"citrusy")
_LOCK_WAIT_SECONDS = 60


async def migrate(database: Database) -> None:
    try:
        if isinstance(database, SqliteDatabase):
            await asyncio.to_thread(migrate_file, database.path)
        else:
            await _migrate_postgres(database)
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


async def _migrate_postgres(database: Database) -> None:
    from sqlalchemy.ext.asyncio import create_async_engine

    from citrusy.store.driver.postgres import PostgresDatabase

    assert isinstance(database, PostgresDatabase)
    connect = partial(database.hosts.connect, statement_seconds=None)
    engine = create_async_engine("postgresql+asyncpg://", poolclass=NullPool, async_creator=connect)
    async with engine.begin() as connection:
        # If this process freezes, its locks on whole tables would stop every other server.
        await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
        await connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        await connection.run_sync(_upgrade)


def alembic_config() -> Config:
    packed = Path(__file__).with_name("migrations")
    scripts = packed if packed.is_dir() else Path(__file__).parents[3] / "migrations"
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


@cache
def known_revisions() -> frozenset[str]:
    scripts = ScriptDirectory.from_config(alembic_config())
    return frozenset(script.revision for script in scripts.walk_revisions())


def _upgrade(connection: Connection, revision: str = "head") -> None:
    config, known = alembic_config(), known_revisions()
    for stored in MigrationContext.configure(connection).get_current_heads():
        if stored not in known:
            raise CitrusyError(
                f"The database has schema {stored!r}, from a newer Citrusy or another program; "
                f"this one knows up to {max(known)!r}. Upgrade Citrusy. Nothing was changed."
            )
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
