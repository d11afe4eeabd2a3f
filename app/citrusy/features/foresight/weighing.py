"""Decides whose games are weighed, in the background: the top of each day, and the reported.

The boards and the open reports are themselves the list of work, so there is no queue to fill up or
to lose. What a worker remembers here only spares it from looking twice.
"""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field

from citrusy.clock import MINUTE, Instant
from citrusy.core.calendar import ONE_DAY, day_period
from citrusy.core.chores import Chore
from citrusy.core.context import Context, per_worker
from citrusy.engine import VARIANTS
from citrusy.errors import Unavailable
from citrusy.features.boards import statements as board_rows
from citrusy.features.contests import statements as contest_rows
from citrusy.features.foresight import weigher
from citrusy.features.reports import statements as report_rows
from citrusy.features.reports.reports import player_reported
from citrusy.logs import log_crash

_DAYS_BACK = 30
_PAGE = 100
_REST = MINUTE
_FIRST_REPORT = (0, "")


@dataclass(slots=True)
class _Progress:
    looked_at: Instant = 0
    boards_done: set[str] = field(default_factory=set)
    last_day_ended: Instant = 0
    reports_after: tuple[Instant, str] = _FIRST_REPORT
    reports_read_for: Instant = 0
    unsure_after: tuple[Instant, str] | None = None
    """Where it first met another worker's claim. That worker may die, so it is read again."""


@per_worker
def _progress(_: Context) -> _Progress:
    return _Progress()


async def _catch_up_if_due(context: Context) -> None:
    """After a report, or a minute by our clock, which may be set forwards or back at any time."""
    progress, reported = _progress(context), player_reported(context)
    is_due = reported.is_set() or abs(context.clock() - progress.looked_at) >= _REST
    if is_due and context.settings.weighed_players:
        reported.clear()
        progress.looked_at = context.clock()
        await catch_up(context)


CHORE = Chore(_catch_up_if_due, "Games could not be weighed.", rest_seconds=1)


async def catch_up(context: Context) -> None:
    """Do all that is due. The boards go first, however many reports there are."""
    await _weigh_boards(context)
    while await _weigh_some_reported(context):
        await _weigh_boards(context)


async def _weigh_boards(context: Context) -> None:
    progress, today = _progress(context), context.calendar.today()
    days = [today - back * ONE_DAY for back in range(1, _DAYS_BACK + 1)]
    recent = [day_period(day).board(variant) for day in days for variant in VARIANTS]
    progress.boards_done.intersection_update(recent)
    for board in recent:
        if board not in progress.boards_done and await _weigh_board(context, board):
            progress.boards_done.add(board)


async def _weigh_board(context: Context, board: str) -> bool:
    """False if it needs another look."""
    progress, top_players = _progress(context), context.settings.weighed_players
    contest = await contest_rows.by_id(context.db, board)
    if contest is None:
        return True
    if context.clock() < contest.final_at:
        return False
    progress.last_day_ended = max(progress.last_day_ended, contest.final_at)
    done, key = True, board_rows.START
    for start in range(0, top_players, _PAGE):
        page = await board_rows.after(context.db, board, key, min(_PAGE, top_players - start))
        if not page:
            break
        done &= await _weigh_each(context, [(contest.final_at, entry.player.id) for entry in page])
        key = page[-1].key
    return done


async def _weigh_some_reported(context: Context) -> bool:
    """One page of the open reports, which are gone through anew each day. True if more wait."""
    progress = _progress(context)
    day_began = context.calendar.start_of(context.calendar.today())
    news = max(progress.last_day_ended, day_began)
    progress.reports_read_for = progress.reports_read_for or news
    read_at = context.clock()
    named = await report_rows.open_after(context.db, *progress.reports_after, _PAGE)
    page = [each.report for each in named]
    due = [(max(news, each.created_at), each.player_id) for each in page if each.player_id]
    if not await _weigh_each(context, due):
        progress.unsure_after = progress.unsure_after or progress.reports_after
    if len(page) == _PAGE:
        progress.reports_after = page[-1].created_at, page[-1].id
        return True
    if progress.reports_read_for < news:
        progress.reports_after, progress.reports_read_for = _FIRST_REPORT, news
        return True
    # A report may commit a little after a younger one, so the last minute is read again.
    again = [(read_at - MINUTE, ""), progress.unsure_after]
    progress.reports_after, progress.unsure_after = min(filter(None, again)), None
    return False


async def _weigh_each(context: Context, due: Iterable[tuple[Instant, str]]) -> bool:
    """False if another worker has one of them, and might die before it is done."""
    done = True
    for moment, player_id in due:
        try:
            done &= await weigher.bring_up_to(context, moment, player_id)
        except Unavailable:
            raise
        except Exception as error:  # One damaged game must not hold up everyone else.
            log_crash("A player's games could not be weighed.", error)
        await asyncio.sleep(0)  # SQLite's reads never give way to a request by themselves.
    return done
