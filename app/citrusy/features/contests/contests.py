"""Makes, finds and seals contests. No job has to run for a day to begin or to end.

A day's row is made by its first reader and governs from then on. The first reader past its
deadline seals it. Both are short transactions of their own, so resolve a contest before
opening another transaction.

Contests are read afresh, since a restore, a failover or a repair can change any of them. With
`recent`, what was read within the last second will do. That is for boards, which thousands may
watch, and never for a write.
"""

import asyncio
import logging
from dataclasses import dataclass
from datetime import date

from citrusy.clock import HOUR, MINUTE, SECOND, Instant
from citrusy.core import keys
from citrusy.core.calendar import ONE_DAY, day_period
from citrusy.core.context import Context, per_worker
from citrusy.db.session import DatabaseUnavailable, Transaction
from citrusy.engine import RULES_VERSION, Game, Variant
from citrusy.errors import NotFound, Unavailable
from citrusy.features.access.callers import Caller, PlayerCaller
from citrusy.features.contests import editions, site, statements
from citrusy.features.contests.statements import Contest
from citrusy.solver import winnable_seed
from citrusy.solver.standard import standard_of, trial_scores

CHALLENGE_KILOBYTES = 40
"""What making or playing one counts as. Each also gives every new identity a try to store, and an
erasure one more board to change."""

_SEEDS_TRIED = 12

log = logging.getLogger(__name__)


class NotDealt(DatabaseUnavailable):
    """The day has no row yet, and none can be written. So nobody has played it."""


async def get(context: Context, contest_id: str) -> Contest:
    """A contest that a stored row refers to."""
    return _still_there(await find(context, contest_id))


async def day(context: Context, day: date, variant: Variant, *, recent: bool = False) -> Contest:
    contest_id = day_period(day).board(variant)
    contest = await find(context, contest_id, recent) if day <= context.calendar.today() else None
    await site.catch_up(context, now_and_then=contest is not None)
    if not context.calendar.exists(day):
        first, today = context.calendar.first_date, context.calendar.today()
        raise NotFound(f"There is no deal for {day}. The days run from {first} to {today}.")
    if contest:
        return contest
    # At midnight everyone asks at once, and one search for a seed is enough.
    being_made = _being_made(context)
    if contest_id not in being_made:
        making = asyncio.create_task(_make_day(context, contest_id, day, variant))
        making.add_done_callback(lambda _: being_made.pop(contest_id))
        being_made[contest_id] = making
    await asyncio.shield(being_made[contest_id])
    return await get(context, contest_id)


async def named_day(context: Context, text: str, variant: Variant) -> Contest:
    return await day(context, context.calendar.read_date(text), variant)


async def challenge(context: Context, challenge_id: str, *, recent: bool = False) -> Contest:
    contest = await find(context, challenge_id, recent) if keys.is_id(challenge_id) else None
    if contest is None:
        raise NotFound("There is no such challenge. Check the link.")
    return contest


async def draft_challenge(
    context: Context, maker: PlayerCaller, variant: Variant, hours: int
) -> Contest:
    now = context.clock()
    closes_at = now - now % SECOND + hours * HOUR
    draft = await _draft(context, keys.new_id(), None, variant, now, closes_at, maker)
    return draft._replace(created_by=maker.player.id)


async def add(context: Context, tx: Transaction, contest: Contest) -> None:
    await editions.store_current(context, tx)
    await statements.add(tx, contest)


async def sealed_if_due(context: Context, contest: Contest) -> Contest:
    """While the database takes no writes, it stays open, and so its seed stays secret."""
    sealing = _sealing(context)
    if contest.final or (now := context.clock()) < contest.final_at or sealing.rests(now):
        return contest
    _recent(context).pop(contest.id, None)
    try:
        await statements.note_time(context.db, now)
        return _still_there(await statements.seal(context.db, contest.id, now))
    except DatabaseUnavailable as error:
        log.warning("A contest that has ended could not be sealed: %s", error.cause)
        sealing.failed_at = context.clock()
        return contest


async def find(context: Context, contest_id: str, recent: bool = False) -> Contest | None:
    """It makes no day."""
    just_read = _recent(context)
    contest = just_read.get(contest_id) if recent else None
    contest = contest or await statements.by_id(context.db, contest_id)
    if contest:
        contest = just_read[contest_id] = await sealed_if_due(context, contest)
    return contest


async def _make_day(context: Context, contest_id: str, day: date, variant: Variant) -> None:
    opens_at, closes_at = map(context.calendar.start_of, (day, day + ONE_DAY))
    contest = await _draft(context, contest_id, day.isoformat(), variant, opens_at, closes_at, None)
    contest = await with_standard(context, contest)
    try:
        async with context.db.write() as tx:
            await statements.note_time(tx, context.clock())
            await add(context, tx, contest)  # another worker's may be first
    except DatabaseUnavailable as error:
        raise NotDealt(error.cause) from None


async def with_standard(context: Context, day: Contest) -> Contest:
    """It takes some tens of milliseconds, so it gives way between its games."""
    deal = Game.deal(day.seed, day.variant, await editions.get(context, day.edition_id))
    scores = []
    async with _one_standard_at_a_time(context):
        for score in trial_scores(deal):
            scores.append(score)
            await asyncio.sleep(0)
    return day._replace(standard=standard_of(scores))


async def _draft(
    context: Context,
    id_: str,
    day: str | None,
    variant: Variant,
    opens_at: Instant,
    closes_at: Instant,
    maker: Caller | None,
) -> Contest:
    must_be_winnable = variant == "recipes" and context.clock() < closes_at
    seed = await _winnable_seed(context, maker) if must_be_winnable else keys.new_seed()
    final_at = closes_at + context.settings.grace_minutes * MINUTE
    edition_id = editions.current(context).id
    return Contest(
        id_, day, variant, edition_id, RULES_VERSION, seed, opens_at, closes_at, final_at
    )


async def _winnable_seed(context: Context, maker: Caller | None) -> str:
    seeds = [keys.new_seed() for _ in range(_SEEDS_TRIED)]
    seed = await context.solvers.seeds.run(
        winnable_seed,
        seeds,
        editions.current(context),
        address=maker.address if maker else None,
        player_id=maker.player_id if maker else None,
        urgent=maker is None,
    )
    if seed:
        return seed
    log.warning("None of %d recipe deals proved winnable; taking any.", _SEEDS_TRIED)
    return seeds[0]


def _recent(context: Context) -> dict[str, Contest]:
    """The contests that were read within this second."""
    by_second, second = _read_by_second(context), context.clock() // SECOND
    if second not in by_second:
        by_second.clear()
    return by_second.setdefault(second, {})


@per_worker
def _read_by_second(_: Context) -> dict[int, dict[str, Contest]]:
    return {}


@dataclass(slots=True)
class _Sealing:
    failed_at: Instant = 0

    def rests(self, now: Instant) -> bool:
        """Or one list of games would wait for a locked database once for each of them."""
        return 0 <= now - self.failed_at < SECOND


@per_worker
def _sealing(_: Context) -> _Sealing:
    return _Sealing()


@per_worker
def _one_standard_at_a_time(_: Context) -> asyncio.Lock:
    return asyncio.Lock()


@per_worker
def _being_made(_: Context) -> dict[str, asyncio.Task[None]]:
    return {}


def _still_there(contest: Contest | None) -> Contest:
    if contest is None:
        raise Unavailable("The contest has just gone from the database. Try again.")
    return contest
