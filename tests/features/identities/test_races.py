"""Races over identities on PostgreSQL, forced into each order."""

import pytest

from tests.features.identities.steps import (
    enter,
    has_played,
    identities,
    link,
    not_accepted,
    send,
    signed_in,
    start,
    unlink_all,
)
from tests.features.test_races import both_orders, race
from tests.support.authenticator import Passkey
from tests.support.client import ok, refused
from tests.support.databases import sql

pytestmark = pytest.mark.slow


@pytest.fixture
def backend():
    return "postgresql"


def before_writing(table):
    return f"LOCK TABLE {table} IN SHARE MODE"


def test_first_sign_ins_make_one_player(server, issuer):
    backend, guest = server.staff("backend"), server.sign_up()

    def external(id_, **fields):
        return lambda: backend.post("/v1/admin/tokens", {"external_id": id_, **fields})

    for jobs in [
        [lambda: send(server, issuer.token())] * 3,
        [external("ann", name="Ann")] * 3,
    ]:
        answers = [ok(each, 201) for each in race(server, before_writing("identities"), *jobs)]
        assert sorted(answer["created"] for answer in answers) == [False, False, True]
        assert len({answer["player"]["id"] for answer in answers}) == 1
    assert sql(server.database_url, "SELECT count(*) FROM players") == [(3,)]

    jobs = [external("ben", player_token=each.token) for each in (guest, server.sign_up())]
    answers = race(server, before_writing("identities"), *jobs)
    assert len({ok(each, 201)["player"]["id"] for each in answers}) == 1


def test_a_challenge_against_itself(server):
    ok((passkey := Passkey()).link(server.sign_up()), 201)
    answer = passkey.answer(server)
    jobs = [lambda: server.nobody.post("/v1/tokens", answer)] * 2
    first, second = race(server, before_writing("tokens"), *jobs)
    ok(first, 201)
    not_accepted(second, "already used")


@both_orders
def test_a_thief_against_taking_the_account_back(server, issuer, order):
    owner, passkey = server.sign_up(), Passkey()
    code = {"recovery_code": owner.recovery_code}
    thief = signed_in(server, server.nobody.post("/v1/tokens", code))
    ok(passkey.link(thief), 201)
    answer = passkey.answer(server)
    *_, taken_back = race(
        server,
        before_writing("identities"),
        lambda: link(thief, issuer.token("thief")),
        lambda: server.nobody.post("/v1/tokens", answer),
        lambda: owner.post("/v1/players/me/recovery-code", {"revoke_other_tokens": True}),
        order=order,
    )
    ok(taken_back)
    assert identities(owner) == []
    assert sql(server.database_url, "SELECT count(*) FROM tokens") == [(1,)]


@both_orders
def test_a_start_against_a_link(server, issuer, order):
    guest = server.sign_up()
    guest.day()
    jobs = [lambda: start(guest), lambda: link(guest, issuer.token())]
    for response in race(server, before_writing("games, identities"), *jobs, order=order):
        ok(response, 201)
    guest.erase()
    has_played(enter(server, issuer.token()))


def test_two_players_of_one_identity_start_one_game(closed, issuer):
    unlink_all(scout := enter(closed, issuer.token()))
    main = enter(closed, issuer.token())
    main.day()
    first, second = race(closed, before_writing("games"), lambda: start(scout), lambda: start(main))
    ok(first, 201)
    refused(second, 409, "already_played")


def test_a_sign_in_against_the_erasure_of_a_banned_player(server, issuer):
    server.ban(cheat := enter(server, issuer.token()))
    _, late = race(
        server, before_writing("bars"), cheat.erase, lambda: send(server, issuer.token())
    )
    refused(late, 403, "banned")
