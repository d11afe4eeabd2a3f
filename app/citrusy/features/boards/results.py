"""What a result adds to which boards, and where a score stands on one."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from citrusy.clock import Instant
from citrusy.core.calendar import ALL_TIME, month_of, week_of
from citrusy.engine import Variant
from citrusy.features.boards.credits import Credit
from citrusy.features.boards.ratings import points_of
from citrusy.features.boards.statements import Tally
from citrusy.features.boards.views import Standing


class Result(NamedTuple):
    """What boards are made of: a game that is not void, and was finished in time or forfeited."""

    player_id: str
    game_id: str
    contest_id: str
    date: str | None
    variant: Variant
    score: int | None
    """None in a forfeit."""
    finished_at: Instant | None
    standard: int | None
    """None in a challenge."""


def credits_for(results: Iterable[Result]) -> Iterator[Credit]:
    """A daily result also counts for the week and month of its deal, whenever it was finished."""
    for player_id, game_id, contest_id, iso_date, variant, score, finished_at, standard in results:
        if score is None or finished_at is None:
            credit = Credit(player_id, contest_id, 0, 0, games=0, forfeits=1)
        else:
            credit = Credit(player_id, contest_id, -score, finished_at, games=1)
            yield credit._replace(game_id=game_id)
        if iso_date and standard is not None:
            day = date.fromisoformat(iso_date)
            credit = credit._replace(points=points_of(score, standard))
            yield credit._replace(board=week_of(day).board(variant))
            yield credit._replace(board=ALL_TIME.board(variant))
            days = credit.games << (day.day - 1)
            yield credit._replace(board=month_of(day).board(variant), days=days, best=score)


def standing(tally: Tally) -> Standing:
    """The standing of a player who is counted in the tally."""
    others = tally.players - 1
    lower = tally.players - tally.above - tally.level
    return Standing(
        tally.above + 1, tally.players, round(100 * lower / others, 1) if others else None
    )
