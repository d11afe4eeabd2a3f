"""The recipe variant works wherever the classic game does."""

import pytest

from citrusy.engine import Game, shuffle
from citrusy.solver import best_line, winnable_seed
from tests.support.client import ok, places
from tests.support.editions import edition_file


def test_recipes_are_shown_from_the_start_and_scored_as_the_game_goes(server):
    ann = server.nobody
    game = ann.start("free", variant="recipes", seed="lemon")
    assert [recipe["card"] for recipe in game["recipes"]] == list(shuffle("lemon")[9:11])
    assert set(game["recipes"][0]) == {
        "card",
        "key",
        "name",
        "text",
        "kind",
        "params",
        "target",
        "points",
    }
    assert game["target"] == sum(recipe["target"] for recipe in game["recipes"])
    while game["status"] == "playing":
        assert game["won"] is None
        game = ok(ann.move(game, ann.choose(game)))
        assert game["score_parts"]["recipes"] == sum(recipe["points"] for recipe in game["recipes"])
        assert game["score"] == sum(game["score_parts"].values())
    assert game["score_parts"]["recipes"] > 0
    assert (game["won"], game["title"]) == (game["score"] > game["target"], None)
    drawing = ann.get(f"/v1/games/{game['id']}", format="text").text
    assert all(recipe["name"] in drawing for recipe in game["recipes"])


def test_the_variant_has_its_own_winnable_deals_boards_and_stats(server):
    [ann] = server.finishers(30)
    [bob] = server.finishers(None, variant="recipes")
    assert ann.day(variant="recipes")["commitment"] != ann.day()["commitment"]
    assert ann.day(variant="recipes")["my_game"] is None
    for period in ("today", "this-week", "this-month", "all-time"):
        assert places(ann.board(period)) == [(1, ann.id)]
        board = ann.board(period, variant="recipes")
        assert (board["variant"], places(board)) == ("recipes", [(1, bob.id)])
    assert ann.distribution(variant="recipes") == [(bob.game["score"], 1)]
    assert (bob.stats()["played"], bob.stats("recipes")["best"]) == (0, bob.game["score"])

    challenged = ann.start("challenge", challenge_id=ann.challenge(variant="recipes")["id"])
    for game in (bob.game, challenged):
        seed, variant, _ = server.deal_of(game)
        assert (variant, winnable_seed([seed])) == ("recipes", seed)
    server.end_day()
    practice = ann.start("practice", date="yesterday", variant="recipes")
    assert (practice["target"], practice["seed"]) == (
        bob.game["target"],
        server.deal_of(bob.game)[0],
    )


def test_a_seed_that_cannot_be_won_is_passed_over(serve_here, tmp_path, monkeypatch):
    hopeless = shuffle("lemon")[9]
    edition = edition_file(tmp_path, target=lambda card: 9000 if card == hopeless else 1)
    server = serve_here(edition=edition)
    seeds = iter(["lemon", "lemon", *["42"] * 100])
    monkeypatch.setattr("citrusy.core.keys.new_seed", lambda: next(seeds))
    deal = server.deal_of(server.sign_up().start(variant="recipes"))
    assert deal[0] == "42"
    assert best_line(Game.deal(*deal), 1).won


@pytest.mark.slow
def test_if_no_seed_can_be_won_any_is_taken_and_that_is_logged(serve_here, tmp_path, caplog):
    server = serve_here(edition=edition_file(tmp_path, target=9000))
    game = server.finish(server.sign_up(), variant="recipes")
    assert (game["ranked"], game["won"]) == (True, False)
    assert any("winnable" in r.message and r.levelname == "WARNING" for r in caplog.records)
    assert server.deal_of(game)[0] not in caplog.text
