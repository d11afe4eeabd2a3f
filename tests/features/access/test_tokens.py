"""How a token may be sent, and that no write outlives it."""

import json
from copy import copy

import pytest

from citrusy.asgi import CurrentPlayer
from citrusy.features.access import callers
from citrusy.features.games import games
from tests.operations.helpers import connect, status_of
from tests.support.client import Client, ok, refused
from tests.support.commands import succeeds
from tests.support.databases import everything_in, sql

ME = "/v1/players/me"
BASIC = {"Authorization": "Basic cHJveHk6cGFzc3dvcmQ="}


def test_a_proxys_password_is_ignored_and_the_token_has_a_header_of_its_own(serve):
    server = serve()
    ann = server.sign_up()
    ok(server.http.get("/v1", headers=BASIC))
    refused(server.http.get(ME, headers=BASIC), 401, "unauthorized")
    assert ok(server.http.get(ME, headers=BASIC | {"Citrusy-Token": ann.token}))["id"] == ann.id
    refused(server.http.get("/v1", headers={"Citrusy-Token": "ctr_dead"}), 401, "unauthorized")


def test_signing_up_and_in_ignore_a_dead_token(serve):
    server = serve()
    ann, dead = server.sign_up(), Client(server.http, "ctr_dead")
    answer = ok(dead.post("/v1/tokens", {"recovery_code": ann.recovery_code}), 201)
    assert answer["player"]["id"] == ann.id
    ok(dead.post("/v1/players"), 201)
    refused(dead.post("/v1/players", {"colour": 1}), 422, "invalid_request")


def test_a_hosts_route_gets_the_current_player(serve):
    def extend(app):
        @app.get("/hello")
        def hello(player: CurrentPlayer):
            return [player.id, player.name]

    server = serve(extend=extend)
    ann = server.sign_up("Ann")
    assert ok(ann.get("/hello")) == [ann.id, "Ann"]
    refused(server.nobody.get("/hello"), 401, "unauthorized")
    server.ban(ann)
    refused(ann.get("/hello"), 403, "banned")


def test_a_player_can_ask_whether_a_code_is_still_theirs(serve):
    server = serve()
    ann, bob = server.sign_up(), server.sign_up()

    def is_valid(code):
        return ok(ann.post(f"{ME}/recovery-code/check", {"recovery_code": code}))["valid"]

    assert (is_valid(ann.recovery_code), is_valid(bob.recovery_code)) == (True, False)
    new = ok(ann.post(f"{ME}/recovery-code"))["recovery_code"]
    assert (is_valid(ann.recovery_code), is_valid(new)) == (False, True)


def test_a_body_that_comes_after_the_revocation_is_refused(server):
    ann = server.sign_up()
    body = json.dumps({"revoke_other_tokens": True})
    head = f"POST {ME}/recovery-code HTTP/1.1\r\nHost: test\r\nContent-Length: {len(body)}\r\n"
    with connect(server.port) as thief:
        thief.sendall(f"{head}Authorization: Bearer {ann.token}\r\n\r\n".encode())
        code = succeeds(server, "players", "recovery-code", ann.id, "--revoke-tokens").split()[-1]
        thief.sendall(body.encode())
        assert status_of(thief) == 401
    ok(server.nobody.post("/v1/tokens", {"recovery_code": code}), 201)


@pytest.mark.parametrize(
    ("loss", "status"),
    [
        ("UPDATE tokens SET hash = (SELECT key_hash FROM staff) WHERE player_id = '{}'", 401),
        ("UPDATE players SET banned_at = 1 WHERE id = '{}'", 403),
    ],
    ids=["revoked", "banned"],
)
def test_no_write_commits_for_a_token_that_was_lost_after_it_was_looked_up(
    server, monkeypatch, loss, status
):
    ann, bob = server.sign_up(), server.sign_up()
    server.staff()
    league, other_league, free = ann.found_league(bob), bob.found_league(), ann.start("free")
    game, last = server.nearly_finish(ann)
    writes = [
        ("POST", f"/v1/games/{free['id']}/moves", ann.choose(free)),
        ("POST", f"/v1/games/{game['id']}/moves", last),
        ("POST", "/v1/games", None),
        ("POST", "/v1/challenges", None),
        ("POST", "/v1/leagues", {"name": "Another"}),
        ("POST", "/v1/leagues/join", {"invite_code": other_league["invite_code"]}),
        ("PATCH", f"/v1/leagues/{league['id']}", {"name": "Renamed"}),
        ("POST", f"/v1/leagues/{league['id']}/invite-code", None),
        ("DELETE", f"/v1/leagues/{league['id']}/members/{bob.id}", None),
        ("DELETE", f"/v1/leagues/{league['id']}", None),
        ("PATCH", ME, {"name": "Renamed"}),
        ("POST", f"{ME}/recovery-code", {"revoke_other_tokens": True}),
        ("PUT", f"{ME}/blocks/{bob.id}", None),
        ("POST", f"/v1/players/{bob.id}/reports", {"reason": "name"}),
        *[("DELETE", ME, None)] * (status == 401),
    ]
    identify, looked_up = callers.identify, []

    async def identify_as_before_the_loss(*request):
        looked_up[:] = looked_up or [await identify(*request)]
        return copy(looked_up[0])

    async def find_with_caller(context, address, token, game_id):
        return await callers.identify(context, address, token), await games.find(context, game_id)

    monkeypatch.setattr(callers, "identify", identify_as_before_the_loss)
    monkeypatch.setattr(games, "find_with_caller", find_with_caller)
    ok(ann.get("/v1"))
    sql(server.database_url, loss.format(ann.id))
    before = everything_in(server.database_url)
    assert [ann.request(*write).status_code for write in writes] == [status] * len(writes)
    assert everything_in(server.database_url) == before
