"""Behind a real nginx, under a sub-path, set up with the operations page's own snippet."""

import re
from itertools import islice
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.routine import close_until_replaced, wait_for_worker
from tests.compatibility.old_code import unpack
from tests.operations.helpers import example, finish
from tests.support.built import static
from tests.support.client import Client, ok, refused
from tests.support.nginx import nginx

pytestmark = pytest.mark.slow

PREFIX = "/citrusy"


@pytest.fixture(params=["", "/"], ids=["prefix kept", "prefix stripped"])
def proxy(request, serve, folder):
    server = serve(root_path=PREFIX, trusted_proxies="127.0.0.1", rate_limits="on")
    upstream = "http://127.0.0.1:8000"
    assert f"proxy_pass {upstream};" in example("nginx")
    snippet = example("nginx").replace(upstream, server.url + request.param)
    not_the_proxy = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
    with (
        nginx(folder, snippet) as origin,
        httpx.Client(base_url=origin + PREFIX, timeout=60, transport=not_the_proxy) as http,
    ):
        yield SimpleNamespace(origin=origin, url=origin + PREFIX, http=http, nobody=Client(http))


def test_the_api_and_its_links(proxy):
    player = proxy.nobody.sign_up()
    for path, body in {"games": {}, "challenges": {}, "leagues": {"name": "Grove"}}.items():
        made = player.post(f"/v1/{path}", body)
        assert ok(player.get(proxy.origin + made.headers["location"]))["id"] == made.json()["id"]
    assert f"{PREFIX}/docs" in refused(player.get("/nothing"), 404, "not_found")["detail"]
    refused(proxy.http.post("/v1/games", content=b" " * 20_000), 413, "too_large")
    assert ok(player.get("/openapi.json"))["servers"] == [{"url": PREFIX}]
    ok(player.get("/readyz"))


def test_a_refusal_gets_through_while_the_body_is_still_being_sent(proxy):
    body = b" " * 1_000_000  # just under nginx's own limit
    for _ in range(20):
        refused(proxy.http.post("/v1/games", content=body), 413, "too_large")
        refused(proxy.http.post("/v1/leagues", content=body), 401, "unauthorized")


def test_all_that_the_pages_load_is_under_the_prefix(proxy):
    for path in ("", "/", "/c/any", "/docs"):
        page = proxy.http.get(proxy.url + path, follow_redirects=True)
        links = re.findall(r"""(?:href=|src=|url: )["']([^"'#]+)""", page.text)
        assert len(links) >= 3, path
        for link in links:
            assert link.startswith(f"{PREFIX}/")
            assert proxy.http.get(proxy.origin + link).status_code == 200, link


def test_events_are_not_held_back(proxy):
    player = proxy.nobody.sign_up("Clementine")
    with proxy.http.stream("GET", "/v1/leaderboards/today/events") as stream:
        events = (line for line in islice(stream.iter_lines(), 20) if line.startswith("data:"))
        assert "Clementine" not in next(events)
        finish(player, player.start())
        assert "Clementine" in next(events)


def test_a_client_cannot_choose_its_address(proxy):
    def guess(number):
        headers = {"X-Forwarded-For": f"198.51.100.{number}"}
        return proxy.nobody.request("POST", "/v1/tokens", {"recovery_code": "0" * 20}, headers)

    assert guess(0).status_code == 422
    assert [guess(number) for number in range(100)][-1].status_code == 429


def test_a_browser_plays_a_move_and_reads_the_docs(proxy, visit):
    visitor = visit(proxy)
    visitor.button("Play today’s deal").click()
    game = visitor.game()  # waits for the sign-up, without which `api` has no token
    visitor.play(visitor.api.choose(game))
    assert visitor.game()["turn"] == 2
    visitor.go("/docs")
    visitor.page.get_by_text("/v1/games/{id}/moves").first.wait_for()


CACHE_ZONE = "proxy_cache_path cache keys_zone=files:1m;"
KEEPS_SCRIPTS = r"""
location / { proxy_pass %(url)s; }
location ~ \.(js|css)$ {
    proxy_pass %(url)s;
    proxy_cache files;
    proxy_cache_valid 200 1y;
    proxy_ignore_headers Cache-Control;
    expires 1y;
}
"""


def test_an_upgrade_reaches_a_browser_whole_though_the_proxy_keeps_scripts(
    serve_process,
    databases,
    folder,
    visit,
    monkeypatch,
    tmp_path,
):
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(unpack("1.1.0", tmp_path)))
        server = serve_process(database_url=databases.new("sqlite"))
    with nginx(folder, KEEPS_SCRIPTS % {"url": server.url}, CACHE_ZONE) as origin:
        site = SimpleNamespace(url=origin, http=server.http)
        visitor = visit(site, "/admin", service_workers="allow")
        visitor.go("/")
        visitor.button("Play today’s deal").click()
        game = visitor.game()
        wait_for_worker(visitor)
        [old_copy] = visitor.page.evaluate("caches.keys()")

        visitor.page.goto("about:blank")
        server.restart()
        visitor.go("/")
        visitor.link("Continue your game").click()
        assert visitor.game()["id"] == game["id"]
        visitor.play(visitor.api.choose(game))
        expect(visitor.page.locator("script").last).to_have_attribute("src", static("game.js"))
        close_until_replaced(visitor, old_copy)
        visitor.go("/admin")
        expect(visitor.page.get_by_role("button", name="Sign in")).to_be_visible()

        server.stop()
        visitor.go("/")
        expect(visitor.heading("The server is not answering")).to_be_visible()
