"""Views of a hint and of an analysis."""

from dataclasses import dataclass

from citrusy.engine import LegalMove


@dataclass(slots=True)
class Hint:
    move: LegalMove
    """A good move by what the player can see."""


@dataclass(slots=True)
class TurnReview:
    """One move, judged with hindsight and by what the player could see."""

    turn: int
    """From 1 to 8."""
    lost: int
    """What the move cost against the best line found from there, knowing the pile."""
    best_move: LegalMove | None
    """The first move of that line. Null while the seed is secret."""
    luck: float | None
    """What the card drawn afterwards was worth, in points."""
    mistake: float | None
    """The points that the move gave up on average against `blind_move`."""
    blind_move: LegalMove | None
    """The best move by what the player could see. Null while the seed is secret."""


@dataclass(slots=True)
class Analysis:
    """A finished game's review. The figures of luck and mistakes are null only in an export, for an
    old analysis that lacks them until it is opened again.
    """

    par: int
    """The best score found for this deal, knowing the pile."""
    turns: list[TurnReview]
    """Each move's review, in order."""
    luck: float | None
    """What the draws were worth, in points."""
    skill_score: float | None
    """The score less the luck."""
