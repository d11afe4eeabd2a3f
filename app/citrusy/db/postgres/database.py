"""PostgreSQL, through asyncpg. No state that matters is kept on a connection."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

from sqlalchemy import func, select

from citrusy.db.postgres.connection import (
    DRIVER_ERRORS,
    GOODBYE_SECONDS,
    Connection,
    ReadOnly,
    close,
    translate,
)
from citrusy.db.postgres.hosts import Hosts
from citrusy.db.postgres.locks import LockWatch, limits_of_a_write
from citrusy.db.query import Query
from citrusy.db.session import (
    LONG_READ_SECONDS,
    PATIENCE_SECONDS,
    Database,
    DatabaseUnavailable,
    LongReads,
    NestedWrite,
    Transaction,
)

_BEGIN_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
_BEGIN_WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED"
_READ_ONLY = Query(select(func.current_setting("transaction_read_only")), str)


class PostgresDatabase(Database):
    """Keeps its own idle connections: asyncpg's pool starts a task for every release, which
    makes a whole request cost 13 to 16% more CPU time."""

    backend = "postgresql"

    def __init__(self, url: str, connections: int, *, long_jobs: bool) -> None:
        self.hosts = Hosts(url)
        self.description = self.hosts.description
        self._statement_seconds = None if long_jobs else PATIENCE_SECONDS
        self._begin_write = (
            _BEGIN_WRITE if long_jobs else f"{_BEGIN_WRITE}; {limits_of_a_write(PATIENCE_SECONDS)}"
        )
        self._locks = LockWatch(self.hosts)
        self._free = asyncio.Semaphore(connections)
        self._long_reads = LongReads()
        self._idle: list[Connection] = []
        self._closing: dict[asyncio.Task[None], Connection] = {}
        self._writing: set[asyncio.Task[object] | None] = set()
        self._behind_pooler: bool | None = None

    async def _open(self) -> Connection:
        if self._behind_pooler is None:
            self._behind_pooler = await self._detect_pooler()
        driver = await self.hosts.connect(
            statement_seconds=self._statement_seconds, prepare=not self._behind_pooler
        )
        return Connection(driver)

    async def _detect_pooler(self) -> bool:
        """PgBouncer may run each transaction on another server process, where our prepared
        statements are not. It gives itself away by greeting us with a made-up process id."""
        driver = await self.hosts.connect(statement_seconds=PATIENCE_SECONDS)
        try:
            return bool(await driver.fetchval("SELECT pg_backend_pid()") != driver.get_server_pid())
        except DRIVER_ERRORS as error:
            raise translate(error) from None
        finally:
            await close(driver)

    async def _acquire(self) -> Connection:
        if self._free.locked():
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._free.acquire()
            except TimeoutError:
                raise DatabaseUnavailable("no connection came free in time") from None
        else:
            await self._free.acquire()
        try:
            while self._idle:
                connection = self._idle.pop()
                if not connection.driver.is_closed():
                    return connection
            return await self._open()
        except BaseException:
            self._free.release()
            raise

    def _release(self, connection: Connection) -> None:
        if connection.closing:
            self._discard(connection)
        else:
            self._idle.append(connection)
        self._free.release()

    def _discard(self, connection: Connection) -> None:
        closing = connection.abandon()
        self._closing[closing] = connection
        closing.add_done_callback(self._closing.pop)

    def _discard_idle(self) -> None:
        """A connection that was opened to a read-only database may stay so for good."""
        while self._idle:
            self._discard(self._idle.pop())

    async def fetch(self, query: Query[Any], parameters: Mapping[str, object]) -> list[Any]:
        writes = query.compiled("postgresql").writes
        if writes and asyncio.current_task() in self._writing:
            raise NestedWrite
        connection = await self._acquire()
        timer = self._locks.write_begins() if writes else None
        try:
            return await connection.fetch(query, parameters)
        except ReadOnly:
            self._discard_idle()
            raise
        finally:
            if timer:
                self._locks.write_ends(timer)
            self._release(connection)

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._transaction(_BEGIN_READ, writes=False)

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[Transaction]:
        # The server's own limit stops the query if this process vanishes.
        begin = f"{_BEGIN_READ}; SET LOCAL statement_timeout = {LONG_READ_SECONDS * 1000:.0f}"
        begin += f"; SET LOCAL lock_timeout = {PATIENCE_SECONDS * 1000:.0f}"
        async with self._long_reads.turn(), self._transaction(begin, writes=False) as connection:
            connection.query_seconds = LONG_READ_SECONDS
            try:
                yield connection
            finally:
                connection.query_seconds = None

    def write(self) -> AbstractAsyncContextManager[Transaction]:
        return self._transaction(self._begin_write, writes=True)

    @asynccontextmanager
    async def _transaction(self, begin: str, *, writes: bool) -> AsyncIterator[Connection]:
        task = asyncio.current_task()
        if writes and task in self._writing:
            raise NestedWrite
        connection = await self._acquire()
        if writes:
            self._writing.add(task)
            timer = self._locks.write_begins()
        ended = False
        try:
            await connection.execute(begin)
            yield connection
            await connection.execute("COMMIT")
            ended = True
        except Exception as error:
            if isinstance(error, ReadOnly):
                self._discard_idle()
            elif not connection.closing:
                with suppress(DatabaseUnavailable):
                    await connection.execute("ROLLBACK")
                    ended = True
            raise
        finally:
            if writes:
                self._writing.discard(task)
                self._locks.write_ends(timer)
            if not ended:  # cancelled half way: the next user must not inherit the transaction
                connection.abandon()
            self._release(connection)

    async def check_writable(self) -> None:
        if await self.one(_READ_ONLY) == "on":
            self._discard_idle()
            raise ReadOnly("it is read-only: a standby, or default_transaction_read_only is on")

    async def close(self) -> None:
        await self._locks.close()
        while self._idle:
            await close(self._idle.pop().driver)
        if self._closing:
            await asyncio.wait(self._closing, timeout=GOODBYE_SECONDS)
        # Left to the garbage collector with an answer on its way, asyncpg crashes the process.
        for closing, connection in self._closing.items():
            connection.driver.terminate()
            closing.cancel()
