"""Starting, reading and listing games."""

from citrusy.engine import BUILTIN_EDITION, shuffle
from tests.support.client import invalid, ok, refused
from tests.support.system import at_once


def test_a_new_game_has_every_field_of_the_contract(server):
    game = server.nobody.start("free", seed="lemon")
    assert server.nobody.game_now(game) == game
    assert game.pop("id")
    assert game.pop("started_at")
    assert [card["id"] for card in game["hand"]] == [6, 2]
    assert game.pop("hand")[0]["cells"] == [
        [{"fruit": None, "count": 0}, {"fruit": "lime", "count": 1}],
        [{"fruit": "orange", "count": 2}, {"fruit": "lemon", "count": 2}],
        [{"fruit": "lime", "count": 2}, {"fruit": "orange", "count": 1}],
    ]
    grove = game.pop("grove")
    assert [(c["x"], c["y"]) for c in grove] == [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2)]
    assert grove[0] == {
        "x": 0,
        "y": 0,
        "fruit": "lemon",
        "count": 2,
        "squirrel": False,
        "piece": None,
    }
    nulls = "date challenge_id target won title standing legal_moves finished_at ranked_until"
    assert game == dict.fromkeys(nulls.split()) | {
        "player": None,
        "points": None,
        "voided": False,
        "mode": "free",
        "variant": "classic",
        "edition": BUILTIN_EDITION.id,
        "seed": "lemon",
        "ranked": False,
        "status": "playing",
        "turn": 1,
        "pile": 6,
        "supply": {"orange": 5, "lemon": 5, "lime": 5, "wheelbarrow": 1, "squirrel": 1},
        "first_card": 17,
        "moves": [],
        "score": 0,
        "score_parts": {"pieces": 0, "squirrel": 0, "recipes": 0},
        "recipes": [],
    }


def test_a_typed_seed_is_made_canonical(server):
    for typed, seed in [("Lemon ", "lemon"), (42, "42"), (0, "0"), ("Z\u030cLUT", "žlut")]:
        game = server.nobody.start("free", seed=typed)
        assert (game["seed"], game["first_card"]) == (seed, shuffle(seed)[0])
    for typed in ("  ", "x" * 65, "a\0b", True, 1.5, ["lemon"]):
        invalid(server.nobody.post("/v1/games", {"seed": typed}), "seed")


def test_a_seed_that_the_server_picks_is_shown_at_the_end(server):
    game, last = server.nearly_finish(server.nobody, mode="free")
    assert game["seed"] is None
    game = ok(server.nobody.move(game, last))
    assert {game["first_card"], *(m["card"] for m in game["moves"])} == {*shuffle(game["seed"])[:9]}


def test_a_field_of_another_mode_is_refused_by_naming_that_mode(server):
    ann = server.sign_up()
    for body, field, mode in [
        ({"date": "today"}, "date", "daily"),
        ({"challenge_id": "x"}, "challenge_id", "challenge"),
        ({"mode": "daily", "seed": "lemon"}, "seed", "free"),
        ({"mode": "daily", "challenge_id": "x"}, "challenge_id", "challenge"),
        ({"mode": "challenge", "challenge_id": "x", "date": "today"}, "date", "daily"),
        ({"mode": "practice", "date": "today", "seed": "lemon"}, "seed", "free"),
    ]:
        assert mode in invalid(ann.post("/v1/games", body), field)["message"]
    for body, field in [
        ({"mode": "weekly"}, "mode"),
        ({"variant": "spicy"}, "variant"),
        ({"mode": "challenge"}, "challenge_id"),
        ({"mode": "practice"}, "date"),
        ({"mode": "practice", "date": "today", "challenge_id": "x"}, "date"),
    ]:
        invalid(ann.post("/v1/games", body), field)


