"""Seeded nonsense for what we parse ourselves: it is understood or refused, and never a crash."""

import json
from datetime import date
from ipaddress import ip_address, ip_network
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citrusy.core import cursors, keys
from citrusy.errors import InvalidCursor
from citrusy.http.addresses import Addresses
from tests.operations.helpers import finish
from tests.operations.scene import Scene, routes
from tests.support.authenticator import SITE
from tests.support.client import ok, refused

with_one_server = settings(
    max_examples=settings.default.max_examples * 3 // 5,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)

AWKWARD = [
    "\0",
    "\ud800",
    "\x1b[2J",
    "\u202e",
    "\u200d",
    "\u0301",
    "٢٠٢٦",
    "ß",
    "ﷺ",
    "%",
    "'",
    "\n",
]
nonsense = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=8), max_size=4).map("".join)

years = st.sampled_from(["0000", "0001", "2026", "2027", "9999", "10000", "-001", "２０２６"])
parts = st.sampled_from(
    ["00", "01", "02", "12", "13", "25", "29", "31", "W00", "W01", "W52", "W53"]
)
near_dates = st.builds(
    lambda year, rest: "-".join([year, *rest]), years, st.lists(parts, max_size=2)
)

places = st.builds(
    cursors.Cursor,
    st.booleans(),
    st.sampled_from([-(2**31), 2**31 - 1]) | st.integers(-(2**31), 2**31 - 1),
    st.sampled_from([-(2**63), 2**63 - 1]) | st.integers(-(2**63), 2**63 - 1),
    st.text("0az", min_size=20, max_size=20),
)


def escaped(text):
    return quote(text, safe="", errors="surrogatepass").replace(".", "%2E")


def post(player, path, **fields):
    """`json.dumps` can send a lone surrogate."""
    headers = {"Authorization": f"Bearer {player.token}"}
    return player.http.post(path, content=json.dumps(fields), headers=headers)


@pytest.fixture
def player(server):
    player = server.sign_up()
    finish(player, player.start())
    return player


@with_one_server
@given(text=near_dates | nonsense.filter(bool))
def test_periods_and_dates(player, text):
    text = escaped(text)
    for path in (
        f"/v1/leaderboards/{text}",
        f"/v1/daily/{text}",
        f"/v1/daily?from={text}&to={text}",
        f"/v1/daily?to={text}",
    ):
        assert player.get(path).status_code in (200, 404, 422), path


def test_the_ends_of_the_calendar(player):
    for day in (date.min, date.max):
        week = "{:04}-W{:02}".format(*day.isocalendar())
        for period in (day.isoformat(), day.isoformat()[:7], week):
            assert player.get(f"/v1/leaderboards/{period}").status_code in (200, 404, 422)
        assert ok(player.get("/v1/daily", to=day.isoformat()))["days"] == []
        refused(player.post("/v1/games", {"mode": "daily", "date": str(day)}), 404, "not_found")


@given(place=places, at=st.integers(0, 51), typo=nonsense)
def test_a_cursor_is_read_back_exactly_or_refused(place, at, typo):
    text = cursors.write_cursor("list", place)
    assert cursors.read_cursor("list", text) == place
    with pytest.raises(InvalidCursor):
        cursors.read_cursor("another list", text)
    if (mistyped := text[:at] + typo + text[at + 1 :]) != text:
        with pytest.raises(InvalidCursor):
            cursors.read_cursor("list", mistyped)


@with_one_server
@given(place=places)
def test_a_forged_cursor_is_only_another_place(player, place):
    for path, scope in {
        "/v1/games": f"games:{player.id}",
        "/v1/leagues": f"leagues:{player.id}",
        "/v1/challenges": f"challenges:{player.id}",
        "/v1/leaderboards/all-time": "all-time:classic:None",
    }.items():
        ok(player.get(path, cursor=cursors.write_cursor(scope, place)))


@with_one_server
@given(text=nonsense.filter(bool))
def test_a_wrong_code_is_refused_whatever_its_form(player, text):
    for path, field in {"/v1/tokens": "recovery_code", "/v1/leagues/join": "invite_code"}.items():
        code = post(player, path, **{field: text}).json()["code"]
        assert code == ("malformed_json" if "\ud800" in text else "invalid_code")


@given(st.data())
def test_a_code_may_be_typed_in_any_case_and_grouping(data):
    code = "0A1BC-DEFGH"
    fillers = st.sampled_from(["", " ", "-", "–", "\u00a0", "\n"])
    typed = "".join(
        data.draw(st.sampled_from([char, char.lower()])) + data.draw(fillers) for char in code
    )
    assert keys.read_invite_code(typed) == code


@with_one_server
@given(name=nonsense)
def test_a_name_is_stored_printable_or_refused(player, name):
    answer = post(player, "/v1/players", name=name)
    assert answer.status_code in (201, 400, 409, 422)
    if answer.is_success:
        stored = ok(player.get(answer.headers["location"]))["name"]
        assert stored == answer.json()["name"]
        assert not set(stored) & set("\0\x1b\n\u202e")
        refused(post(player, "/v1/players", name=stored), 409, "name_taken")


def test_nonsense_in_place_of_any_id(serve_here):
    server = serve_here(public_url=SITE)
    scene = Scene(server)
    for route in routes(server).values():
        caller = scene.insider(route)
        real = scene.path_parameters(route)
        for name in real:
            for text in ("\0" * 20, "\ud800", "' OR ''='", "z" * 20):
                path = route.path.format(**real | {name: escaped(text)})
                answer = caller.request(route.method, path, scene.body(route))
                is_unblocking = route == ("DELETE", "/v1/players/me/blocks/{id}")
                assert answer.status_code in ((204,) if is_unblocking else (404, 422)), path


hops = nonsense | st.ip_addresses().map(str) | st.sampled_from(["[::1", "1:2", "::1%", "[]:80"])


@given(hearsay=st.lists(hops, max_size=4).map(",".join), client=st.ip_addresses(v=4))
def test_nothing_that_a_client_forwards_changes_its_address(hearsay, client):
    addresses = Addresses([ip_network("::1")])
    assert addresses.of(str(client), hearsay) == str(client)
    assert addresses.of("::1", f"{hearsay}, {client}") == str(client)
    assert ip_address(addresses.of("::1", hearsay).partition("/")[0])
