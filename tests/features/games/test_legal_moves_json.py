"""The API writes a game's legal moves by itself, and must write what pydantic would."""

import random

import pytest
from pydantic import TypeAdapter

from citrusy.engine import VARIANTS, Game, LegalMove
from citrusy.features.games.answers import legal_moves_json

_MOVES = TypeAdapter(tuple[LegalMove, ...])


def dice_used(move):
    """Using them up leads to moves whose dice are contested."""
    return sum(event.type == "die_placed" for event in move.preview.events)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_legal_moves_are_written_as_their_type_says(variant):
    chance, seen = random.Random(1), set()
    for seed in range(12):
        game = Game.deal(seed, variant)
        while moves := game.legal_moves(preview=True):
            assert legal_moves_json(game) == _MOVES.dump_json(moves)
            assert [move.preview for move in moves] == [game.preview(move) for move in moves]
            seen |= {(move.squirrel, bool(move.preview.contested)) for move in moves}
            game = game.play(max(moves, key=lambda move: dice_used(move) + chance.random()))
        assert legal_moves_json(game) == b"[]"
    assert {(False, False), (True, False), (False, True)} <= seen


def test_a_seed_that_looks_like_the_answer_stays_text(server):
    seed = '"legal_moves":null'
    answer = server.nobody.request("POST", "/v1/games?include=legal_moves", {"seed": seed}).json()
    assert answer["seed"] == seed
    assert len(answer["legal_moves"]) == len(Game.deal(seed).legal_moves())
