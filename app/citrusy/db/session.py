"""What the rest of the program sees of a database."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from citrusy.db.query import Backend, Command, Query, Row
from citrusy.errors import Unavailable

PATIENCE_SECONDS = 3.0
"""How long a request waits for a connection, a lock or an answer before it gives up."""

LONG_READ_SECONDS = 60.0
LONG_READS_AT_ONCE = 2


class Duplicate(Exception):
    """A row would repeat a unique value. The transaction cannot go on."""


class DatabaseUnavailable(Unavailable):
    """`cause` is for the operator's eyes; clients get only the message."""

    def __init__(self, cause: str) -> None:
        super().__init__("The database cannot be used just now. Try again in a moment.")
        self.cause = cause


class TableMissing(DatabaseUnavailable):
    """The database has not been migrated."""


class NestedWrite(RuntimeError):
    """A fault in our code: the inner write would wait for ever on SQLite, and on PostgreSQL it
    would commit apart from the outer one."""

    def __init__(self) -> None:
        super().__init__("This task is already inside `db.write()`. Write with that transaction.")


class Session(ABC):
    """Somewhere to run statements."""

    backend: Backend

    @abstractmethod
    async def fetch(
        self, query: Query[Any], parameters: Mapping[str, object]
    ) -> Sequence[Sequence[Any]]:
        """The driver's own rows."""

    async def all(self, query: Query[Row], /, **parameters: object) -> list[Row]:
        build = query.row
        return [build(*row) for row in await self.fetch(query, parameters)]

    async def first(self, query: Query[Row], /, **parameters: object) -> Row | None:
        rows = await self.fetch(query, parameters)
        return query.row(*rows[0]) if rows else None

    async def one(self, query: Query[Row], /, **parameters: object) -> Row:
        (row,) = await self.fetch(query, parameters)
        return query.row(*row)

    async def run(self, command: Command, /, **parameters: object) -> None:
        await self.fetch(command, parameters)


class Transaction(Session):
    @abstractmethod
    async def run_many(self, command: Command, rows: Iterable[Mapping[str, object]]) -> None:
        """Run a command once for each row, in order."""


class Database(Session):
    """A statement that is run on the database itself is a transaction of its own."""

    description: str
    """Where the data is, without any password."""

    @abstractmethod
    def read(self) -> AbstractAsyncContextManager[Transaction]:
        """One snapshot, for any number of queries."""

    @abstractmethod
    def long_read(self) -> AbstractAsyncContextManager[Transaction]:
        """As `read`, for queries that may each take up to a minute. Two run at once; more wait."""

    @abstractmethod
    def write(self) -> AbstractAsyncContextManager[Transaction]:
        """All or nothing; on disk when the block ends. Wait for nothing else inside it.

        Inside it, a second write by the same task raises `NestedWrite`. Other tasks may write.
        """

    @abstractmethod
    async def check_writable(self) -> None:
        """Raise `DatabaseUnavailable` if a write would fail now."""

    async def scrub(self) -> None:
        """Get deleted rows out of the database's log, if it can. Call it outside any transaction.

        It does not wait for a reader that still needs the log, and an outage does not make it
        raise. It then tries again by itself until it succeeds.
        """
        return

    async def find_damage(self) -> str | None:
        """The first fault in pages or references, if this database can look for them."""
        return None

    @abstractmethod
    async def close(self) -> None: ...


class LongReads:
    """Only a few run at once, and the next waits only so long for its turn."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(LONG_READS_AT_ONCE)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(3 * PATIENCE_SECONDS):
                await self._turns.acquire()
        except TimeoutError:
            raise DatabaseUnavailable("other long reads keep it busy") from None
        try:
            yield
        finally:
            self._turns.release()
