"""`Idempotency-Key`: a call takes effect once, and a retry gets the first answer."""

import signal
from contextlib import suppress
from functools import partial
from uuid import UUID, uuid4

import httpx
import pytest

from tests.support.client import Client, invalid, ok, refused
from tests.support.databases import everything_in, sql
from tests.support.system import at_once, eventually

ME = "/v1/players/me"
GROVE = {"name": "The Grove"}


def post(client, path, body, key, **params):
    return client.request("POST", path, body, {"Idempotency-Key": key}, **params)


def was_replayed(answer):
    return answer.headers.get("Idempotent-Replayed") == "true"


def test_every_call_that_creates_something_gives_its_first_answer_again(server, serve_here):
    other, admin = serve_here(clock=server.clock), server.staff()
    ann, bob, cy = (server.sign_up() for _ in range(3))
    league = ann.found_league()
    calls = [
        (server.nobody, "/v1/players", {"name": "Dora"}),
        (server.nobody, "/v1/tokens", {"recovery_code": ann.recovery_code}),
        (server.nobody, "/v1/games", None),
        (ann, "/v1/games", {"mode": "daily"}),
        (ann, "/v1/challenges", None),
        (ann, "/v1/leagues", GROVE),
        (ann, f"/v1/leagues/{league['id']}/invite-code", None),
        (ann, f"/v1/leagues/{league['id']}/reports", {"reason": "name"}),
        (ann, f"/v1/players/{bob.id}/reports", {"reason": "name"}),
        (ann, f"{ME}/recovery-code", {"revoke_other_tokens": True}),
        (admin, f"/v1/admin/players/{cy.id}/recovery-code", None),
    ]
    for client, path, body in calls:
        first = post(client, path, body, key := str(uuid4()))
        assert first.is_success, first.text
        before = everything_in(server.database_url)
        again = post(client.on(other), path, body, f'"{key}"')
        assert (again.status_code, again.content) == (first.status_code, first.content), path
        assert again.headers.get("Location") == first.headers.get("Location")
        assert (was_replayed(first), was_replayed(again)) == (False, True)
        assert everything_in(server.database_url) == before

    drawn = [post(ann, "/v1/games", None, "k" * 20, format="text") for _ in range(2)]
    assert drawn[0].text == drawn[1].text
    assert drawn[1].headers["Content-Type"].startswith("text/plain")


def test_a_key_is_for_one_request_of_one_player_for_one_day(server):
    ann, bob, key = server.sign_up(), server.sign_up(), str(uuid4())
    invalid(post(ann, "/v1/leagues", {"name": "x" * 99}, key), "name")
    first = ok(post(ann, "/v1/leagues", GROVE, key), 201)
    for path, body in [("/v1/leagues", {"name": "Another"}), ("/v1/challenges", None)]:
        refused(post(ann, path, body, key), 422, "idempotency_key_reused")
    assert ok(post(bob, "/v1/leagues", GROVE, key), 201)["owner_id"] == bob.id

    server.clock.advance(hours=23)
    assert ok(post(ann, "/v1/leagues", GROVE, key), 201) == first
    server.clock.advance(hours=2)
    assert ok(post(ann, "/v1/leagues", {"name": "Another"}, key), 201)["id"] != first["id"]
    server.restart()  # a start sweeps
    eventually(lambda: len(sql(server.database_url, "SELECT 1 FROM stored_answers")) == 1)


def test_a_key_that_could_be_guessed_or_garbled_is_refused(serve):
    nobody = serve().nobody
    for key in ("x" * 19, "x" * 129, f'"{"x" * 19}"', "with a space in the middle"):
        invalid(post(nobody, "/v1/games", None, key), "Idempotency-Key")
    for key in ("abcdef".ljust(20, "a"), "abcdefgh" * 16, f'"{"stuvwxyz" * 16}"', ""):
        ok(post(nobody, "/v1/games", None, key), 201)


def test_strangers_cannot_meet_in_a_key_that_is_not_random(serve):
    server = serve()
    ann, signed_out = server.sign_up(), Client(server.http, "ctr_" + "0" * 40)
    for key in (str(UUID(int=0)), str(UUID(int=1)), f'"{"abcde" * 4}"'):
        for client, path, body in [
            (server.nobody, "/v1/players", None),
            (signed_out, "/v1/players", None),
            (server.nobody, "/v1/tokens", {"recovery_code": ann.recovery_code}),
            (server.nobody, "/v1/games", None),
        ]:
            assert "random" in invalid(post(client, path, body, key), "Idempotency-Key")["message"]
        ok(post(ann, "/v1/games", None, key), 201)


def test_the_database_holds_no_secret_and_an_erasure_takes_the_answers_along(server):
    key = str(uuid4())
    ann = Client(server.http, **ok(post(server.nobody, "/v1/players", None, key), 201))
    code = ok(post(ann, f"{ME}/recovery-code", None, key))["recovery_code"]
    token = ok(post(server.nobody, "/v1/tokens", {"recovery_code": code}, key[::-1]), 201)["token"]
    stored = everything_in(server.database_url)
    assert [s for s in (key, ann.token, ann.recovery_code, code, token) if s in stored] == []
    assert len(sql(server.database_url, "SELECT 1 FROM stored_answers")) == 3
    ann.erase()
    assert sql(server.database_url, "SELECT 1 FROM stored_answers") == []


def test_twins_on_two_servers_do_and_count_one_thing(serve_here):
    servers = [serve_here(rate_limits="sign_ups=2") for _ in range(2)]
    key = str(uuid4())
    twins = [partial(post, each.nobody, "/v1/players", {"name": "Ann"}, key) for each in servers]
    answers = at_once(twins * 3)
    assert len({ok(answer, 201)["token"] for answer in answers}) == 1
    assert sum(map(was_replayed, answers)) == 5
    servers[0].sign_up()
    refused(servers[0].nobody.post("/v1/players"), 429, "rate_limited")


@pytest.mark.slow
def test_retries_across_a_kill_make_each_player_once(serve_process, database_url):
    server = serve_process(database_url=database_url)
    keys, first_answers = [str(uuid4()) for _ in range(120)], {}

    def sign_up(key):
        return ok(post(server.nobody, "/v1/players", {"name": key[:18]}, key), 201)

    def sign_up_until_killed(some_keys):
        with suppress(httpx.TransportError):
            for key in some_keys:
                first_answers[key] = sign_up(key)

    def kill():
        eventually(lambda: len(first_answers) > 20)
        server.stop(signal.SIGKILL)

    at_once([kill, *(partial(sign_up_until_killed, keys[n::8]) for n in range(8))])
    server.start()
    answers = {key: sign_up(key) for key in keys}
    assert {key: answers[key] for key in first_answers} == first_answers
    assert len(sql(database_url, "SELECT id FROM players")) == len(keys)
