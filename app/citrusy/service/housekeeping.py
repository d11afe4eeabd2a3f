"""Deletes what has expired. Nothing waits for this: readers already pass over such rows."""

import asyncio
import logging

from citrusy.clock import Clock
from citrusy.errors import Unavailable
from citrusy.store import games, quotas
from citrusy.store.session import Database

_PAUSE_SECONDS = 600

log = logging.getLogger(__name__)


async def keep_house(db: Database, clock: Clock) -> None:
    """Runs until cancelled."""
    while True:
        try:
            while await db.all(games.DELETE_SOME_EXPIRED, now=clock()):
                pass
            await db.run(quotas.DELETE_LAPSED, now=clock())
        except Unavailable:
            log.warning("Expired games could not be deleted now. The next round will.")
        await asyncio.sleep(_PAUSE_SECONDS)
