"""Starts and stops one server process: its database, its context and its chores."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from types import FrameType

from starlette.concurrency import run_in_threadpool

from citrusy.clock import Clock
from citrusy.core.chores import doing_chores
from citrusy.core.context import Context
from citrusy.db.opening import open_database
from citrusy.features.accounts import erasure
from citrusy.features.contests import editions, par, site
from citrusy.features.foresight import weighing
from citrusy.features.games import forfeits
from citrusy.features.identities import identities
from citrusy.features.players.names import load_tables
from citrusy.features.upkeep import housekeeping
from citrusy.settings import Settings

_CHORES = (
    forfeits.CHORE,
    par.OF_DAYS,
    par.OF_CHALLENGES,
    weighing.CHORE,
    housekeeping.CHORE,
    erasure.CHORE,
)


@asynccontextmanager
async def open_worker(settings: Settings, clock: Clock) -> AsyncIterator[Context]:
    # A request must not have to open a file, since there may be no descriptor left. The thread
    # pool, which compresses large answers, imports its parts on first use.
    await run_in_threadpool(lambda: None)
    async with open_site(settings, clock) as context, doing_chores(context, _CHORES):
        with _on_exit_signal(context.wind_down):
            yield context


@asynccontextmanager
async def open_site(settings: Settings, clock: Clock) -> AsyncIterator[Context]:
    """A context on a migrated database, in which every use case works."""
    load_tables()
    settings.load_edition()  # a wrong one stops the start before a database is made
    async with open_database(settings) as db:
        context = Context(settings, db, clock)
        await site.read_first_date(context)
        await editions.store_current(context, db)
        with identities.ready(context), closing(context.solvers):
            yield context


@contextmanager
def _on_exit_signal(action: Callable[[], None]) -> Iterator[None]:
    """ASGI tells an app to stop only after its last answer, so listen in on the signals."""
    loop = asyncio.get_running_loop()
    signals = (
        (signal.SIGINT, signal.SIGTERM)
        if threading.current_thread() is threading.main_thread()
        else ()
    )
    handlers = {
        number: handler for number in signals if callable(handler := signal.getsignal(number))
    }

    def pass_on(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        handlers[signal.Signals(number)](number, frame)

    for number in handlers:
        signal.signal(number, pass_on)
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
