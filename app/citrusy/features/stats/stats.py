"""How many come, play and come back, day by day.

They are counted when asked for, so that play pays nothing for them and a ban or a void shows at
once. The counting is a long read, and a worker runs one at a time.
"""

import asyncio
from datetime import date, timedelta
from typing import NamedTuple

from citrusy.core.calendar import ONE_DAY, day_period
from citrusy.core.context import Context, per_worker
from citrusy.db.session import Session
from citrusy.engine import VARIANTS
from citrusy.features.boards import statements as board_rows
from citrusy.features.stats import statements, views

USUAL_DAYS = 30
MAX_DAYS = 366


class _Day(NamedTuple):
    """A day's two boards, the shorter first. Comparing boards takes as long as one of them is."""

    finished: int
    shorter: str
    longer: str


@per_worker
def _one_at_a_time(_: Context) -> asyncio.Lock:
    return asyncio.Lock()


async def between(context: Context, first: str | None, last: str) -> views.SiteStats:
    """Oldest first. It leaves out days that do not exist."""
    days = context.calendar.read_days(first, last, usual=USUAL_DAYS, most=MAX_DAYS)
    async with _one_at_a_time(context), context.db.long_read() as snapshot:
        return views.SiteStats([await _of(context, snapshot, day) for day in days])


async def _of(context: Context, snapshot: Session, day: date) -> views.DayStats:
    start, end = map(context.calendar.start_of, (day, day + ONE_DAY))
    played = await _boards_of(snapshot, day)
    in_both = await statements.count_also_on(snapshot, played.shorter, played.longer)
    return views.DayStats(
        date=day,
        sign_ups=await statements.count_sign_ups(snapshot, start, end),
        started=sum([await statements.count_started(snapshot, board) for board in played[1:]]),
        finished=played.finished,
        players=played.finished - in_both,
        back_next_day=await _back(context, snapshot, played, day + ONE_DAY),
        back_next_week=await _back(context, snapshot, played, day + timedelta(weeks=1)),
    )


async def _back(context: Context, snapshot: Session, played: _Day, later: date) -> int | None:
    if not context.calendar.exists(later):
        return None
    few, many = sorted([played, await _boards_of(snapshot, later)])
    if not few.finished:
        return 0
    either = many.longer, many.shorter
    return await statements.count_also_on(
        snapshot, few.longer, *either
    ) + await statements.count_also_on(snapshot, few.shorter, *either, but_not=few.longer)


async def _boards_of(snapshot: Session, day: date) -> _Day:
    names = [day_period(day).board(variant) for variant in VARIANTS]
    (fewer, shorter), (more, longer) = sorted(
        [(await board_rows.count_players(snapshot, name), name) for name in names]
    )
    return _Day(fewer + more, shorter, longer)
