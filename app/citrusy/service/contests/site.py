"""Keeps a server in step with its database, which a restore or a failover can set back in time,
and holds the server's clock against the latest time that the database has seen."""

import logging

from citrusy.clock import MINUTE, SECOND, Clock, Instant, spell_time
from citrusy.errors import CitrusyError, Unavailable
from citrusy.service.contests.calendar import Calendar, open_calendar
from citrusy.service.contests.editions import Editions
from citrusy.settings import Settings
from citrusy.store import site
from citrusy.store.contests import Contest
from citrusy.store.driver.session import Database, Transaction

MOST_BEHIND = 5 * MINUTE
_RETRY_SECONDS = 10

log = logging.getLogger(__name__)


class Site:
    def __init__(
        self, db: Database, settings: Settings, clock: Clock, calendar: Calendar, editions: Editions
    ) -> None:
        self._db = db
        self._settings = settings
        self._clock = clock
        self._editions = editions
        self._caught_up_at = clock()
        self.calendar = calendar

    async def catch_up(self, *, now_and_then: bool = True) -> None:
        """Read day 1 again: once a second at most, unless told otherwise."""
        now = self._clock()
        if now_and_then and 0 <= now - self._caught_up_at < SECOND:
            return
        try:
            stored = await open_calendar(self._db, self._settings, self._clock)
        except Unavailable:
            raise
        except CitrusyError as error:
            raise _unfit(str(error)) from None
        self._caught_up_at, self.calendar.first_date = now, stored.first_date

    async def check_clock(self) -> None:
        stored = await site.get(self._db)
        _refuse_if_behind(self._clock(), stored.latest_time if stored else None)

    async def check_new_game(
        self, tx: Transaction, contest: Contest | None, *, ranked: bool
    ) -> None:
        """In the game's own transaction, since what was read before it may be gone by now."""
        footing = await site.footing(tx, self._editions.current.id, contest.id if contest else None)
        if contest and footing.seed != contest.seed:
            raise Unavailable("The deal has just changed in the database. Try again.")
        if not footing.has_edition:
            await self._editions.store_current(tx)
        if ranked and contest and not contest.final:  # a final one is closed by any clock
            now = self._clock()
            _refuse_if_behind(now, footing.latest_time)
            if now - (footing.latest_time or 0) > MINUTE:  # every start would wait for this row
                await site.note_time(tx, now)


def _refuse_if_behind(now: Instant, latest_time: Instant | None) -> None:
    if latest_time is not None and now < latest_time - MOST_BEHIND:
        raise _unfit(
            f"This server's clock says {spell_time(now)}, but the database has already seen "
            f"{spell_time(latest_time)}. Set this clock right. If it is right already, read "
            "about a wrong clock in the manual."
        )


def _unfit(cause: str) -> Unavailable:
    log.warning(cause)
    return Unavailable(cause, _RETRY_SECONDS)
