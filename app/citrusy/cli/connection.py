"""How a command gets at the configured database."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from citrusy.cli.terminal import say
from citrusy.clock import system_clock

if TYPE_CHECKING:
    from citrusy.core.context import Context
    from citrusy.db.opening import IfOlder

_Result = TypeVar("_Result")


def with_context(
    job: Callable[["Context"], Awaitable[_Result]],
    *,
    create: bool = False,
    if_older: "IfOlder" = "refuse",
    file: Path | None = None,
) -> _Result:
    """Run a job on the database. Without `create`, a mistyped path makes no new one.

    A SQLite `file` stands in for the configured database.
    """
    from citrusy.core.context import Context
    from citrusy.db.opening import open_database
    from citrusy.settings import environment_warnings, load_settings
    from citrusy.settings.database_url import database_url_warnings

    async def run() -> _Result:
        async with open_database(settings, create=create, if_older=if_older, long_jobs=True) as db:
            return await job(Context(settings, db, system_clock))

    settings = load_settings()
    for warning in (*environment_warnings(), *database_url_warnings(settings.database_url)):
        say(f"Warning: {warning}", err=True)
    if file:
        settings = settings.model_copy(update={"database_url": f"sqlite:///{file}"})
    return asyncio.run(run())


def sqlite_file() -> Path | None:
    """The configured database's file, unless it is PostgreSQL."""
    from citrusy.db.opening import sqlite_path
    from citrusy.settings import load_settings

    return sqlite_path(load_settings())
