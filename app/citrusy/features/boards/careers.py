"""A player's figures over all time. They come from a row for each month, and not from each game."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from citrusy.core.context import Context
from citrusy.engine import Variant
from citrusy.features.boards import statements, views
from citrusy.features.boards.credits import Credit
from citrusy.features.boards.ratings import as_shown, rating_in_tenths
from citrusy.features.contests import site


class Run(NamedTuple):
    """Days in a row with a ranked finish."""

    length: int
    last_day: date


async def months_of(context: Context, player_id: str) -> list[Credit]:
    await site.catch_up(context)
    return await statements.months_of(context.db, player_id, context.calendar.months())


def stats_of(credits_: Iterable[Credit], variant: Variant, today: date) -> views.VariantStats:
    """Of the player's entries, those of months are all that it needs."""
    months = _months(credits_, variant)
    if not (played := sum(month.games for month in months)):
        return views.VariantStats(0, None, None, 0, 0, None)
    runs = runs_of(months, variant)
    rated_games = played + sum(month.forfeits for month in months)
    return views.VariantStats(
        played=played,
        best=max(month.best for month in months if month.best is not None),
        average=round(-sum(month.negated_score for month in months) / played, 2),
        streak=runs[-1].length if (today - runs[-1].last_day).days <= 1 else 0,
        longest_streak=max(run.length for run in runs),
        rating=as_shown(rating_in_tenths(sum(month.points for month in months), rated_games)),
    )


def runs_of(credits_: Iterable[Credit], variant: Variant) -> list[Run]:
    """Oldest first."""
    months = _months(credits_, variant)
    start = min(map(_first_day, months), default=0)
    days = sum((month.days or 0) << (_first_day(month) - start) for month in months)
    return [
        Run(len(run[0]), date.fromordinal(start + run.end() - 1))
        for run in re.finditer("1+", f"{days:b}"[::-1])
    ]


def _months(credits_: Iterable[Credit], variant: Variant) -> list[Credit]:
    return [each for each in credits_ if each.days is not None and each.board.endswith(variant)]


def _first_day(month: Credit) -> int:
    return date.fromisoformat(f"{month.board.partition(':')[0]}-01").toordinal()
