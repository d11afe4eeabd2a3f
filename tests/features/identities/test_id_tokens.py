"""Which ID tokens are accepted."""

import asyncio
import json
from base64 import urlsafe_b64encode
from datetime import UTC, datetime
from hashlib import sha256

import httpx
import pytest
from joserfc import jwk

from citrusy.clock import to_instant
from citrusy.features.identities.id_tokens import IdTokens
from citrusy.features.identities.provider_keys import ProviderKeys
from tests.features.identities.steps import (
    enter,
    identities,
    link,
    not_accepted,
    on_one_database,
    send,
)
from tests.support.client import invalid, ok
from tests.support.databases import everything_in
from tests.support.issuer import AUDIENCE, NOON, new_key
from tests.support.servers import FIRST_NOON, SettableClock

LOGOUT = "http://schemas.openid.net/event/backchannel-logout"


def unsigned(header, claims):
    parts = [urlsafe_b64encode(json.dumps(each).encode()).rstrip(b"=") for each in (header, claims)]
    return b".".join([*parts, b""]).decode()


def test_the_first_sign_in_makes_a_player_and_stores_no_claim(server, issuer):
    first = enter(server, issuer.token("ada@example.org", email="lovelace@example.org"))
    again = enter(server, f" {issuer.token('ada@example.org')}\n")
    enter(server, issuer.token("ada@example.org"), recovery_code="", nonce="", passkey=None)
    other = enter(server, issuer.token("Ada@example.org"))
    assert (first.created, again.created, other.created) == (True, False, True)
    assert first.id == again.id == ok(again.get("/v1/players/me"))["id"] != other.id
    [identity] = identities(first)
    assert (identity["kind"], identity["issuer"]) == ("oidc", issuer.url)
    assert identity["last_used_at"] > identity["created_at"]
    assert "example.org" not in everything_in(server.database_url)


@on_one_database
def test_a_bad_token_is_refused_with_its_cause_and_changes_nothing(server, issuer):
    guest = server.sign_up()
    kid, stranger = issuer.keys[0].kid, new_key()
    claims = {"iss": issuer.url, "sub": "ada", "aud": AUDIENCE, "exp": NOON + 600}
    public_key_as_secret = jwk.OctKey.import_key(json.dumps(issuer.keys[0].as_dict(private=False)))
    pointing_away = {"jku": f"{issuer.url}/elsewhere", "jwk": stranger.as_dict(private=False)}
    before = everything_in(server.database_url)
    for token, cause in [
        (unsigned({"alg": "none"}, claims), "unsigned"),
        (unsigned({"alg": "ES256", "kid": kid}, claims), "signature"),
        (unsigned({"alg": "RS256", "kid": kid}, claims), "signature"),
        (issuer.token(key=stranger), "signature"),
        (issuer.token(key=stranger, header={"kid": kid}), "signature"),
        (issuer.token(key=stranger, header=pointing_away), "signature"),
        (issuer.token(key=public_key_as_secret, header={"alg": "HS256", "kid": kid}), "algorithm"),
        (issuer.token(exp=NOON - 1), "expired"),
        (issuer.token(exp=None), "expiry"),
        (issuer.token(exp=float("inf")), "expiry"),
        (issuer.token(exp="never"), "expiry"),
        (issuer.token(nbf=NOON + 3600), "not valid yet"),
        (issuer.token(iat=NOON + 3600), "not valid yet"),
        (issuer.token(iss=f"{issuer.url}/other"), "issuer"),
        (issuer.token(iss=f"{issuer.url}/"), "issuer"),
        (issuer.token(aud="another.app"), "audience"),
        (issuer.token(aud=[]), "audience"),
        (issuer.token(aud=None), "audience"),
        *[
            (issuer.token(header={"typ": typ}), "not an ID token")
            for typ in ("at+jwt", "application/AT+JWT", "logout+jwt", "secevent+jwt")
        ],
        (issuer.token(events={LOGOUT: {}}), "not an ID token"),
        (issuer.token(typ="Bearer"), "not an ID token"),
        (issuer.token(token_use="access"), "not an ID token"),
        (unsigned({"alg": "ES256", "typ": 7}, claims), "JWT"),
        (unsigned({"alg": "ES256", "typ": None}, claims), "JWT"),
        (issuer.token(firebase={"tenant": 7}), "firebase"),
        (issuer.token(sub=""), "subject"),
        (issuer.token(sub=7), "subject"),
        (unsigned({"alg": "ES256"}, [claims]), "JSON object"),
        *[(unsigned(header, claims), "JWT") for header in (["alg"], {"alg": []}, 7, {})],
        (unsigned({"alg": "ES256", "crit": [{}]}, claims), "JWT"),
        *[(text, "JWT") for text in ("lemon", "a.b.c", "é.é.é")],
    ]:
        not_accepted(send(server, token), cause)
        not_accepted(link(guest, token), cause)
    assert everything_in(server.database_url) == before
    assert "/elsewhere" not in issuer.requests


