import json
from functools import partial

import pytest

from citrusy import solver
from citrusy.engine import BUILTIN_EDITION, VARIANTS, Cell, Game, Move, edition_toml, parse_edition
from tests.cli.shell import citrusy


@pytest.fixture
def narrow_search(monkeypatch):
    monkeypatch.setattr(solver, "best_line", partial(solver.best_line, width=10))


def replayed(game, line):
    for move in line["moves"]:
        assert move.pop("turn") == game.turn
        game = game.play(Move(**move | {"prefer": tuple(Cell(**c) for c in move["prefer"])}))
    assert game.finished
    return game


@pytest.mark.usefixtures("narrow_search")
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_json_line_replays_to_its_score_in_the_set_edition(variant, tmp_path):
    box = edition_toml(BUILTIN_EDITION).replace("O2 O1 / G1 Y2", "O1 O1 / G2 Y2").encode()
    (tmp_path / "box.toml").write_bytes(box)
    options = ["--seed", " Lemon", "--variant", variant, "--json"]
    line = json.loads(citrusy("solve", *options, CITRUSY_EDITION=str(tmp_path / "box.toml")).out)
    start = Game.deal("lemon", variant, parse_edition(box))
    assert (line["seed"], line["edition"]) == ("lemon", start.edition.id)
    assert line["edition"] != BUILTIN_EDITION.id
    assert replayed(start, line).score == line["score"]


@pytest.mark.usefixtures("narrow_search")
def test_the_text_lists_the_best_line_found():
    score = solver.best_line(Game.deal("lemon")).score
    table = citrusy("solve", "--seed", "lemon").out.split(f"Best found for the seed lemon: {score}")
    rows = [row.split() for row in table[1].splitlines()[2:]]
    assert [row[0] for row in rows] == list("12345678")
    assert rows[-1][5] == str(score)


@pytest.mark.slow
def test_the_full_search_beats_a_good_game():
    line = json.loads(citrusy("solve", "--seed", "grove", "--json").out)
    assert replayed(Game.deal("grove"), line).score == line["score"] > 62
