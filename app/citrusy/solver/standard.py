"""A deal's standard: what a simple player scores on it.

Old databases and backups get their standards from this code, so its results must never change.
"""

from collections.abc import Iterable, Iterator
from random import Random

from citrusy.engine import Game, Move
from citrusy.engine.game import outlooks_of

_GAMES = 8
_NOISE = 1.0
_FIRST_TURN_FOR_THE_SQUIRREL = 5


def greedy_game(game: Game, noise: float, chance: Random) -> Game:
    """Each move is the one that scores best at once, misjudged by a normal error of this size."""
    while not game.finished:
        options = [(Move(*move), score) for move, score, *_ in outlooks_of(game)]
        if len(game.moves) + 1 < _FIRST_TURN_FOR_THE_SQUIRREL:
            options = [each for each in options if not each[0].squirrel] or options
        move, _ = max(options, key=lambda option: option[1] + chance.gauss(0, noise))
        game = game.play(move)
    return game


def trial_scores(deal: Game) -> Iterator[int]:
    """One game at a time, so that a server can answer requests in between."""
    chance = Random(f"standard {deal.seed}")
    return (greedy_game(deal, _NOISE, chance).score for _ in range(_GAMES))


def standard_of(scores: Iterable[int]) -> int:
    """The mean of the trial scores, with a half rounded up."""
    return (2 * sum(scores) + _GAMES) // (2 * _GAMES)
