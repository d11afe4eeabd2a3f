"""How an analysis is stored. The form has a version of its own, so that the views are free to grow.

Luck, mistakes and blind moves are null in one that has not been opened since release 1.0.0.
"""

import json
from typing import Any

from citrusy.engine import Game, LegalMove
from citrusy.errors import Unavailable
from citrusy.features.contests.playback import read_move, write_moves
from citrusy.solver import Analysis, TurnReview
from citrusy.solver.lines import as_legal_move

VERSION = 2


def write_analysis(analysis: Analysis) -> str:
    turns = [
        {
            "lost": turn.lost,
            "best_move": _write_move(turn.best_move),
            "luck": turn.luck,
            "mistake": turn.mistake,
            "blind_move": _write_move(turn.blind_move),
        }
        for turn in analysis.turns
    ]
    return json.dumps(
        {"version": VERSION, "par": analysis.par, "luck": analysis.luck, "turns": turns}
    )


def _write_move(advice: LegalMove | None) -> str:
    assert advice is not None
    return write_moves([advice.move])


def read_analysis(content: str, game: Game) -> Analysis:
    stored = json.loads(content)
    if stored["version"] > VERSION:
        raise Unavailable("A newer Citrusy stored this analysis. The server needs an upgrade.")
    turns, luck = tuple(map(_read_turn, game.history(), stored["turns"])), stored["luck"]
    return Analysis(stored["par"], turns, luck, None if luck is None else game.score - luck)


def _read_turn(before: Game, turn: Any) -> TurnReview:
    best = as_legal_move(before, read_move(turn["best_move"]))
    blind = turn["blind_move"] and as_legal_move(before, read_move(turn["blind_move"]))
    return TurnReview(best.turn, turn["lost"], best, turn["luck"], turn["mistake"], blind)
