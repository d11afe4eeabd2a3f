"""The one loop that runs a worker's background work, and outlives its failures."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from citrusy.clock import Instant
from citrusy.core.context import Context
from citrusy.errors import Unavailable
from citrusy.logs import log_crash

_FIRST_PAUSE_SECONDS = 0.1  # after a failure; it doubles with each further one
_LONGEST_PAUSE_SECONDS = 60
_GLANCE_SECONDS = 0.25

log = logging.getLogger(__name__)


class Chore(NamedTuple):
    """`one_round` may wait until there is work. `failure` is for the log."""

    one_round: Callable[[Context], Awaitable[None]]
    failure: str
    rest_seconds: float = 0
    every: Instant = 0
    """For work that falls due by our clock, which may be set forwards or back at any time."""


@asynccontextmanager
async def doing_chores(context: Context, chores: Iterable[Chore]) -> AsyncIterator[None]:
    """The chores run side by side until the block ends."""
    tasks = [asyncio.create_task(_keep_doing(context, chore)) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _keep_doing(context: Context, chore: Chore) -> None:
    pause = 0.0
    while True:
        pause = min(max(2 * pause, _FIRST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
        began = context.clock()
        try:
            await chore.one_round(context)
            pause = 0
        except Unavailable:
            if context.stopping:
                return
            log.warning("%s It will be tried again.", chore.failure)
        except Exception as error:
            log_crash(chore.failure, error)
        await asyncio.sleep(max(chore.rest_seconds, pause))
        while abs(context.clock() - began) < chore.every:  # noqa: ASYNC110
            await asyncio.sleep(_GLANCE_SECONDS)
