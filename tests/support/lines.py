"""Whole games worked out with the engine, so that a test can say which score it wants."""

import random
from functools import cache

from citrusy.engine import Game

_ATTEMPTS = 500


@cache
def line(seed, variant, edition, score=None):
    """The bodies of moves that end on `score`, or of greedy play.

    Any score from 10 to 45 will do, or as much less a costly squirrel's price. Lower is luck.
    """
    chance = random.Random(seed)
    for _ in range(_ATTEMPTS):
        game, moves = Game.deal(seed, variant, edition), []
        while not game.finished:
            move = _nearest(game, score, chance)
            fields = ("card", "x", "y", "rotation", "squirrel")
            moves.append({name: getattr(move, name) for name in fields})
            game = game.play(move)
        if score in (None, game.score):
            return moves
    raise AssertionError(f"found no line to {score} in the deal {seed}")


def _nearest(game, score, chance):
    if score is None:
        aim = 10**6
    else:
        start = -game.edition.squirrel_cost if score < 0 else 0
        aim = start + (score - start) * min(1, game.turn / 6)
    return min(
        game.legal_moves(preview=True),
        key=lambda move: abs(move.preview.score - aim) + chance.random(),
    )
