"""Whole games, played with the pile in view."""

from collections.abc import Sequence

from citrusy.engine import BUILTIN_EDITION, Edition, Game, LegalMove, Move
from citrusy.engine.game import pile_of, table_of
from citrusy.solver.beam import moves_to, search

PAR_WIDTH = 20_000
QUICK_WIDTH = 150
# More than the number of ways to play two turns, so a beam of this width drops nothing.
_EVERYTHING = 10**7


def best_line(game: Game, width: int = PAR_WIDTH) -> Game:
    """The best finished game found from here, knowing the pile.

    Time and memory grow in step with `width`. From the seventh turn on, every line is tried.
    """
    if width < 1:
        raise ValueError("The width must be at least 1.")
    end = search(table_of(game), pile_of(game), width if game.pile else _EVERYTHING)
    for move in moves_to(end):
        game = game.play(move)
    return game


def winnable_seed(seeds: Sequence[str], edition: Edition = BUILTIN_EDITION) -> str | None:
    """The first seed whose recipe deal a quick search wins, or None."""
    deals = ((seed, Game.deal(seed, "recipes", edition)) for seed in seeds)
    return next((seed for seed, game in deals if best_line(game, QUICK_WIDTH).won), None)


def as_legal_move(game: Game, move: Move) -> LegalMove:
    """The move as advice: with its turn and its preview."""
    turn, preview = len(game.moves) + 1, game.preview(move)
    return LegalMove(
        turn, move.card, move.x, move.y, move.rotation, move.squirrel, preview, move.prefer
    )
