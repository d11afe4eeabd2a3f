"""The cache of a provider's keys, and providers in trouble."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from citrusy.features.identities import provider_keys
from tests.features.identities.steps import enter, not_accepted, send
from tests.support.client import ok, refused
from tests.support.issuer import DISCOVERY, KEYS, new_key
from tests.support.system import eventually


@pytest.fixture
def backend():
    return "sqlite"


def unavailable(response):
    refused(response, 503, "unavailable")
    assert int(response.headers["retry-after"]) > 0


def test_keys_are_kept_and_a_rotation_is_picked_up(server, issuer):
    assert issuer.requests == []
    old = issuer.token()
    for _ in range(3):
        enter(server, old)
    assert issuer.requests == [DISCOVERY, KEYS]
    issuer.keys = [new_key()]
    assert not enter(server, issuer.token()).created
    not_accepted(send(server, old), "signature")


def test_a_withdrawn_key_stops_working_after_an_hour(server, issuer):
    enter(server, old := issuer.token())
    issuer.keys = [new_key()]
    server.clock.advance(hours=1)
    eventually(lambda: send(server, old).status_code == 422)


def test_a_flood_of_unknown_keys_causes_few_fetches(server, issuer):
    frozen = server.clock.now()
    for _ in range(25):
        server.clock.set(frozen)
        not_accepted(send(server, issuer.token(key=new_key())), "signature")
    assert issuer.requests == [DISCOVERY, *[KEYS] * provider_keys.FETCHES_AT_ONCE]
    enter(server, issuer.token())
    issuer.keys = [new_key()]
    server.clock.advance(seconds=11)
    enter(server, issuer.token())


def test_nonsense_gives_503_and_the_provider_may_recover(server, issuer, caplog):
    keys = {"keys": [issuer.keys[0].as_dict(private=False)]}
    for path, answer, cause in [
        (DISCOVERY, (500, {}, b""), "status 500"),
        (DISCOVERY, (200, {}, b"<html>"), "not the JSON"),
        (DISCOVERY, (200, {}, b"[" * 100_000), "not the JSON"),
        (DISCOVERY, (200, {}, {"issuer": issuer.url}), "not the JSON"),
        (DISCOVERY, (200, {}, {"issuer": "other", "jwks_uri": issuer.url}), "another issuer"),
        (DISCOVERY, (200, {}, {"issuer": issuer.url, "jwks_uri": "keys"}), "not https"),
        (DISCOVERY, (302, {"Location": f"{issuer.url}/elsewhere"}, b""), "redirects"),
        (KEYS, (200, {}, {"keys": [{"kty": "oct", "k": "AAAA"}, {"kty": "RSA"}]}), "no public key"),
        (KEYS, (200, {}, keys | {"padding": "x" * provider_keys.MAX_DOCUMENT_BYTES}), "longer"),
        (
            KEYS,
            (200, {"Content-Encoding": "gzip"}, gzip.compress(json.dumps(keys).encode())),
            "JSON",
        ),
        (KEYS, (200, {"Content-Length": "9999"}, keys), "RemoteProtocolError"),
    ]:
        issuer.answers = {path: answer}
        server.clock.advance(seconds=11)
        unavailable(send(server, issuer.token()))
        assert cause in caplog.messages[-1] or cause in caplog.messages[-2]
    assert "/elsewhere" not in issuer.requests
    issuer.answers = {KEYS: (200, {}, {"keys": [{"kty": "EC", "crv": "new"}, *keys["keys"]]})}
    server.clock.advance(seconds=11)
    assert enter(server, issuer.token()).created


def test_kept_keys_work_while_the_provider_is_down(server, issuer):
    enter(server, issuer.token())
    issuer.stop()
    server.clock.advance(days=2)
    assert enter(server, issuer.token("ben")).created
    unavailable(send(server, issuer.token(key=new_key())))
    forged = issuer.token(key=new_key(), header={"kid": issuer.keys[0].kid})
    not_accepted(send(server, forged), "signature")


def test_a_hanging_provider_holds_up_only_those_who_need_it(server, issuer, monkeypatch):
    enter(server, issuer.token())
    issuer.awake.clear()
    issuer.keys.append(rotated := new_key())
    monkeypatch.setattr(provider_keys, "FETCH_SECONDS", 60)
    with ThreadPoolExecutor(4) as threads:
        waiting = [threads.submit(send, server, issuer.token(key=rotated)) for _ in range(4)]
        eventually(lambda: len(issuer.requests) == 3)
        enter(server, issuer.token())
        server.sign_up().start()
        assert not any(each.done() for each in waiting)
        issuer.awake.set()
        for each in waiting:
            ok(each.result(), 201)
    assert issuer.requests == [DISCOVERY, KEYS, KEYS]

    issuer.awake.clear()
    monkeypatch.setattr(provider_keys, "FETCH_SECONDS", 0.05)
    unavailable(send(server, issuer.token(key=new_key())))
