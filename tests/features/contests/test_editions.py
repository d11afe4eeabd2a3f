"""Serving another edition."""

from citrusy.engine import BUILTIN_EDITION, parse_edition
from tests.support.client import ok, places, refused
from tests.support.commands import succeeds
from tests.support.editions import edition_file


def test_the_current_edition_is_served_under_its_id(server):
    for name in ("current", BUILTIN_EDITION.id):
        edition = ok(server.nobody.get(f"/v1/editions/{name}"))
        assert list(edition) == ["id", "name", "cards", "recipes", "titles", "squirrel_cost"]
        assert edition == BUILTIN_EDITION.to_data()
    for name in ("0" * 64, "x", "%00"):
        refused(server.nobody.get(f"/v1/editions/{name}"), 404, "not_found")


def test_after_a_change_of_edition_old_games_replay_and_today_keeps_its_own(serve_here, tmp_path):
    file = edition_file(tmp_path, squirrel_cost=100)
    old = parse_edition(file.read_bytes())
    server = serve_here(edition=file)
    [ann], bob = server.finishers(-80), server.sign_up()
    assert (ann.game["edition"], ann.game["score_parts"]["squirrel"] <= -100) == (old.id, True)
    unfinished, last = server.nearly_finish(ann, -90, mode="free")
    file.unlink()

    server.restart(edition=None)
    assert ann.game_now(ann.game) == ann.game
    assert ok(ann.move(unfinished, last))["score"] == -90
    assert bob.start()["edition"] == bob.day()["edition"] == old.id
    assert ok(bob.get(f"/v1/editions/{old.id}")) == old.to_data()
    assert bob.start("free")["edition"] == bob.challenge()["edition"] == BUILTIN_EDITION.id

    server.end_day()
    assert bob.start()["edition"] == BUILTIN_EDITION.id
    assert bob.start("practice", date="yesterday")["edition"] == old.id
    for path in (f"/v1/games/{ann.game['id']}/replay", "/v1/daily/yesterday/record"):
        assert old.id in succeeds(server, "verify", server.url + path)
    succeeds(server, "db", "check")


def test_a_game_without_a_legal_move_ends_and_is_ranked(serve_here, tmp_path, monkeypatch):
    """The deal `lemon` begins 17, 6, 2, 4: orange, then lemon with the squirrel, then only lime."""

    def of_one_fruit(card):
        tree = {17: "O1", 6: "Y1"}.get(card, "G1")
        return " / ".join([f"{tree} {tree}"] * 3)

    monkeypatch.setattr("citrusy.core.keys.new_seed", lambda: "lemon")
    server = serve_here(
        edition=edition_file(tmp_path, cells=of_one_fruit, squirrel_cost=1), par_width=1
    )
    ann = server.sign_up()
    clash = {"card": 6, "x": 1, "y": 2, "squirrel": True}
    game = ok(ann.move(ann.start(), clash))
    assert (game["status"], game["turn"], game["score"], game["ranked"]) == (
        "finished",
        None,
        -1,
        True,
    )
    assert ok(ann.get(f"/v1/games/{game['id']}/legal-moves"))["moves"] == []
    refused(ann.move(game, {"card": 2, "x": 0, "y": 0}), 409, "game_finished")
    assert (places(ann.board()), ann.distribution()) == ([(1, ann.id)], [(-1, 1)])
    assert len(ok(ann.get(f"/v1/games/{game['id']}/analysis"))["turns"]) == 1
    server.end_day()
    assert "the best with -1" in succeeds(
        server, "verify", f"{server.url}/v1/daily/yesterday/record"
    )
