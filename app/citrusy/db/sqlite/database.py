"""SQLite. Statements run on the event loop: each takes less time than handing it to a thread."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from citrusy.db.query import Query
from citrusy.db.session import (
    Database,
    DatabaseUnavailable,
    LongReads,
    Transaction,
)
from citrusy.db.sqlite.connection import Connection, require_recent_sqlite, when_unlocked
from citrusy.db.sqlite.file import (
    OpenFiles,
    add_stamp,
    create_privately,
    has_foreign_log,
    require_access,
    tidy_up,
)
from citrusy.db.sqlite.log import WriteAheadLog
from citrusy.db.sqlite.long_read import snapshot_in_thread
from citrusy.db.sqlite.writer import Writer

_ATTACH_SECONDS = 10
_IDLE_READERS = 2
_WATCH_SECONDS = 0.5

log = logging.getLogger(__name__)


class SqliteDatabase(Database):
    backend = "sqlite"

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.description = f"SQLite at {self.path}"
        self._readers: list[Connection] = []
        self._long_reads = LongReads()
        self._files: OpenFiles
        self._writer: Writer
        self._watching: asyncio.Task[None] | None = None
        self._scrubbing = asyncio.Lock()
        self._scrub_is_due = False

    async def attach(self) -> None:
        """Open the file, or make it. From then on, readers are never locked out."""
        require_recent_sqlite()
        create_privately(self.path)
        if has_foreign_log(self.path):
            raise DatabaseUnavailable(
                "the -wal file beside it belongs to the database that was here before, and would "
                "damage this one. Stop every server, and move the -wal and -shm files away."
            )
        deadline = time.monotonic() + _ATTACH_SECONDS
        try:
            connection = await when_unlocked(lambda: Connection(self.path), deadline)
        except DatabaseUnavailable:
            require_access(self.path)
            raise
        wal = await when_unlocked(lambda: WriteAheadLog(self.path), deadline)
        self._files = OpenFiles(self.path)
        self._writer = Writer(connection, wal, before_commit=self._files.check_names)

    async def watch_file(self) -> None:
        """From now on, notice a file that is deleted or replaced. It must be one of ours."""
        self._files.check_content()
        if self._files.stamp is None:
            with suppress(DatabaseUnavailable):  # a full or locked file can still be read
                async with self._writer as writer:
                    add_stamp(writer)
                await self._writer.empty_log()
            self._files.check_content()
        self._watching = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        with suppress(DatabaseUnavailable):
            while True:
                await asyncio.sleep(_WATCH_SECONDS)
                self._files.check_content()
                if self._scrub_is_due:
                    await self.scrub()
        log.error(
            "%s. Nothing more can be stored. Stop the server and, if the database is gone or "
            "was overwritten, use `citrusy db restore --replace`.",
            self._files.loss,
        )
        if not self._files.overwritten:
            # This completes a file that was only moved, and keeps its log from its successor.
            await self._writer.empty_log()

    async def fetch(self, query: Query[Any], parameters: Mapping[str, object]) -> list[Any]:
        compiled = query.compiled("sqlite")
        arguments = compiled.arguments(parameters)
        if compiled.writes:
            async with self.write() as writer:
                return writer.execute(compiled.sql, arguments)
        reader = self._take_reader()
        try:
            return reader.execute(compiled.sql, arguments)
        finally:
            self._readers.append(reader)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        reader = self._take_reader()
        try:
            reader.execute("BEGIN")
            yield reader
        finally:
            reader.driver.rollback()
            if len(self._readers) < _IDLE_READERS:
                self._readers.append(reader)
            else:
                reader.driver.close()

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[Transaction]:
        async with self._long_reads.turn(), snapshot_in_thread(self._connect()) as snapshot:
            yield snapshot

    def write(self) -> AbstractAsyncContextManager[Connection]:
        if self._files.loss:
            raise DatabaseUnavailable(self._files.loss)
        return self._writer

    def _take_reader(self) -> Connection:
        return self._readers.pop() if self._readers and not self._files.loss else self._connect()

    def _connect(self) -> Connection:
        self._files.check_names()
        return Connection(self.path, before_reading=self._files.check_names)

    async def scrub(self) -> None:
        self._scrub_is_due = True
        async with self._scrubbing:
            if self._scrub_is_due:  # or else one pass has served all who waited for the lock
                self._scrub_is_due = False
                emptied = False
                try:
                    emptied = await self._writer.empty_log()
                finally:
                    self._scrub_is_due |= not emptied

    async def check_writable(self) -> None:
        async with self.write() as writer:
            if self._writer.has_failed:
                # Only a write shows that there is room again, and a small one might just fit.
                writer.execute("CREATE TABLE room AS SELECT zeroblob(262144)")
                writer.execute("DROP TABLE room")
        self._writer.has_failed = False

    async def find_damage(self) -> str | None:
        """Other programs open the file with foreign keys off, so they may have left orphans."""
        reader = self._take_reader()
        try:
            ((verdict,),) = reader.execute("PRAGMA integrity_check(1)")
            orphans = reader.execute('SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1')
        finally:
            self._readers.append(reader)
        if verdict != "ok":
            return str(verdict).splitlines()[-1]
        return (
            "a row of {} refers to one of {} that is gone".format(*orphans[0]) if orphans else None
        )

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()
            await asyncio.wait([self._watching])
        while self._readers:
            self._readers.pop().driver.close()
        if hasattr(self, "_writer"):
            await self._writer.close()
            tidy_up(self.path)
