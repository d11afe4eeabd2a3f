"""Private contests, shared by their id."""

from datetime import datetime, timedelta
from hashlib import sha256

from tests.support.client import invalid, ok, places, refused


def entry_to(challenge):
    return {"mode": "challenge", "challenge_id": challenge["id"]}


def test_a_challenge_lasts_a_week_or_as_long_as_asked(server):
    ann = server.sign_up()
    for fields, hours in [({}, 168), ({"hours": 1}, 1), ({"hours": 720}, 720)]:
        made = ann.challenge(**fields)
        opens, closes, final = (
            datetime.fromisoformat(made[f"{t}_at"]) for t in ("opens", "closes", "final")
        )
        assert (closes - opens, final - closes) == (timedelta(hours=hours), timedelta(hours=1))
        assert made["created_by"] == {"id": ann.id, "name": ann.name}
    for hours in (0, 721, 1.5):
        invalid(ann.post("/v1/challenges", {"hours": hours}), "hours")
    refused(server.nobody.post("/v1/challenges"), 401, "unauthorized")


def test_a_challenge_has_its_own_deal_and_board_and_is_revealed_to_those_who_took_part(server):
    maker, slow, outsider = (server.sign_up() for _ in range(3))
    challenge = maker.challenge(hours=2)
    path, entry = f"/v1/challenges/{challenge['id']}", entry_to(challenge)
    ann, bob = server.finishers(20, 30, **entry)
    game, last = server.nearly_finish(slow, 10, **entry)
    assert (game["challenge_id"], game["date"], game["ranked_until"]) == (
        challenge["id"],
        None,
        challenge["final_at"],
    )
    assert ok(ann.post("/v1/games", entry))["id"] == ann.game["id"]
    refused(server.nobody.post("/v1/games", entry), 401, "unauthorized")
    assert ann.board("all-time")["players"] == ann.stats()["played"] == 0

    server.clock.advance(hours=2)
    refused(outsider.post("/v1/games", entry), 409, "contest_closed")
    assert ok(slow.move(game, last))["standing"]["rank"] == 3
    now = ok(ann.get(path))
    assert (now["final"], now["seed"], now["players"], now["my_game"]["rank"]) == (
        False,
        None,
        3,
        2,
    )
    assert ann.game_now(bob.game)["seed"] is None
    refused(ann.get(f"{path}/par"), 403, "still_secret")
    refused(ann.post("/v1/games", entry | {"mode": "practice"}), 403, "still_secret")

    server.clock.advance(hours=1)
    board = ok(server.nobody.get(f"{path}/leaderboard"))
    assert (board["period"], board["final"]) == ("challenge", True)
    assert places(board) == [(1, bob.id), (2, ann.id), (3, slow.id)]
    assert board["entries"][0]["game_id"] == bob.game["id"]
    seed = ok(server.nobody.get(path))["seed"]
    assert sha256(seed.encode()).hexdigest() == challenge["commitment"]
    assert ann.game_now(bob.game)["seed"] == seed
    for stranger in (outsider, server.nobody):
        refused(stranger.get(f"/v1/games/{bob.game['id']}"), 404, "not_found")
    practice = server.finish(outsider, 25, mode="practice", challenge_id=challenge["id"])
    assert (practice["seed"], practice["standing"]["rank"]) == (seed, 2)


def test_the_list_has_those_that_the_caller_made_or_played(server):
    ann, bob = server.sign_up(), server.sign_up()
    made, played, _, both = ann.challenge(), bob.challenge(), bob.challenge(), ann.challenge()
    for challenge in (played, both):
        ann.start(**entry_to(challenge))
    ann.start("daily")
    pages = [
        [each["id"] for each in page["challenges"]] for page in ann.pages("/v1/challenges", limit=2)
    ]
    assert pages == [[both["id"], played["id"]], [made["id"]]]


def test_a_challenge_outlives_its_maker(server):
    ann, bob = server.sign_up(), server.sign_up()
    challenge = ann.challenge()
    ann.erase()
    assert ok(bob.get(f"/v1/challenges/{challenge['id']}"))["created_by"] is None
    assert server.finish(bob, **entry_to(challenge))["ranked"]


def test_an_unknown_challenge_is_not_found(server):
    ann = server.sign_up()
    ann.day()
    for id_ in ("0" * 20, "2026-12-25:classic"):
        for part in ("", "/leaderboard", "/par"):
            refused(ann.get(f"/v1/challenges/{id_}{part}"), 404, "not_found")
        refused(ann.post("/v1/games", entry_to({"id": id_})), 404, "not_found")


def test_a_player_has_twenty_open_challenges_at_most(server):
    ann = server.sign_up()
    for _ in range(20):
        ann.challenge(hours=1)
    refused(ann.post("/v1/challenges"), 409, "limit_reached")
    server.clock.advance(hours=1)
    ann.challenge()
