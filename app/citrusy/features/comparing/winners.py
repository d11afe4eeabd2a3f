"""Who won each of a league's weeks and months. It is worked out when asked for, so that a ban, a
void or an erasure passes the place on."""

import asyncio
from collections.abc import Iterator
from datetime import date

from citrusy.core import cursors
from citrusy.core.calendar import ALL_TIME, ONE_DAY, Period, month_of, week_of
from citrusy.core.context import Context
from citrusy.engine import Variant
from citrusy.features.boards import leaderboards
from citrusy.features.comparing import statements, views
from citrusy.features.leagues import membership
from citrusy.features.players.statements import Player


async def of_league(
    context: Context,
    reader: Player,
    league_id: str,
    variant: Variant,
    limit: int,
    cursor: str | None,
) -> views.Winners:
    league = await membership.league_of_member(context.db, reader, league_id)
    scope, calendar = f"winners:{league.id}:{variant}", context.calendar
    before = cursors.resume(scope, cursor).time
    last_finish = await statements.last_finish(context.db, ALL_TIME.board(variant), league.id)
    founded, last_played = map(calendar.date_of, (league.created_at, last_finish or 0))

    wins: list[tuple[int, views.Win]] = []
    for place, period in _periods(founded, last_played):
        if place < before and (win := await _win(context, league.id, period, variant)):
            wins.append((place, win))
        if len(wins) > limit:
            break
    page, following = cursors.cut_page(scope, wins, limit, lambda each: (each[0], league.id))
    return views.Winners([win for _, win in page], following)


def _periods(first: date, last: date) -> Iterator[tuple[int, Period]]:
    """The weeks and months from those of `last` back to those of `first`. Each comes
    with a number that falls along the list."""
    day = max(week_of(last).last_day, month_of(last).last_day)
    while day >= first:
        for order, period in ((1, month_of(day)), (0, week_of(day))):
            if period.last_day == day:
                yield 2 * day.toordinal() + order, period
        day = max(week_of(day - 7 * ONE_DAY).last_day, day.replace(day=1) - ONE_DAY)


async def _win(
    context: Context, league_id: str, period: Period, variant: Variant
) -> views.Win | None:
    await asyncio.sleep(0)  # SQLite's reads never give way to a request by themselves
    if not await leaderboards.is_settled(context, period, variant):
        return None
    board, closes_at = period.board(variant), context.calendar.start_of(period.last_day + ONE_DAY)
    entries = await statements.ratings_of_members(context.db, board, league_id, closes_at)
    entries.sort(key=lambda entry: entry.key)
    first = [entry.player for entry in entries if entry.mark == entries[0].mark]
    return views.Win(period.name, entries[0].mark / 10, first) if first else None
