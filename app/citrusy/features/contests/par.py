"""Computes each contest's par once, in the background, on whichever worker claims it first."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress

from citrusy.clock import MINUTE
from citrusy.core.chores import Chore
from citrusy.core.context import Context, per_worker
from citrusy.engine import Game
from citrusy.errors import Unavailable
from citrusy.features.contests import editions, statements
from citrusy.features.contests.playback import replay, write_moves
from citrusy.features.contests.statements import Contest
from citrusy.solver import PAR_WIDTH, best_line

_CLAIM = 2 * MINUTE  # after this, another worker takes over from one that died
_MOST_WANTED = 256


class _Wishes:
    """Contests that need a par, and the choice of the next one."""

    def __init__(self, choose: Callable[[Collection[Contest]], Contest]) -> None:
        self.contests: dict[str, Contest] = {}
        self._choose = choose
        self._added = asyncio.Event()

    def add(self, contest: Contest) -> None:
        self.contests[contest.id] = contest
        self._added.set()

    async def next(self) -> Contest:
        while not self.contests:
            self._added.clear()
            await self._added.wait()
        return self._choose(self.contests.values())


def _newest(days: Collection[Contest]) -> Contest:
    return max(days, key=lambda day: day.opens_at)


def _of_the_maker_with_fewest(challenges: Collection[Contest]) -> Contest:
    made = Counter(challenge.created_by for challenge in challenges)
    return min(challenges, key=lambda challenge: made[challenge.created_by])


@per_worker
def _days(_: Context) -> _Wishes:
    return _Wishes(_newest)


@per_worker
def _challenges(_: Context) -> _Wishes:
    return _Wishes(_of_the_maker_with_fewest)


def want(context: Context, contest: Contest) -> None:
    """Ask for a par. A wish that is dropped or fails is made again by the next reader."""
    if contest.par is not None or context.settings.par_width == 0:
        return
    if contest.date is not None:
        _days(context).add(contest)
    elif len(_challenges(context).contests) < _MOST_WANTED:
        _challenges(context).add(contest)


async def line(context: Context, contest: Contest) -> Game | None:
    """The finished game behind a contest's par, once there is one."""
    if contest.par_moves is None:
        return None
    return await _after(context, contest, contest.par_moves)


async def _after(context: Context, contest: Contest, moves: str) -> Game:
    edition = await editions.get(context, contest.edition_id)
    return replay(contest.rules_version, edition, contest.variant, contest.seed, moves)


async def _grant_next(context: Context, wishes: _Wishes) -> None:
    contest = await wishes.next()
    try:
        await _compute(context, contest.id)
    finally:
        del wishes.contests[contest.id]


async def _compute(context: Context, contest_id: str) -> None:
    db, now = context.db, context.clock()
    contest = await statements.by_id(db, contest_id)
    if not contest or contest.par is not None or (contest.par_claimed_until or 0) >= now:
        return  # a read is cheaper than the claim that would say the same
    if not await statements.claim_par(db, contest_id, now, now + _CLAIM):
        return
    try:
        deal = await _after(context, contest, "")
        width, is_day = context.settings.par_width or PAR_WIDTH, contest.date is not None
        best = await context.solvers.par.run(best_line, deal, width, urgent=is_day)
    except BaseException:
        with suppress(Unavailable):
            await statements.store_par(db, contest, par=None, par_moves=None)
        raise
    moves = write_moves(move.move for move in best.moves)
    await statements.store_par(db, contest, par=best.score, par_moves=moves)


# They run side by side, so that a day's search can interrupt a challenge's.
_FAILURE = "A par could not be computed."
OF_DAYS = Chore(lambda context: _grant_next(context, _days(context)), _FAILURE)
OF_CHALLENGES = Chore(lambda context: _grant_next(context, _challenges(context)), _FAILURE)
