"""Passkeys, with an authenticator in software. The browser's tests use Chromium's."""

from random import Random

from webauthn.helpers import base64url_to_bytes, bytes_to_base64url

from tests.features.identities.steps import (
    IDENTITIES,
    identities,
    not_accepted,
    on_one_database,
    signed_in,
    unlink_all,
)
from tests.support.authenticator import SITE, Passkey
from tests.support.client import ok, refused
from tests.support.databases import everything_in

CREATION_OPTIONS, REQUEST_OPTIONS = "/v1/players/me/passkey-options", "/v1/tokens/passkey-options"


def with_passkey(server):
    player, passkey = server.sign_up(), Passkey()
    ok(passkey.link(player), 201)
    return player, passkey


def test_a_passkey_signs_in_until_it_is_unlinked(server):
    ann, passkey = with_passkey(server)
    back = signed_in(server, passkey.sign_in(server))
    assert (back.id, back.name, back.created) == (ann.id, ann.name, False)
    [identity] = identities(back)
    assert identity["kind"] == "passkey"
    assert identity["last_used_at"]

    options = ok(ann.post(CREATION_OPTIONS))
    assert options["rp"] == {"id": "play.example.org", "name": "Citrusy"}
    assert options["authenticatorSelection"]["residentKey"] == "required"
    assert [each["id"] for each in options["excludeCredentials"]] == [
        bytes_to_base64url(passkey.id)
    ]
    refused(passkey.link(server.sign_up()), 409, "identity_taken")
    unlink_all(ann)
    not_accepted(passkey.sign_in(server), "No player has this passkey")


def test_a_challenge_works_once_on_any_server_and_asking_stores_nothing(server, closed):
    _, passkey = with_passkey(server)
    before = everything_in(server.database_url)
    answer, late = passkey.answer(server), passkey.answer(server)
    assert everything_in(server.database_url) == before
    ok(closed.nobody.post("/v1/tokens", answer), 201)
    not_accepted(server.nobody.post("/v1/tokens", answer), "already used")
    server.clock.advance(minutes=10)
    not_accepted(server.nobody.post("/v1/tokens", late), "expired")


def test_linking_again_is_harmless_but_needs_a_new_challenge_after_unlinking(server):
    ann = server.sign_up()
    options = ok(ann.post(CREATION_OPTIONS))
    body = {"passkey": Passkey().create(options)}
    not_accepted(server.sign_up().post(IDENTITIES, body), "not issued")
    assert ok(ann.post(IDENTITIES, body), 201) == ok(ann.post(IDENTITIES, body))
    not_accepted(ann.post(IDENTITIES, {"passkey": Passkey().create(options)}), "already used")
    unlink_all(ann)
    not_accepted(ann.post(IDENTITIES, body), "already used")


@on_one_database
def test_a_bad_passkey_is_refused_with_its_cause_and_changes_nothing(server):
    ann, passkey = with_passkey(server)
    passkey.count = 5
    ok(passkey.sign_in(server), 201)
    before = everything_in(server.database_url)
    not_accepted(passkey.sign_in(server), "sign count")
    passkey.count = 6
    for lies, cause in [
        ({"origin": "https://play.example.org:8443"}, "origin"),
        ({"origin": "http://localhost"}, "origin"),
        ({"origin": "\ud800"}, "origin"),
        ({"site": "example.org"}, "RP ID"),
    ]:
        not_accepted(passkey.sign_in(server, **lies), cause)
        not_accepted(Passkey().link(ann, **lies), cause)
    for challenge in ("", "AAAA", ok(ann.post(CREATION_OPTIONS))["challenge"]):
        answer = passkey.get({"challenge": challenge, "rpId": "play.example.org"})
        not_accepted(server.nobody.post("/v1/tokens", {"passkey": answer}), "not issued")
    passkey.key = Passkey().key
    not_accepted(passkey.sign_in(server), "signature")
    passkey.user_handle = "AAAA"
    not_accepted(passkey.sign_in(server), "another player")
    not_accepted(server.nobody.post("/v1/tokens", {"passkey": {}}), "missing")
    not_accepted(ann.post(IDENTITIES, passkey.answer(server)), "attestationObject")
    assert everything_in(server.database_url) == before


@on_one_database
def test_a_passkey_that_was_cut_short_is_refused(server):
    ann, passkey = with_passkey(server)
    random = Random(1)
    for path, sound in [
        (IDENTITIES, Passkey().create(ok(ann.post(CREATION_OPTIONS)))),
        ("/v1/tokens", passkey.answer(server)["passkey"]),
    ]:
        for field, text in sound["response"].items():
            whole = base64url_to_bytes(text)
            for length in random.sample(range(1, len(whole)), 4):
                response = sound["response"] | {field: bytes_to_base64url(whole[:length])}
                body = {"passkey": sound | {"response": response}}
                refused(ann.post(path, body), 422, "invalid_identity")


def test_without_a_public_url_passkeys_work_only_on_localhost(serve):
    server = serve()
    ann, passkey = server.sign_up(), Passkey(f"http://localhost:{server.port}")

    def site():
        return ok(server.nobody.get("/v1"))["sign_in"]["passkey_site"]

    for host in ("127.0.0.1", "localhost.example.org"):
        server.http.headers["Host"] = host
        assert site() is None
        assert "PUBLIC_URL" in refused(ann.post(CREATION_OPTIONS), 403, "forbidden")["detail"]
        refused(server.nobody.post(REQUEST_OPTIONS), 403, "forbidden")
        not_accepted(server.nobody.post("/v1/tokens", {"passkey": {}}), "PUBLIC_URL")

    server.http.headers["Host"] = f"localhost:{server.port}"
    assert site() == "localhost"
    ok(passkey.link(ann), 201)
    assert signed_in(server, passkey.sign_in(server)).id == ann.id
    not_accepted(passkey.sign_in(server, origin="http://localhost:1"), "origin")

    server.restart(public_url=f"{SITE}:443/citrusy/")
    assert site() == "play.example.org"
    not_accepted(passkey.sign_in(server), "origin")
    ok(Passkey().link(ann), 201)


@on_one_database
def test_only_a_passkey_that_counts_on_one_device_must_count_upwards(server):
    _, passkey = with_passkey(server)
    for passkey.count in (1, 2, 0):
        ok(passkey.sign_in(server), 201)
    passkey.count = 2
    not_accepted(passkey.sign_in(server), "sign count")

    synced = Passkey()
    synced.synced = True
    ok(synced.link(server.sign_up()), 201)
    for synced.count in (1, 2, 0, 1, 1):
        ok(synced.sign_in(server), 201)