@on_one_database
def test_a_nonce_may_stand_in_the_token_as_it_is_or_hashed(server, issuer):
    enter(server, issuer.token(nonce="n-1"), nonce="n-1")
    enter(server, issuer.token(nonce=sha256(b"n-1").hexdigest()), nonce="n-1")
    enter(server, issuer.token(nonce="n-1"))
    not_accepted(send(server, issuer.token(nonce="n-2"), nonce="n-1"), "nonce")
    not_accepted(send(server, issuer.token(), nonce="n-1"), "nonce")


def test_several_audiences_and_algorithms_lead_to_one_player(serve, issuer):
    server = serve(identity_providers=f"{issuer.url}=ios, {issuer.url}=web")
    rsa = jwk.RSAKey.generate_key(2048, auto_kid=True)
    issuer.keys.append(rsa)
    tokens = [
        issuer.token(aud="ios", iat=NOON + 60),
        issuer.token(aud=["other", "web"], azp="android"),
        issuer.token(aud="web", header={"typ": "JWT"}, typ="ID", token_use="id"),
        issuer.token(aud="web", header={"typ": "application/jwt"}, events={"xmas": True}),
        issuer.token(aud="web", key=rsa, header={"alg": "RS256", "vendor": "extra"}),
        issuer.token(aud="web", key=rsa, header={"alg": "RS256", "kid": None}),
    ]
    assert len({enter(server, token).id for token in tokens}) == 1
    assert ok(server.nobody.get("/v1"))["sign_in"]["providers"] == [issuer.url]


@pytest.mark.parametrize(
    "spellings",
    [
        ("https://accounts.google.com", "accounts.google.com"),
        ("https://appleid.apple.com", "https://account.apple.com"),
    ],
)
def test_both_names_of_a_provider_are_one_issuer(issuer, spellings, monkeypatch):
    async def local_keys(_):
        return issuer.keys

    monkeypatch.setattr(ProviderKeys, "kept", local_keys)
    monkeypatch.setattr(ProviderKeys, "fetched_again", local_keys)
    found = set()
    for configured in spellings:
        tokens = IdTokens([f"{configured}={AUDIENCE}"], lambda: to_instant(FIRST_NOON))
        found |= {asyncio.run(tokens.check(issuer.token(iss=each), None)) for each in spellings}
    assert [user.credential.issuer for user in found] == [spellings[0]]


def test_exactly_one_proof_is_taken_and_no_provider_is_the_default(serve, issuer):
    server = serve()
    for body, field in [
        ({}, "recovery_code"),
        ({"recovery_code": ""}, "recovery_code"),
        ({"recovery_code": "a", "id_token": "b"}, "id_token"),
        ({"id_token": "b", "passkey": {}}, "passkey"),
        ({"recovery_code": "a", "nonce": "n"}, "nonce"),
    ]:
        invalid(server.nobody.post("/v1/tokens", body), field)
    invalid(server.sign_up().post("/v1/players/me/identities", {}), "id_token")
    not_accepted(send(server, issuer.token()), "CITRUSY_IDENTITY_PROVIDERS")
    assert issuer.requests == []


@pytest.mark.slow
def test_a_token_from_an_independent_provider(serve, monkeypatch):
    from oidc_provider_mock import run_server_in_thread

    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    with run_server_in_thread() as provider:
        url = f"http://localhost:{provider.server_port}"
        server = serve(identity_providers=f"{url}=app", clock=SettableClock(datetime.now(UTC)))
        with httpx.Client(base_url=url, trust_env=False) as http:
            client = {"client_id": "app", "redirect_uri": f"{url}/back"}
            query = client | {"response_type": "code", "scope": "openid", "nonce": "n-1"}
            consent = http.post("/oauth2/authorize", params=query, data={"sub": "ada"})
            code = httpx.URL(consent.headers["location"]).params["code"]
            grant = {"grant_type": "authorization_code", "code": code, "client_secret": "any"}
            token = ok(http.post("/oauth2/token", data=client | grant))["id_token"]
        not_accepted(send(server, token, nonce="n-2"), "nonce")
        assert enter(server, token, nonce="n-1").id == enter(server, token).id
        server.clock.advance(hours=2)
        not_accepted(send(server, token), "expired")
