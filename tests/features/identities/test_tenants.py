"""Firebase's tenants share an issuer, and each has users of its own."""

import json
from functools import partial
from hashlib import sha256

import pytest

from citrusy.features.identities import credentials
from tests.features.identities.steps import enter, has_played, link, send, unlink_all
from tests.support.client import ok, refused
from tests.support.databases import sql
from tests.support.system import at_once


def token(issuer, tenant, sub="ada"):
    firebase = {"sign_in_provider": "password"} | ({"tenant": tenant} if tenant else {})
    return issuer.token(sub, firebase=firebase)


def store_without_tenant(server, issuer, sub="ada"):
    """Gives the user the hash that release 1.1 stored."""
    new = credentials.of_provider(issuer.url, "", sub, is_anonymous=False).credential.hash
    old = sha256(json.dumps(["oidc", issuer.url, sub]).encode()).digest()
    blob = "x'{}'" if server.database_url.startswith("sqlite") else r"'\x{}'"
    change = f"SET hash = {blob.format(old.hex())} WHERE hash = {blob.format(new.hex())}"
    for table in ("identities", "former_identities", "tries", "bars"):
        sql(server.database_url, f"UPDATE {table} {change}")


def test_the_same_subject_in_another_tenant_is_another_user(server, issuer):
    tokens = [issuer.token(), token(issuer, "north"), token(issuer, "south")]
    first = [enter(server, each).id for each in tokens]
    assert len(set(first)) == 3
    assert [enter(server, each).id for each in tokens] == first
    assert enter(server, token(issuer, None)).id == first[0]


@pytest.mark.parametrize(("first", "second"), [("north", None), (None, "north")])
def test_a_user_without_a_tenant_is_bound_to_the_first_that_comes(server, issuer, first, second):
    ada = enter(server, issuer.token())
    store_without_tenant(server, issuer)
    assert enter(server, token(issuer, first)).id == ada.id
    assert enter(server, token(issuer, second)).created
    assert enter(server, token(issuer, first)).id == ada.id


def test_linking_binds_too(server, issuer):
    ada = enter(server, issuer.token())
    store_without_tenant(server, issuer)
    refused(link(server.sign_up(), token(issuer, "north")), 409, "identity_taken")
    ok(link(ada, token(issuer, "north")), 200)


def test_of_tenants_that_race_one_gets_the_account(server, issuer):
    ada = enter(server, issuer.token())
    store_without_tenant(server, issuer)
    tokens = [token(issuer, tenant) for tenant in ("north", "south")] * 3
    ids = [player.id for player in at_once([partial(enter, server, each) for each in tokens])]
    assert ids == ids[:2] * 3
    assert ids.count(ada.id) == 3


def test_tries_and_bans_without_a_tenant_still_hold(closed, issuer):
    subjects = ("played", "barred", "unlinked")
    played, barred, unlinked = (enter(closed, issuer.token(sub)) for sub in subjects)
    played.start()
    played.erase()
    closed.ban(barred)
    barred.erase()
    unlink_all(unlinked)
    closed.ban(unlinked)
    for sub in subjects:
        store_without_tenant(closed, issuer, sub)

    has_played(enter(closed, token(issuer, "north", "played")))
    for sub in ("barred", "unlinked"):
        refused(send(closed, token(issuer, "north", sub)), 403, "banned")
