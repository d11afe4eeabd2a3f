"""Closed sign-up, and one try for one identity."""

from tests.features.identities.steps import enter, has_played, link, send, start, unlink_all
from tests.support.client import ok, refused
from tests.support.databases import sql
from tests.support.system import eventually


def test_closing_sign_up_keeps_out_only_new_guests(server, closed, issuer):
    guest = server.sign_up()
    refused(closed.nobody.post("/v1/players"), 403, "sign_up_closed")
    assert [ok(each.nobody.get("/v1"))["sign_in"] for each in (server, closed)] == [
        {"guests": guests, "passkey_site": "play.example.org", "providers": [issuer.url]}
        for guests in (True, False)
    ]
    ok(closed.nobody.post("/v1/tokens", {"recovery_code": guest.recovery_code}), 201)
    guest.on(closed).start()
    enter(closed, issuer.token()).start()


def test_closed_sign_up_takes_no_new_anonymous_user_and_keeps_the_old(server, closed, issuer):
    anonymous = {"firebase": {"sign_in_provider": "anonymous", "identities": {}}}
    old = enter(server, issuer.token("old", **anonymous))
    assert enter(closed, issuer.token("old", **anonymous)).id == old.id
    for claims in (anonymous, {"is_anonymous": True}):
        refused(send(closed, issuer.token("new", **claims)), 403, "sign_up_closed")
    assert enter(closed, issuer.token("new", firebase={"sign_in_provider": "apple.com"})).created


def test_erasing_gives_no_second_game_in_any_open_contest(server, issuer):
    challenge = {"mode": "challenge", "challenge_id": server.sign_up().challenge()["id"]}
    first = enter(server, issuer.token())
    assert first.start()["id"] == ok(start(first))["id"]
    first.start(**challenge)
    first.erase()

    second = enter(server, issuer.token())
    assert second.created
    has_played(second)
    has_played(second, **challenge)
    second.start("free")
    server.end_day()
    second.start()
    has_played(second, **challenge)


def test_an_identity_that_was_linked_after_the_start_has_had_its_try(server, issuer):
    guest = server.sign_up()
    guest.start()
    ok(link(guest, issuer.token()), 201)
    unlink_all(guest)
    ok(start(guest))

    next_owner = server.sign_up()
    ok(link(next_owner, issuer.token("ben")), 201)
    ok(link(next_owner, issuer.token()), 201)
    has_played(next_owner)
    unlink_all(next_owner)
    has_played(next_owner)
    enter(server, issuer.token("ben")).start()


def test_an_identity_that_left_before_the_start_keeps_its_try(server, issuer):
    first = enter(server, issuer.token())
    unlink_all(first)
    first.start()
    enter(server, issuer.token()).start()


def test_with_sign_up_closed_all_players_of_one_identity_share_its_try(closed, issuer):
    scout = enter(closed, issuer.token())
    unlink_all(scout)
    main = enter(closed, issuer.token())
    unlink_all(main)
    scout.start()
    has_played(main)
    ok(link(main, issuer.token()), 201)
    unlink_all(main)
    closed.end_day()
    main.start()
    has_played(scout)


def test_with_sign_up_closed_unlinking_beforehand_does_not_dodge_a_ban(closed, issuer):
    cheat = enter(closed, issuer.token())
    unlink_all(cheat)
    closed.ban(cheat)
    refused(send(closed, issuer.token()), 403, "banned")
    cheat.erase()
    refused(send(closed, issuer.token()), 403, "banned")


def test_a_try_is_forgotten_once_its_contest_is_final(server, issuer):
    player = enter(server, issuer.token())
    player.start()
    player.start("challenge", challenge_id=(challenge_id := player.challenge()["id"]))
    server.end_day()
    server.restart()
    eventually(
        lambda: sql(server.database_url, "SELECT contest_id FROM tries") == [(challenge_id,)]
    )
