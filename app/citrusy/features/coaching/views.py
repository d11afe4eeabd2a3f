"""Views of a hint and of an analysis."""

from dataclasses import dataclass

from citrusy.engine import LegalMove


@dataclass(slots=True)
class Hint:
    move: LegalMove


@dataclass(slots=True)
class TurnReview:
    """`lost` is what the move cost against the best line found from there, knowing the pile.

    `mistake` is the points that it gave up on average against `blind_move`, the best move by what
    the player could see. `luck` is what the card drawn afterwards was worth, in points.
    `best_move` and `blind_move` are null while the seed is secret.
    """

    turn: int
    lost: int
    best_move: LegalMove | None
    luck: float | None
    mistake: float | None
    blind_move: LegalMove | None


@dataclass(slots=True)
class Analysis:
    """`par` is the best score found for this deal, knowing the pile.

    `luck` is what the draws were worth, in points, and `skill_score` is the score less that. They,
    and each turn's `luck` and `mistake`, are null only in an export, for an analysis that was last
    opened under release 1.0.0.
    """

    par: int
    turns: list[TurnReview]
    luck: float | None
    skill_score: float | None
