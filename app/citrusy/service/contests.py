"""Makes, finds and seals contests. No job has to run for a day to begin or to end.

A day's row is made by its first reader and governs from then on. The first reader past its
deadline seals it. Both are short transactions of their own, so resolve a contest before
opening another transaction.
"""

import asyncio
import logging
from datetime import date

from citrusy.clock import HOUR, Clock, Instant
from citrusy.engine import RULES_VERSION, Variant
from citrusy.errors import LimitReached, NotFound
from citrusy.service import keys
from citrusy.service.access import lock_active
from citrusy.service.calendar import ONE_DAY, Calendar, day_period
from citrusy.service.editions import Editions
from citrusy.service.solving import Lane
from citrusy.solver import winnable_seed
from citrusy.store import contests
from citrusy.store.contests import Contest
from citrusy.store.players import Player
from citrusy.store.session import Database, Session

MAX_OPEN_CHALLENGES = 20
_SEEDS_TRIED = 12
_MOST_REMEMBERED = 1024

log = logging.getLogger(__name__)


class Contests:
    """Remembers contests, since their terms never change and a seal is for good. Their par and
    their creator do change: `refreshed` gives those as they are now."""

    def __init__(
        self,
        db: Database,
        clock: Clock,
        calendar: Calendar,
        editions: Editions,
        lane: Lane,
        grace: int,
    ) -> None:
        self._db = db
        self._clock = clock
        self._calendar = calendar
        self._editions = editions
        self._lane = lane
        self._grace = grace
        self._remembered: dict[str, Contest] = {}
        self._being_made: dict[str, asyncio.Task[None]] = {}

    async def get(self, contest_id: str) -> Contest:
        """A contest that a stored row refers to."""
        contest = await self._find(contest_id)
        assert contest is not None
        return contest

    async def day(self, day: date, variant: Variant) -> Contest:
        if not self._calendar.exists(day):
            first, today = self._calendar.first_date, self._calendar.today()
            raise NotFound(f"There is no deal for {day}. The days run from {first} to {today}.")
        contest_id = day_period(day).board(variant)
        if contest := await self._find(contest_id):
            return contest
        # At midnight everyone asks at once, and one search for a seed is enough.
        if contest_id not in self._being_made:
            making = asyncio.create_task(self._make_day(contest_id, day, variant))
            making.add_done_callback(lambda _: self._being_made.pop(contest_id))
            self._being_made[contest_id] = making
        await asyncio.shield(self._being_made[contest_id])
        return await self.get(contest_id)

    async def challenge(self, challenge_id: str) -> Contest:
        contest = await self._find(challenge_id) if keys.is_id(challenge_id) else None
        if contest is None:
            raise NotFound("There is no such challenge. Check the link.")
        return contest

    async def make_challenge(self, player: Player, variant: Variant, hours: int) -> Contest:
        await self._check_room_for_challenge(self._db, player)  # before the work of a search
        now = self._clock()
        draft = await self._draft(keys.new_id(), None, variant, now, now + hours * HOUR)
        contest = draft._replace(created_by=player.id)
        async with self._db.write() as tx:
            await lock_active(tx, player)
            await self._check_room_for_challenge(tx, player)
            await tx.run(contests.ADD, **contest._asdict())
        return contest

    async def refreshed(self, contest: Contest) -> Contest:
        return self._remember(await self._db.one(contests.BY_ID, id=contest.id))

    async def sealed_if_due(self, contest: Contest) -> Contest:
        if not contest.final and (now := self._clock()) >= contest.final_at:
            return self._remember(await self._db.one(contests.SEAL, id=contest.id, now=now))
        return contest

    async def _find(self, contest_id: str) -> Contest | None:
        contest = self._remembered.get(contest_id)
        if contest is None and (stored := await self._db.first(contests.BY_ID, id=contest_id)):
            contest = self._remember(stored)
        return await self.sealed_if_due(contest) if contest else None

    def _remember(self, contest: Contest) -> Contest:
        if len(self._remembered) >= _MOST_REMEMBERED:
            self._remembered.clear()
        self._remembered[contest.id] = contest
        return contest

    async def _make_day(self, contest_id: str, day: date, variant: Variant) -> None:
        opens_at, closes_at = map(self._calendar.start_of, (day, day + ONE_DAY))
        contest = await self._draft(contest_id, day.isoformat(), variant, opens_at, closes_at)
        await self._db.run(contests.ADD, **contest._asdict())  # another worker's may be first

    async def _draft(
        self, id_: str, day: str | None, variant: Variant, opens_at: Instant, closes_at: Instant
    ) -> Contest:
        must_be_winnable = variant == "recipes" and self._clock() < closes_at
        seed = await self._winnable_seed() if must_be_winnable else keys.new_seed()
        final_at = closes_at + self._grace
        edition_id = self._editions.current.id
        return Contest(
            id_, day, variant, edition_id, RULES_VERSION, seed, opens_at, closes_at, final_at
        )

    async def _winnable_seed(self) -> str:
        seeds = [keys.new_seed() for _ in range(_SEEDS_TRIED)]
        if seed := await self._lane.run(winnable_seed, seeds, self._editions.current):
            return seed
        log.warning("None of %d recipe deals proved winnable; taking any.", _SEEDS_TRIED)
        return seeds[0]

    async def _check_room_for_challenge(self, session: Session, player: Player) -> None:
        now = self._clock()
        count = await session.one(contests.COUNT_OPEN_CHALLENGES, player_id=player.id, now=now)
        if count >= MAX_OPEN_CHALLENGES:
            raise LimitReached(
                f"You have {MAX_OPEN_CHALLENGES} open challenges. Wait for one to close."
            )
