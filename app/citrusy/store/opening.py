"""From a URL to a database whose schema is the one that this release expects."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import column, select, table

from citrusy.errors import CitrusyError
from citrusy.settings import Settings
from citrusy.store.driver.query import Query
from citrusy.store.driver.session import Database, DatabaseUnavailable, TableMissing
from citrusy.store.driver.sqlite import SqliteDatabase

SCHEMA_REVISION = "0003"
"""The newest migration. Knowing it spares an up-to-date server the loading of Alembic."""

_REVISION = Query(select(table("alembic_version", column("version_num"))), str)


@asynccontextmanager
async def open_database(
    settings: Settings, *, create: bool = True, long_jobs: bool = False
) -> AsyncIterator[Database]:
    """The migrated database. Without `create`, one that holds no Citrusy schema is refused.

    With `long_jobs`, a statement may take as long as it needs.
    """
    database = _database(settings, long_jobs)
    try:
        await _bring_up_to_date(database, create)
        if isinstance(database, SqliteDatabase):
            await database.watch_file()
        yield database
    except DatabaseUnavailable as error:
        raise CitrusyError(f"Cannot use {database.description}: {error.cause}") from None
    finally:
        await database.close()


async def check_ready(database: Database) -> None:
    """Raise `DatabaseUnavailable` unless the database answers, is migrated and takes writes."""
    revision = await database.first(_REVISION)
    if revision != SCHEMA_REVISION:
        raise DatabaseUnavailable(f"its schema is {revision}, and not {SCHEMA_REVISION}")
    await database.check_writable()


def sqlite_path(settings: Settings) -> Path | None:
    """The database's file, unless it is PostgreSQL."""
    url = settings.database_url
    is_file = url.startswith("sqlite:///")
    return Path(url.removeprefix("sqlite:///")).expanduser() if is_file else None


def _database(settings: Settings, long_jobs: bool) -> Database:
    if path := sqlite_path(settings):
        return SqliteDatabase(path)
    from citrusy.store.driver.postgres import PostgresDatabase

    return PostgresDatabase(
        settings.database_url, settings.database_connections, long_jobs=long_jobs
    )


async def _bring_up_to_date(database: Database, create: bool) -> None:
    no_data = CitrusyError(
        f"There is no Citrusy data in {database.description}. Check CITRUSY_DATABASE_URL."
    )
    if isinstance(database, SqliteDatabase):
        if not (create or database.path.exists()):
            raise no_data
        await database.attach()
    try:
        revision = await database.first(_REVISION)
    except TableMissing:
        revision = None
    if revision is None and not create:
        raise no_data
    if revision != SCHEMA_REVISION:
        from citrusy.store.migration import migrate

        await migrate(database)
