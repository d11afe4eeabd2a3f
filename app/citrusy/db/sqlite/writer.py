"""SQLite's one writer, whose users share commits.

Each write runs in a savepoint, so that its failure does not harm the others, and returns only
after the commit. Only `COMMIT` and checkpoints wait for the disk, so only they run in a thread.

If every request waited for the same commit, the event loop would stand idle meanwhile. So a
commit starts as soon as it has a few writes, and those of the commit before return only then:
building their answers is what the loop does while the disk works.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, suppress

from citrusy.db.session import PATIENCE_SECONDS, DatabaseUnavailable, NestedWrite
from citrusy.db.sqlite.connection import Connection, when_unlocked
from citrusy.db.sqlite.log import WriteAheadLog

_ENOUGH_FOR_A_COMMIT = 8
_LONGEST_HOLD_SECONDS = 0.003  # a committed write waits no longer for the next commit to start


class Writer(AbstractAsyncContextManager[Connection]):
    """Each `async with` is one write. `before_commit` may raise `DatabaseUnavailable`."""

    def __init__(
        self, connection: Connection, log: WriteAheadLog, before_commit: Callable[[], None]
    ) -> None:
        # A finish changes more pages than a savepoint would otherwise keep out of a file.
        connection.execute("PRAGMA temp_store = MEMORY")
        self._connection = connection
        self._log = log
        self._before_commit = before_commit
        self._turn = asyncio.Lock()
        self._writing: asyncio.Task[object] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="commit")
        self._committer: asyncio.Task[None] | None = None
        # A write is queued for its turn, then uncommitted, then committed, and then it returns.
        self._queued = 0
        self._uncommitted: list[asyncio.Future[None]] = []
        self._committed: list[asyncio.Future[None]] = []
        self._copy_is_put_off = False
        self.has_failed = False

    async def __aenter__(self) -> Connection:
        task = asyncio.current_task()
        if task is self._writing:
            raise NestedWrite
        connection = self._connection
        deadline = time.monotonic() + PATIENCE_SECONDS
        self._queued += 1
        try:
            await self._turn.acquire()
        finally:
            self._queued -= 1
        try:
            if not connection.driver.in_transaction:
                await when_unlocked(lambda: connection.execute("BEGIN IMMEDIATE"), deadline)
            self._committer = self._committer or asyncio.create_task(self._commit_the_rest())
            connection.execute("SAVEPOINT one_write")
        except BaseException:
            self._turn.release()
            raise
        self._writing = task
        return connection

    async def __aexit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        self._writing = None
        on_disk = asyncio.get_running_loop().create_future()
        try:
            if error is None:
                self._uncommitted.append(on_disk)
            else:
                self._connection.execute("ROLLBACK TO one_write")
            self._connection.execute("RELEASE one_write")
        except (sqlite3.Error, DatabaseUnavailable) as failure:
            # A full disk can make SQLite drop the whole transaction, the others' writes too.
            self._fail_uncommitted(error or failure)
        self._end_turn(commit=len(self._uncommitted) >= _ENOUGH_FOR_A_COMMIT)
        if error is None:
            await on_disk

    async def _commit_the_rest(self) -> None:
        await self._turn.acquire()  # it is fair, so every write that is already queued runs first
        self._committer = None
        self._end_turn(commit=self._connection.driver.in_transaction)

    def _end_turn(self, *, commit: bool) -> None:
        """No task waits for the commit, so none can be cancelled and end the turn too soon."""
        if commit and (committing := self._start_commit()):
            committing.add_done_callback(lambda _: self._keep_log_short())
        else:
            self._turn.release()

    def _keep_log_short(self) -> None:
        """Writes that have waited for a large commit go before its checkpoint, but no others."""
        is_due = self._log.is_long()
        self._copy_is_put_off = is_due and self._queued > 0 and not self._copy_is_put_off
        if is_due and not self._copy_is_put_off:
            self._end_turn_with(self._log.copy)
        else:
            self._turn.release()

    def _end_turn_with(self, checkpoint: Callable[[], bool]) -> asyncio.Future[bool]:
        running = asyncio.get_running_loop().run_in_executor(self._thread, checkpoint)
        running.add_done_callback(lambda _: self._turn.release())
        return running

    def _start_commit(self) -> asyncio.Future[None] | None:
        try:
            self._before_commit()
        except DatabaseUnavailable as error:
            self._fail_uncommitted(error)
            return None
        loop = asyncio.get_running_loop()
        committing = loop.run_in_executor(self._thread, self._connection.driver.commit)
        committing.add_done_callback(self._after_commit)
        self._release_committed()
        return committing

    def _after_commit(self, committing: asyncio.Future[None]) -> None:
        if error := committing.exception():
            self._fail_uncommitted(error)
        self._committed += _take(self._uncommitted)
        if self._queued:
            asyncio.get_running_loop().call_later(_LONGEST_HOLD_SECONDS, self._release_committed)
        else:
            self._release_committed()

    def _release_committed(self) -> None:
        for on_disk in _take(self._committed):
            on_disk.set_result(None)

    def _fail_uncommitted(self, error: BaseException) -> None:
        self.has_failed = True
        with suppress(sqlite3.Error):
            self._connection.driver.rollback()
        for on_disk in _take(self._uncommitted):
            on_disk.set_exception(DatabaseUnavailable(getattr(error, "cause", str(error))))

    async def empty_log(self) -> bool:
        """Between two commits, move the log into the file. Gives false if others were using it."""
        if asyncio.current_task() is self._writing:
            raise NestedWrite
        await self._turn.acquire()
        if self._connection.driver.in_transaction:
            self._start_commit()
        return await asyncio.shield(self._end_turn_with(self._log.empty))

    async def close(self) -> None:
        if self._committer:
            await self._committer
        async with self._turn:
            self._log.close()
            self._connection.driver.close()
        self._thread.shutdown()


def _take(writes: list[asyncio.Future[None]]) -> list[asyncio.Future[None]]:
    """Empty the list, and give the writes that someone still waits for."""
    wanted = [on_disk for on_disk in writes if not on_disk.cancelled()]
    writes.clear()
    return wanted
