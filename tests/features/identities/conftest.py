import pytest

from citrusy.features.identities import provider_keys
from tests.support.authenticator import SITE
from tests.support.issuer import Issuer


@pytest.fixture
def issuer(monkeypatch):
    monkeypatch.setattr(provider_keys, "FETCH_SECONDS", 30)  # for a busy machine
    issuer = Issuer()
    yield issuer
    issuer.stop()


@pytest.fixture
def server(serve_here, issuer):
    return serve_here(identity_providers=issuer.setting, public_url=SITE)


@pytest.fixture
def closed(serve_here, issuer):
    """On the same database as `server`, with sign-up closed."""
    return serve_here(identity_providers=issuer.setting, public_url=SITE, sign_up="closed")
