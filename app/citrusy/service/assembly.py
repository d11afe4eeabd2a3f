"""Puts the use cases together, over one database and one clock."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from zoneinfo import ZoneInfo

from citrusy.clock import MINUTE, Clock, to_datetime
from citrusy.service.accounts import Accounts
from citrusy.service.calendar import Calendar
from citrusy.service.coaching import Coaching
from citrusy.service.contest_reports import ContestReports
from citrusy.service.contests import Contests
from citrusy.service.dealing import Dealing
from citrusy.service.editions import Editions
from citrusy.service.games import Games
from citrusy.service.housekeeping import keep_house
from citrusy.service.leaderboards import Leaderboards
from citrusy.service.leagues import Leagues
from citrusy.service.limits import Limits
from citrusy.service.moves import Moves
from citrusy.service.par import Par
from citrusy.service.profiles import Profiles
from citrusy.service.solving import Solvers
from citrusy.settings import BadSetting, Settings
from citrusy.store import site
from citrusy.store.opening import open_database
from citrusy.store.session import Database


class Service:
    def __init__(
        self, settings: Settings, db: Database, clock: Clock, calendar: Calendar, editions: Editions
    ) -> None:
        self.db = db
        self.clock = clock
        self.calendar = calendar
        self.editions = editions
        self.solvers = Solvers()
        self.limits = Limits(db, clock, enabled=settings.rate_limits)
        self.par = Par(db, clock, editions, self.solvers.par, settings.par_width)
        grace = settings.grace_minutes * MINUTE
        self.contests = Contests(db, clock, calendar, editions, self.solvers.seeds, grace)
        self.games = Games(db, clock, self.contests, editions)
        self.dealing = Dealing(db, clock, editions, self.par)
        self.moves = Moves(db, clock, self.games)
        self.coaching = Coaching(db, self.contests, self.par, self.solvers)
        self.reports = ContestReports(db, clock, calendar, self.contests, self.games, self.par)
        self.leaderboards = Leaderboards(db, calendar, self.contests)
        self.leagues = Leagues(db, clock, self.limits)
        self.accounts = Accounts(db, clock, self.limits)
        self.profiles = Profiles(db, calendar, self.games, self.coaching)


@asynccontextmanager
async def open_service(settings: Settings, clock: Clock) -> AsyncIterator[Service]:
    """The service on a migrated database, with its background work running."""
    edition = settings.load_edition()
    async with open_database(settings) as db:
        calendar = await open_calendar(db, settings, clock)
        editions = Editions(db, edition)
        await editions.store_current()
        service = Service(settings, db, clock, calendar, editions)
        chores = [asyncio.create_task(job) for job in (service.par.work(), keep_house(db, clock))]
        try:
            yield service
        finally:
            for chore in chores:
                chore.cancel()
            service.solvers.close()
            await asyncio.wait(chores)


async def open_calendar(db: Database, settings: Settings, clock: Clock) -> Calendar:
    """The first start fixes the time zone and day 1: another zone would move every midnight."""
    if await db.first(site.GET) is None:
        today = to_datetime(clock()).astimezone(ZoneInfo(settings.timezone)).date()
        await db.run(site.FOUND, timezone=settings.timezone, first_date=today.isoformat())
    stored = await db.one(site.GET)
    if stored.timezone != settings.timezone:
        raise BadSetting(
            f"CITRUSY_TIMEZONE: it is {settings.timezone}, but this database's days are in "
            f"{stored.timezone}. Set it to {stored.timezone}."
        )
    return Calendar(clock, stored.timezone, date.fromisoformat(stored.first_date))
