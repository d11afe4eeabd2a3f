"""From a URL to a database whose schema is the one that this release expects."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal, TypeAlias

from citrusy.db.revisions import SCHEMA_REVISION, require_known, stored_revision
from citrusy.db.session import Database, DatabaseUnavailable
from citrusy.db.sqlite.database import SqliteDatabase
from citrusy.db.sqlite.file import is_backup
from citrusy.errors import CitrusyError
from citrusy.settings import Settings

IfOlder: TypeAlias = Literal["migrate", "refuse", "leave"]
"""What to do about a schema that is older than this release's, or not there yet."""


@asynccontextmanager
async def open_database(
    settings: Settings,
    *,
    create: bool = True,
    if_older: IfOlder = "migrate",
    long_jobs: bool = False,
) -> AsyncIterator[Database]:
    """Without `create`, a database that holds no Citrusy schema is refused.

    With `long_jobs`, a statement may take as long as it needs.
    """
    database = _database(settings, long_jobs)
    try:
        is_current = await _attach(database, create) == SCHEMA_REVISION
        if not is_current and if_older == "refuse":
            raise CitrusyError(
                f"{database.description} has the schema of an older Citrusy. Use that release's "
                "commands, or upgrade: run `citrusy db backup FILE`, stop the older servers, and "
                "run `citrusy db migrate`. Nothing was changed."
            )
        if not is_current and if_older == "migrate":
            from citrusy.db.migration import migrate

            await migrate(database)
            is_current = True
        if is_current and isinstance(database, SqliteDatabase):
            await database.watch_file()
        yield database
    except DatabaseUnavailable as error:
        raise CitrusyError(f"Cannot use {database.description}: {error.cause}") from None
    finally:
        await database.close()


async def check_ready(database: Database) -> None:
    """Raise `DatabaseUnavailable` unless the database answers, is migrated and takes writes."""
    revision = await stored_revision(database) or "missing"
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
    from citrusy.db.postgres.database import PostgresDatabase

    return PostgresDatabase(
        settings.database_url, settings.database_connections, long_jobs=long_jobs
    )


async def _attach(database: Database, create: bool) -> str | None:
    """Gives the revision of its schema, if it has one."""
    no_data = CitrusyError(
        f"There is no Citrusy data in {database.description}. Check CITRUSY_DATABASE_URL."
    )
    if isinstance(database, SqliteDatabase):
        if not (create or database.path.exists()):
            raise no_data
        if is_backup(database.path):
            raise CitrusyError(
                f"{database.path} is a backup, and using it as a database would spoil it. Point "
                "CITRUSY_DATABASE_URL at another file, and fill that with `citrusy db restore`."
            )
        await database.attach()
    if revision := await stored_revision(database):
        require_known(revision)
    elif not create:
        raise no_data
    return revision
