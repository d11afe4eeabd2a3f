"""What each turn of a finished game cost."""

from dataclasses import dataclass

from citrusy.engine import Game, LegalMove
from citrusy.solver.lines import as_legal_move, best_line

ANALYSIS_WIDTH = 800


@dataclass(frozen=True, slots=True)
class TurnReview:
    """`lost` is how far the best score found fell with this turn's move.

    `best_move` begins the best line found. It is the move played if that lost nothing.
    """

    turn: int
    lost: int
    best_move: LegalMove


@dataclass(frozen=True, slots=True)
class Analysis:
    """`par` is the best score found for the deal. The turns' losses add up to the gap to it."""

    par: int
    turns: tuple[TurnReview, ...]


def analyse(game: Game, known: Game | None = None) -> Analysis:
    """Review a finished game. `known` is a finished game of the same deal, counted as found."""
    if not game.finished:
        raise ValueError("Only a finished game can be analysed.")
    *turns, _ = history = game.history()
    if known and not (known.finished and known.history()[0] == history[0]):
        raise ValueError("The known line must be a finished game of the same deal.")

    # Every line counts for each position that it passes through, and the played one passes
    # through all. So the best score found can only fall from one turn to the next.
    lines = [game, *([known] if known else []), *(best_line(at, ANALYSIS_WIDTH) for at in turns)]
    best = [
        max((line for line in lines if line.moves[:done] == at.moves), key=lambda line: line.score)
        for done, at in enumerate(history)
    ]
    reviews = []
    for done, at in enumerate(turns):
        lost = best[done].score - best[done + 1].score
        advice = (best[done] if lost else game).moves[done].move
        reviews.append(TurnReview(done + 1, lost, as_legal_move(at, advice)))
    return Analysis(best[0].score, tuple(reviews))
