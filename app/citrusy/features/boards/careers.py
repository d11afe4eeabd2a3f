"""A player's figures over all time. They come from a row for each month, and not from each game."""

from collections.abc import Iterable
from datetime import date

from citrusy.engine import Variant
from citrusy.features.boards import views
from citrusy.features.boards.credits import Credit
from citrusy.features.boards.ratings import as_shown, rating_in_tenths


def stats_of(credits_: Iterable[Credit], variant: Variant, today: date) -> views.VariantStats:
    """Of the player's entries, those of months are all that it needs."""
    months = [each for each in credits_ if each.days is not None and each.board.endswith(variant)]
    if not (played := sum(month.games for month in months)):
        return views.VariantStats(0, None, None, 0, 0, None)
    start = _first_day(min(months, key=lambda month: month.board))
    days = sum((month.days or 0) << (_first_day(month) - start) for month in months)
    newest_run, *earlier_runs = map(len, f"{days:b}".split("0"))
    last_played = start + days.bit_length() - 1
    rated_games = played + sum(month.forfeits for month in months)
    return views.VariantStats(
        played=played,
        best=max(month.best for month in months if month.best is not None),
        average=round(-sum(month.negated_score for month in months) / played, 2),
        streak=newest_run if today.toordinal() - last_played <= 1 else 0,
        longest_streak=max([newest_run, *earlier_runs]),
        rating=as_shown(rating_in_tenths(sum(month.points for month in months), rated_games)),
    )


def _first_day(month: Credit) -> int:
    return date.fromisoformat(f"{month.board.partition(':')[0]}-01").toordinal()