def test_a_player_has_one_daily_game_however_often_they_ask(server):
    refused(server.nobody.post("/v1/games", {"mode": "daily"}), 401, "unauthorized")
    ann = server.sign_up()
    answers = at_once([lambda: ann.post("/v1/games", {"mode": "daily"})] * 6)
    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [201]
    game = answers[0].json()
    assert all(answer.json() == game for answer in answers)
    assert (game["ranked"], game["date"], game["seed"]) == (True, "2026-12-25", None)
    assert game["ranked_until"] == "2026-12-26T01:00:00Z"


def test_a_game_is_its_players_alone_or_anyones_who_knows_its_id(server):
    ann, bob = server.sign_up(), server.sign_up()
    hers, nobodys = ann.start("free"), server.nobody.start("free")
    move = ann.choose(hers)
    for other in (bob, server.nobody):
        for part in ("", "/legal-moves", "/positions", "/replay", "/hint", "/analysis"):
            refused(other.get(f"/v1/games/{hers['id']}{part}"), 404, "not_found")
        for part in ("moves", "preview"):
            refused(other.post(f"/v1/games/{hers['id']}/{part}", move), 404, "not_found")
    assert bob.play(nobodys)["status"] == "finished"
    assert ok(bob.get("/v1/games"))["games"] == []
    for id_ in ("0" * 20, "x", "%00"):
        refused(ann.get(f"/v1/games/{id_}"), 404, "not_found")


def test_a_ranked_game_of_a_final_day_can_be_read_by_anyone(server):
    [ann], bob = server.finishers(30), server.sign_up()
    unfinished, last = server.nearly_finish(bob, 20)
    refused(bob.get(f"/v1/games/{ann.game['id']}"), 404, "not_found")
    server.end_day()
    assert server.nobody.game_now(ann.game) == ann.game_now(ann.game)
    refused(bob.move(ann.game, last), 403, "forbidden")
    refused(ann.get(f"/v1/games/{unfinished['id']}"), 404, "not_found")
    late = ok(bob.move(unfinished, last))
    refused(ann.get(f"/v1/games/{late['id']}"), 404, "not_found")


def test_games_are_listed_in_brief_and_newest_first(server):
    ann = server.sign_up()
    finished = server.finish(ann, 30)
    playing = [ann.start("free")["id"] for _ in range(26)][::-1]
    server.sign_up().start("free")
    pages = [[game["id"] for game in page["games"]] for page in ann.pages("/v1/games")]
    assert pages == [playing[:25], [playing[25], finished["id"]]]
    pages = list(ann.pages("/v1/games", status="playing", limit=13))
    assert [[game["id"] for game in page["games"]] for page in pages] == [
        playing[:13],
        playing[13:],
    ]
    [brief] = ok(ann.get("/v1/games", status="finished"))["games"]
    assert brief == {name: finished[name] for name in brief}
    assert {"mode", "date", "status", "score"} <= set(brief)
    assert "grove" not in brief
    refused(server.nobody.get("/v1/games"), 401, "unauthorized")


def test_a_game_its_moves_and_a_board_are_drawn_as_text(server):
    ann = server.sign_up("Ann [bold]")

    def text(answer, status=200):
        assert answer.status_code == status
        assert answer.headers["Content-Type"] == "text/plain; charset=utf-8"
        return answer.text

    made = ann.post("/v1/games", {"seed": "lemon"}, format="text")
    path = made.headers["Location"]
    assert text(made, 201) == text(ann.get(path, format="text"))
    assert "lemon" in made.text
    assert "270" in text(ann.get(f"{path}/legal-moves", format="text"))
    move = ann.choose(ok(ann.get(path)))
    assert text(ann.post(f"{path}/moves", move, format="text")) != made.text
    game = server.finish(ann, 37)
    assert game["title"]["text"] in text(ann.get(f"/v1/games/{game['id']}", format="text"))
    assert text(ann.get(f"/v1/games/{game['id']}/legal-moves", format="text"))
    for reader in (ann, server.nobody):
        lines = text(reader.get("/v1/leaderboards/today", format="text")).splitlines()
        assert any("Ann [bold]" in line and "37" in line for line in lines)
    assert text(ann.get("/v1/leaderboards/2020-01", format="text"))
    invalid(ann.get(path, format="xml"), "format")
