"""A snapshot whose queries run in a thread, so that slow ones leave the event loop free."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from citrusy.db.query import Command, Query
from citrusy.db.session import LONG_READ_SECONDS, DatabaseUnavailable, Transaction
from citrusy.db.sqlite.connection import Connection

_STEPS_BETWEEN_CHECKS = 1_000_000  # of SQLite's own: about 10 ms


class _InThread(Transaction):
    backend = "sqlite"

    def __init__(self, connection: Connection, thread: ThreadPoolExecutor) -> None:
        self._connection = connection
        self._thread = thread

    async def fetch(self, query: Query[Any], parameters: Mapping[str, object]) -> list[Any]:
        compiled = query.compiled("sqlite")
        try:
            async with asyncio.timeout(LONG_READ_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(
                    self._thread,
                    self._connection.execute,
                    compiled.sql,
                    compiled.arguments(parameters),
                )
        except TimeoutError:
            raise DatabaseUnavailable("it did not answer in time") from None

    async def run_many(self, command: Command, rows: Iterable[Mapping[str, object]]) -> None:
        raise TypeError("A snapshot cannot write. Use `db.write()`.")


@asynccontextmanager
async def snapshot_in_thread(connection: Connection) -> AsyncIterator[Transaction]:
    """Closes the connection at the end, and stops a query that nobody waits for any more."""
    thread = ThreadPoolExecutor(1, thread_name_prefix="long-read")
    # `interrupt` would miss a query that is only just beginning.
    unwanted = threading.Event()
    connection.driver.set_progress_handler(unwanted.is_set, _STEPS_BETWEEN_CHECKS)
    try:
        connection.execute("BEGIN")
        yield _InThread(connection, thread)
    finally:
        unwanted.set()
        closed = thread.submit(connection.driver.close)
        thread.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(closed))
