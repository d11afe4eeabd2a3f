"""A real nginx cache in front of the boards, set up with the performance page's own snippet."""

from pathlib import Path

import httpx
import pytest

from tests.support.client import ok, refused
from tests.support.nginx import nginx
from tests.support.system import eventually

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[2] / "docs" / "operations.md"
TODAY = "/v1/leaderboards/today"


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def proxy(server, folder):
    snippet = PAGE.read_text(encoding="utf-8").split("```nginx\n")[2].split("```")[0]
    zone, in_the_location = snippet.replace("/var/cache/nginx/", "").split("\n\n")
    location = f"location / {{ proxy_pass {server.url};\n{in_the_location}\n}}"
    with (
        nginx(folder, location, zone) as origin,
        httpx.Client(base_url=origin, timeout=60, verify=False) as http,
    ):
        yield http


def is_kept(proxy, headers):
    """An answer from the cache repeats the request id of the one that was kept."""
    first, second = (proxy.get(TODAY, headers=headers).headers["X-Request-Id"] for _ in range(2))
    return first == second


@pytest.mark.parametrize("origin", [{}, {"Origin": "https://game.example"}], ids=["app", "page"])
def test_the_public_page_is_kept_briefly_and_nothing_with_a_token_ever(server, proxy, origin):
    [ann] = server.finishers(20)
    for name, form in (("Authorization", "Bearer {}"), ("Citrusy-Token", "{}")):
        eventually(lambda: is_kept(proxy, origin))
        signed_in = origin | {name: form.format(ann.token)}
        assert ok(proxy.get(TODAY, headers=signed_in))["me"]["player"]["id"] == ann.id
        assert not is_kept(proxy, signed_in)
        refused(proxy.get(TODAY, headers=origin | {name: form.format("ctr_")}), 401, "unauthorized")
        assert ok(proxy.get(TODAY, headers=origin))["me"] is None
    server.finishers(30)
    eventually(lambda: ok(proxy.get(TODAY, headers=origin))["players"] == 2)
