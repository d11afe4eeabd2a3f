"""The one loop that runs a worker's background work, and outlives its failures."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from citrusy.core.context import Context
from citrusy.errors import Unavailable
from citrusy.logs import log_crash

log = logging.getLogger(__name__)


class Chore(NamedTuple):
    """`one_round` may wait until there is work. `failure` is for the log."""

    one_round: Callable[[Context], Awaitable[None]]
    failure: str
    rest_seconds: float = 0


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
    while True:
        try:
            await chore.one_round(context)
        except Unavailable:
            log.warning("%s It will be tried again.", chore.failure)
        except Exception as error:
            log_crash(chore.failure, error)
        await asyncio.sleep(chore.rest_seconds)
