"""Which boards a result counts on, and where a score stands on one."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from citrusy.clock import Instant
from citrusy.core.calendar import ALL_TIME, month_of, week_of
from citrusy.engine import Variant
from citrusy.features.boards.scoring import Credit
from citrusy.features.boards.statements import Tally
from citrusy.features.boards.views import Standing


class Result(NamedTuple):
    """A ranked game that was finished in time, and is not void: what boards are made of."""

    player_id: str
    game_id: str
    contest_id: str
    date: str | None
    variant: Variant
    score: int
    finished_at: Instant


def credits_for(results: Iterable[Result]) -> Iterator[Credit]:
    """A daily result also counts for the week and month of its deal, whenever it was finished."""
    for result in results:
        own = Credit(result.player_id, result.contest_id, result.score, result.finished_at, None)
        yield own._replace(game_id=result.game_id)
        if result.date:
            day = date.fromisoformat(result.date)
            for period in (week_of(day), month_of(day), ALL_TIME):
                yield own._replace(board=period.board(result.variant))


def standing(tally: Tally) -> Standing:
    """The standing of a player who is counted in the tally."""
    others = tally.players - 1
    lower = tally.players - tally.above - tally.level
    return Standing(
        tally.above + 1, tally.players, round(100 * lower / others, 1) if others else None
    )
