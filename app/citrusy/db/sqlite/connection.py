"""One connection to a SQLite file, with its settings, and its errors made ours."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from citrusy.db.query import Command, Query
from citrusy.db.session import DatabaseUnavailable, Duplicate, TableMissing, Transaction
from citrusy.errors import CitrusyError, this_user

_T = TypeVar("_T")

LOG_BYTES = 4 * 2**20
NO_AUTOMATIC_CHECKPOINTS = "wal_autocheckpoint = 0"
"""A pragma for every connection that writes. `log.py` says why."""

_PRAGMAS = (
    NO_AUTOMATIC_CHECKPOINTS,
    "journal_mode = WAL",
    "foreign_keys = ON",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS a plain fsync stops at the drive's cache
    "secure_delete = ON",  # an erased player is overwritten, not only unlinked
    "cache_size = -600",  # kB, enough for a page of a board: the system caches the whole file
    f"journal_size_limit = {LOG_BYTES}",
    "schema_version",  # any read: it attaches the log, and recovers it after a crash
)
_LOCK_POLL_SECONDS = 0.001
_DUPLICATE = (sqlite3.SQLITE_CONSTRAINT_UNIQUE, sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)


class _Locked(DatabaseUnavailable):
    """Another process is writing."""


def require_recent_sqlite() -> None:
    """Python uses the SQLite that it finds on the system, which may be years old."""
    if sqlite3.sqlite_version_info < (3, 35):  # the first with RETURNING
        version = ".".join(map(str, sqlite3.sqlite_version_info))
        raise CitrusyError(
            f"This Python has SQLite {version}, and Citrusy needs 3.35 or newer. "
            "Upgrade the system's SQLite, or use another Python."
        )


def translate(error: sqlite3.Error) -> Exception:
    """Our error for one of the driver's, or that same error if it shows a fault in our code."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_MISUSE)
    if code in _DUPLICATE:
        return Duplicate()
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY:
            return _Locked(str(error))
        case sqlite3.SQLITE_READONLY:
            return DatabaseUnavailable(
                f"{error}: {this_user()} needs to write to the file and its folder"
            )
        case sqlite3.SQLITE_ERROR if str(error).startswith("no such table"):
            return TableMissing(str(error))
        case sqlite3.SQLITE_ERROR | sqlite3.SQLITE_CONSTRAINT | sqlite3.SQLITE_MISUSE:
            return error
    return DatabaseUnavailable(str(error))


class Connection(Transaction):
    """A connection that never waits for a lock, since that would block the event loop."""

    backend = "sqlite"

    def __init__(self, path: Path, before_reading: Callable[[], None] = lambda: None) -> None:
        """It never creates the file. `before_reading` may raise `DatabaseUnavailable`."""
        try:
            self.driver = sqlite3.connect(
                f"{path.as_uri()}?mode=rw",
                uri=True,
                timeout=0,
                isolation_level=None,
                check_same_thread=False,
            )
            before_reading()
            for pragma in _PRAGMAS:
                self.driver.execute(f"PRAGMA {pragma}")
        except sqlite3.Error as error:
            raise translate(error) from None

    def execute(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        try:
            return self.driver.execute(sql, arguments).fetchall()
        except sqlite3.Error as error:
            raise translate(error) from None

    async def fetch(self, query: Query[Any], parameters: Mapping[str, object]) -> list[Any]:
        compiled = query.compiled("sqlite")
        return self.execute(compiled.sql, compiled.arguments(parameters))

    async def run_many(self, command: Command, rows: Iterable[Mapping[str, object]]) -> None:
        compiled = command.compiled("sqlite")
        try:
            self.driver.executemany(compiled.sql, map(compiled.arguments, rows))
        except sqlite3.Error as error:
            raise translate(error) from None


async def when_unlocked(attempt: Callable[[], _T], deadline: float) -> _T:
    while True:
        try:
            return attempt()
        except _Locked:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(_LOCK_POLL_SECONDS)
