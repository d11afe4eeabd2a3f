"""Points and ratings, which compare players however often they play and however kind the deals."""

from typing import Any, TypeVar

_Number = TypeVar("_Number", bound=Any)

POINTS_AT_THE_STANDARD = 50
FEWEST_POINTS = 30
"""Also those of a game that was not finished in time, so that giving up never pays."""
FIRST_POINTS = 40
"""Everyone begins with one such game. At 50, staying away would pay in a weak field."""


def points_of(score: int | None, standard: int) -> int:
    """`score` is None in a game that was not finished in time."""
    if score is None:
        return FEWEST_POINTS
    return max(FEWEST_POINTS, POINTS_AT_THE_STANDARD + score - standard)


def rating_in_tenths(points: _Number, games: _Number) -> _Number:
    """Halves are rounded up. It takes numbers, or columns to be worked out in SQL."""
    tenths: _Number = (20 * (FIRST_POINTS + points) + games + 1) // (2 * (games + 1))
    return tenths


def as_shown(tenths: int | None) -> float | None:
    return None if tenths is None else tenths / 10
