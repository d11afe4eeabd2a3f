"""Frees the rows that a server has locked, if it freezes or vanishes inside a write.

PostgreSQL does most of it, through the limits that each write sets as it begins. But neither
limit runs between preparing a statement and executing it, and behind a pooler every statement
has that gap. So a write that is kept waiting also looks for a silent holder, and ends it.
"""

import asyncio
import logging
from contextlib import suppress

from citrusy.db.postgres.connection import DRIVER_ERRORS, SIGNATURE, close
from citrusy.db.postgres.hosts import Hosts
from citrusy.db.session import PATIENCE_SECONDS, DatabaseUnavailable

SILENCE_SECONDS = 5.0
"""A living server is never this slow to go on with a write."""

_SUSPICIOUS_SECONDS = 1.0

# Only a transaction that has written or locked a row has an xid, so no snapshot is ever ended.
_END_SILENT_HOLDERS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND starts_with(query, $1)
      AND backend_xid IS NOT NULL AND wait_event IN ('ClientRead', 'ClientWrite')
      AND state_change < clock_timestamp() - make_interval(secs => $2)
      AND pid IN (
        SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock'
      )
"""

log = logging.getLogger(__name__)


def limits_of_a_write(statement_seconds: float) -> str:
    """To send along with `BEGIN`. They end with the transaction, so they are safe in a pooler.

    Without the second, a frozen server's waiting writes would get the lock one after another.
    """
    return (
        f"SET LOCAL idle_in_transaction_session_timeout = {SILENCE_SECONDS * 1000:.0f}; "
        f"SET LOCAL statement_timeout = {statement_seconds * 1000:.0f}"
    )


class LockWatch:
    def __init__(self, hosts: Hosts) -> None:
        self._hosts = hosts
        self._looking: asyncio.Task[None] | None = None
        self._slow_writes: set[asyncio.Task[object] | None] = set()

    def write_begins(self) -> asyncio.TimerHandle:
        """Hand the result to `write_ends`."""
        task = asyncio.current_task()
        return asyncio.get_running_loop().call_later(_SUSPICIOUS_SECONDS, self._suspect, task)

    def write_ends(self, timer: asyncio.TimerHandle) -> None:
        timer.cancel()
        self._slow_writes.discard(asyncio.current_task())

    def _suspect(self, task: asyncio.Task[object] | None) -> None:
        self._slow_writes.add(task)
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())

    async def _look(self) -> None:
        while self._slow_writes:
            with suppress(DatabaseUnavailable, *DRIVER_ERRORS):
                await self._end_silent_holders()
            await asyncio.sleep(_SUSPICIOUS_SECONDS)

    async def _end_silent_holders(self) -> None:
        """On a connection of its own, since all the others may be waiting for that lock."""
        driver = await self._hosts.connect(statement_seconds=PATIENCE_SECONDS)
        try:
            if await driver.fetch(_END_SILENT_HOLDERS, SIGNATURE, SILENCE_SECONDS):
                log.warning("Ended a write that another Citrusy process had left hanging.")
        finally:
            await close(driver)

    async def close(self) -> None:
        if self._looking:
            self._looking.cancel()
            await asyncio.wait([self._looking])
