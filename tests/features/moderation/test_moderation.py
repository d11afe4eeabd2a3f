"""Bans and erasures on the boards, and `citrusy players` against a running server."""

import pytest

from tests.support.client import Client, ok, places, refused
from tests.support.commands import command, succeeds

ME = "/v1/players/me"
PERIODS = ("today", "yesterday", "this-week", "this-month", "all-time")


def seen_by(player, league):
    """Every list, rank and count that a player can see."""
    games = ok(player.get("/v1/games"))["games"]
    return {
        "boards": [player.board(period) for period in PERIODS]
        + [player.board(league=league["id"])],
        "distributions": [player.distribution(period) for period in PERIODS],
        "standings": [player.game_now(game)["standing"] for game in games],
        "days": [(day["players"], day["my_game"]) for day in ok(player.get("/v1/daily"))["days"]],
        "record": ok(player.get("/v1/daily/yesterday/record")),
        "league": ok(player.get(f"/v1/leagues/{league['id']}")),
    }


@pytest.mark.parametrize("fate", ["banned", "erased"])
def test_a_leader_who_goes_is_gone_everywhere_and_the_others_move_up(server, fate):
    leader, ann = server.finishers(40, 30)
    server.end_day()
    server.finish(leader, 40)
    server.finish(ann, 20)
    league = leader.found_league(ann)
    before = seen_by(ann, league)
    assert [standing["rank"] for standing in before["standings"]] == [2, 2]

    leader.erase() if fate == "erased" else succeeds(server, "players", "ban", leader.id)
    after = seen_by(ann, league)
    assert leader.id not in str(after)
    assert [(places(board), board["players"]) for board in after["boards"]] == [
        ([(1, ann.id)], 1)
    ] * 6
    assert after["distributions"] == [[(score, 1)] for score in (20, 30, 50, 50, 50)]
    assert after["standings"] == [{"rank": 1, "players": 1, "percentile": None}] * 2
    assert [(players, mine["rank"]) for players, mine in after["days"]] == [(1, 1)] * 2
    assert (after["record"]["players"], after["league"]["owner_id"]) == (1, ann.id)
    for path in (f"/v1/players/{leader.id}", f"/v1/games/{leader.game['id']}"):
        refused(ann.get(path), 404, "not_found")

    if fate == "banned":
        succeeds(server, "players", "unban", leader.id)
        assert seen_by(ann, league) == before
    succeeds(server, "db", "check")


def test_a_ban_in_the_middle_of_a_game_stops_it_until_the_unban(server):
    ann, bob = server.sign_up("Žofie"), server.sign_up()
    game, last = server.nearly_finish(ann, 30)
    for _ in range(2):
        assert ann.id in succeeds(server, "players", "ban", "ŽOFIE")
    refused(ann.move(game, last), 403, "banned")
    assert bob.board()["players"] == 0
    for _ in range(2):
        succeeds(server, "players", "unban", "žofie")
        ok(ann.move(game, last))
    assert bob.distribution("all-time") == [(30, 1)]


def test_a_banned_player_can_only_export_erase_and_sign_out(server):
    ann, bob = server.finishers(30, 20)
    server.ban(ann)
    for path in ("/v1", ME, "/v1/games", "/v1/leaderboards/today", "/v1/daily/today"):
        refused(ann.get(path), 403, "banned")
    refused(ann.post("/v1/games"), 403, "banned")
    refused(ann.patch(ME, {"name": "Reborn"}), 403, "banned")
    refused(bob.post("/v1/players", {"name": ann.name}), 409, "name_taken")
    ok(ann.delete("/v1/tokens/current"), 204)
    recovered = ok(server.nobody.post("/v1/tokens", {"recovery_code": ann.recovery_code}), 201)
    phone = Client(server.http, recovered["token"])
    assert [game["score"] for game in ok(phone.get(f"{ME}/export"))["games"]] == [30]
    phone.erase()
    assert bob.distribution() == [(20, 1)]


def test_the_operator_can_rename_a_player(server):
    ann, _ = server.sign_up("Rude [red]"), server.sign_up("Bob")
    assert "[bold]Ann" in succeeds(server, "players", "rename", "rude [red]", "[bold]Ann")
    assert ok(ann.get(ME))["name"] == "[bold]Ann"
    for arguments, cause in [
        (("rename", ann.id, "BOB"), "taken"),
        (("rename", ann.id, "A"), "2 to 24"),
        (("ban", "Nobody"), "Nobody"),
        (("unban", "\x1b[2J"), "No player"),
    ]:
        outcome = command(server, "players", *arguments)
        assert outcome.code != 0
        assert cause in outcome.err
        assert outcome.err.strip().isprintable()


def test_the_operator_can_give_a_locked_out_player_a_new_code(server):
    ann = server.sign_up("Ann")

    def recover(code):
        return server.nobody.post("/v1/tokens", {"recovery_code": code})

    code = succeeds(server, "players", "recovery-code", "Ann").split()[-1]
    assert ok(recover(code), 201)["player"]["id"] == ann.id
    refused(recover(ann.recovery_code), 422, "invalid_code")
    ok(ann.get(ME))
    succeeds(server, "players", "recovery-code", "Ann", "--revoke-tokens")
    refused(ann.get(ME), 401, "unauthorized")
