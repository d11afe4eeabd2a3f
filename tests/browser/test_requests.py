"""How much a visit asks of the server."""

from collections import Counter
from types import SimpleNamespace

import pytest
from starlette.datastructures import URL, Headers

from tests.browser.routine import WITHOUT_TIMED_REFRESHES, play_the_day, wait_for_worker
from tests.browser.visitor import BLANK
from tests.support.manual import manual
from tests.support.system import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def counted(serve):
    """A site, and all that a browser asks of it."""
    asked = []

    def note(app):
        async def noting(scope, receive, send):
            if scope["type"] == "http" and "Chrome" in Headers(scope=scope)["user-agent"]:
                url = URL(scope=scope)
                asked.append(f"{scope['method']} {url.path}?{url.query}".rstrip("?"))
            await app(scope, receive, send)

        return noting

    site = serve(extend=lambda app: app.add_middleware(note), par_width=1, cors_origins="*")
    eventually(lambda: site.nobody.day()["par"])
    return site, asked


def open_home(visitor, asked):
    asked.clear()
    visitor.go("/")
    visitor.button("Play today’s deal").wait_for()


def test_a_day_of_a_player_in_three_leagues(counted, visit):
    site, asked = counted
    ann, *friends = site.sign_up("Ann"), *site.finishers(20, 30)
    for name in ("Home", "The Office", "Choir"):
        ann.found_league(*friends, name=name)
    visitor = visit(site, BLANK, service_workers="allow")
    visitor.page.add_init_script(WITHOUT_TIMED_REFRESHES)

    open_home(visitor, asked)
    wait_for_worker(visitor)
    assert len(asked) <= 20, asked

    visitor.become(ann)
    open_home(visitor, asked)
    assert len(asked) <= 9, asked
    play_the_day(visitor)
    assert len(asked) <= 25, asked
    repeated = [request for request, times in Counter(asked).items() if times > 1]
    assert [r for r in repeated if "/moves" not in r and "/standings" not in r] == []
    assert [r for r in asked if r.startswith(("GET /static/game", "GET /v1/games"))] == []


THIRD_PARTY_GAME = """async (server) => {
    let token;
    const call = async (path, body) => {
        const headers = { "Content-Type": "application/json" };
        if (token) headers.Authorization = `Bearer ${token}`;
        const options = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
        return (await fetch(server + path, options)).json();
    };
    token = (await call("/v1/players", {})).token;
    await call("/v1/daily/today");
    let game = await call("/v1/games?include=legal_moves", { mode: "daily" });
    while (game.turn) {
        game = await call(`/v1/games/${game.id}/moves?include=legal_moves`, game.legal_moves[0]);
    }
    return (await call("/v1/leaderboards/today")).players;
}"""


def test_a_page_on_another_origin_pays_one_preflight_for_each_address(counted, visit):
    site, asked = counted
    visitor = visit(SimpleNamespace(url="http://"), f"localhost:{site.port}{BLANK}")
    asked.clear()
    assert visitor.page.evaluate(THIRD_PARTY_GAME, site.url) == 1
    methods = Counter(request.split()[0] for request in asked if " /v1" in request)
    assert (methods["GET"] + methods["POST"], methods["OPTIONS"]) == (12, 5)
    assert "12 requests and 5 preflights" in manual("clients").replace("\n", " ")
