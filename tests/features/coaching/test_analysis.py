"""A game's analysis, as the API gives and stores it."""

import json

import pytest

from tests.support.client import ok, refused
from tests.support.databases import sql

pytestmark = pytest.mark.slow

NO_MOVES = {"best_move": None, "blind_move": None}


def test_an_analysis_is_stored_and_shows_better_moves_once_the_seed_is_public(server):
    ann = server.sign_up()
    game, last = server.nearly_finish(ann, 30)
    path = f"/v1/games/{game['id']}/analysis"
    refused(ann.get(path), 409, "game_not_finished")
    game = ok(ann.move(game, last))
    secret = ok(ann.get(path))
    turns = secret["turns"]
    assert [turn["turn"] for turn in turns] == list(range(1, 9))
    assert [turn | NO_MOVES for turn in turns] == turns
    assert min(turn["lost"] for turn in turns) >= 0
    assert sum(turn["lost"] for turn in turns) == secret["par"] - 30 > 0
    assert sum(turn["luck"] for turn in turns) == pytest.approx(secret["luck"])
    assert secret["skill_score"] == 30 - secret["luck"]
    assert sum(turn["mistake"] for turn in turns) > 10
    assert ok(ann.get("/v1/players/me/export"))["games"][0]["analysis"] == secret

    server.restart()
    server.end_day()
    public = ok(ann.get(path))
    assert server.context.solvers.analyses.child.process is None
    assert public | {"turns": [turn | NO_MOVES for turn in public["turns"]]} == secret
    assert ok(ann.get("/v1/players/me/export"))["games"][0]["analysis"] == public
    again = ann.repeat(ann.start("practice", date="yesterday"), game["moves"][:5])
    assert ok(ann.get(f"/v1/games/{again['id']}/hint"))["move"] == public["turns"][5]["blind_move"]
    again, last = ann.repeat(again, game["moves"][5:7]), public["turns"][7]
    assert ok(ann.move(again, last["best_move"]))["score"] == 30 + last["lost"]
    ann.erase()
    assert sql(server.database_url, "SELECT * FROM analyses") == []


def test_an_analysis_that_was_stored_without_luck_keeps_its_figures_and_gains_it(server):
    ann = server.sign_up()
    game = server.finish(ann, 30, mode="free")
    unknown = dict.fromkeys(["luck", "mistake", "blind_move"])
    [(moves,)] = sql(server.database_url, "SELECT moves FROM games")
    turns = [{"lost": 100, "best_move": move, **unknown} for move in moves.split(";")]
    content = json.dumps({"version": 2, "par": 830, "luck": None, "turns": turns})
    sql(server.database_url, f"INSERT INTO analyses VALUES ('{game['id']}', '{content}')")

    def exported():
        return ok(ann.get("/v1/players/me/export"))["games"][0]["analysis"]

    assert (exported()["par"], exported()["luck"]) == (830, None)
    analysis = ok(ann.get(f"/v1/games/{game['id']}/analysis"))
    assert (analysis["par"], {turn["lost"] for turn in analysis["turns"]}) == (830, {100})
    assert analysis["skill_score"] + analysis["luck"] == pytest.approx(30)
    assert all(turn["mistake"] >= 0 and turn["blind_move"] for turn in analysis["turns"])
    assert exported() == analysis
