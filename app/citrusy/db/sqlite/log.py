"""Moves SQLite's write-ahead log into the file. No other connection of ours may checkpoint.

Before 3.51.3, SQLite has the WAL-reset bug: if a commit starts the log afresh just as a checkpoint
begins, the checkpoint marks frames as copied that it never saw, and those writes are lost. So each
checkpoint here runs while a second connection holds a lock that rules this out, in any process.
The checkpoint of the last connection to close is safe as it is, since that locks the whole file.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from citrusy.db.session import DatabaseUnavailable
from citrusy.db.sqlite.connection import LOG_BYTES, Connection
from citrusy.db.sqlite.file import beside

_WAIT_MILLISECONDS = 25


class WriteAheadLog:
    """`copy` and `empty` are for a thread: they wait a moment for others, and then give false."""

    def __init__(self, database: Path) -> None:
        self._file = beside(database, "-wal")
        self._writing, self._reading = Connection(database), Connection(database)
        for connection in (self._writing, self._reading):
            connection.execute(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")

    def is_long(self) -> bool:
        """The commit that starts the log afresh also cuts its file back to `LOG_BYTES`."""
        try:
            return self._file.stat().st_size > LOG_BYTES
        except OSError:
            return False

    def copy(self) -> bool:
        """Copy the log into the file, so that the next commit can start it afresh."""
        with self._attempt():
            return self._lock_and_copy()
        return False

    def empty(self) -> bool:
        """Copy the log into the file, and leave nothing in it."""
        with self._attempt():
            if self._lock_and_copy():
                # TRUNCATE needs the write lock itself, and copies without it if it is taken. But
                # nothing can be copied while a snapshot of a fully copied log is open.
                self._reading.execute("BEGIN")
                self._reading.execute("PRAGMA schema_version")
                self._writing.execute("ROLLBACK")
                return _checkpoint(self._writing, "TRUNCATE")
        return False

    def _lock_and_copy(self) -> bool:
        self._writing.execute("BEGIN IMMEDIATE")
        return _checkpoint(self._reading, "PASSIVE")

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        try:
            with suppress(DatabaseUnavailable):
                yield
        finally:
            for connection in (self._writing, self._reading):
                with suppress(sqlite3.Error):
                    connection.driver.rollback()

    def close(self) -> None:
        self._writing.driver.close()
        self._reading.driver.close()


def _checkpoint(connection: Connection, mode: str) -> bool:
    ((busy, frames, copied),) = connection.execute(f"PRAGMA wal_checkpoint({mode})")
    return not busy and frames == copied
