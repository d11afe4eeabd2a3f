"""Rate limits stop floods and guessing, and stay out of a classroom's way."""

import logging

import pytest

from citrusy.clock import HOUR, MINUTE, to_instant
from citrusy.settings import rates
from tests.operations.helpers import event_stream, finish
from tests.support.built import static
from tests.support.client import ok, refused
from tests.support.servers import FIRST_NOON
from tests.support.system import each_at_once

GUESSES = rates.WRONG_CODES.most
WRONG = {"recovery_code": "0" * 20}


class StoppedClock:
    """However slow the machine, all requests fall into one minute."""

    instant = to_instant(FIRST_NOON)

    def __call__(self):
        return self.instant


@pytest.fixture
def limited(serve):
    return lambda **settings: serve(clock=StoppedClock(), **{"rate_limits": "on"} | settings)


def allowed(request, most):
    """How many requests get through before the first refusal, which must say how long to wait."""
    for count in range(most + 1):
        if (answer := request()).status_code == 429:
            wait = answer.headers["retry-after"]
            assert f"in {wait} s" in refused(answer, 429, "rate_limited")["detail"]
            return count
        assert answer.status_code < 500
    return None


def guess_from(server, forwarded_for):
    headers = {"X-Forwarded-For": forwarded_for}
    return server.nobody.request("POST", "/v1/tokens", WRONG, headers)


@pytest.mark.slow
def test_a_class_of_40_behind_one_address_is_never_refused(limited, database_url):
    server = limited(database_url=database_url)
    code = ok(server.sign_up().post("/v1/leagues", {"name": "Class 4B"}), 201)["invite_code"]

    def pupil(_):
        player = server.sign_up()
        refused(player.post("/v1/leagues/join", {"invite_code": code[::-1]}), 422, "invalid_code")
        ok(player.post("/v1/leagues/join", {"invite_code": code}))
        ok(server.nobody.post("/v1/tokens", {"recovery_code": player.recovery_code}), 201)
        with event_stream(server.port) as status:
            assert status == 200
            warm_up = finish(player, player.start("free"), until_turn=8)
            ok(player.get(f"/v1/games/{warm_up['id']}/hint"))
            finish(player, player.start())
            return player.board(around="me")["me"]

    assert all(each_at_once(pupil, range(40)))


@pytest.mark.slow
def test_an_event_can_raise_one_limit_and_right_codes_at_once_never_count(limited, database_url):
    server = limited(database_url=database_url, rate_limits="sign_ups=300, wrong_codes=2")
    owner, *guests = [server.sign_up() for _ in range(300)]
    refused(server.nobody.post("/v1/players"), 429, "rate_limited")
    league = owner.found_league()
    answers = each_at_once(lambda guest: guest.join(league), guests[:99])
    assert [answer.status_code for answer in answers] == [200] * 99
    assert allowed(lambda: server.nobody.post("/v1/tokens", WRONG), 2) == 2


def test_sign_ups_are_counted_across_servers_and_restarts(limited, database_url):
    first, second = (limited(database_url=database_url, rate_limits="sign_ups=15") for _ in "12")
    for _ in range(5):
        first.sign_up()
    first.restart()
    answers = each_at_once(lambda server: server.nobody.post("/v1/players"), [first, second] * 10)
    assert sorted(answer.status_code for answer in answers) == [201] * 10 + [429] * 10
    first.clock.instant += HOUR
    first.sign_up()


def test_after_too_many_guesses_a_right_recovery_code_works_and_an_invite_waits(
    limited, database_url
):
    server = limited(database_url=database_url)
    ann = server.sign_up()
    right, league = {"recovery_code": ann.recovery_code}, ann.found_league()
    for _ in range(3):  # these are not counted
        ok(server.nobody.post("/v1/tokens", right), 201)
    assert allowed(lambda: server.nobody.post("/v1/tokens", WRONG), GUESSES) == GUESSES
    server.restart()
    refused(server.nobody.post("/v1/tokens", WRONG), 429, "rate_limited")
    ok(server.nobody.post("/v1/tokens", right), 201)
    assert ok(ann.post("/v1/players/me/recovery-code/check", right))["valid"]
    refused(ann.join(league), 429, "rate_limited")
    server.clock.instant += rates.WRONG_CODES.window
    ok(ann.join(league))


def test_guesses_at_once_cannot_slip_through_together(limited, database_url):
    player = limited(database_url=database_url).sign_up()
    most = rates.PLAYER_WRONG_CODES.most
    answers = each_at_once(
        lambda n: player.post("/v1/leagues/join", {"invite_code": f"{n:010}"}), range(20)
    )
    assert sorted(answer.status_code for answer in answers) == [422] * most + [429] * (20 - most)


@pytest.mark.parametrize(
    ("rate", "method", "path"),
    [
        (rates.PLAYER_CREATIONS, "POST", "/v1/games"),
        (rates.PLAYER_SOLVING, "GET", "/v1/games/{id}/hint"),
        (rates.PLAYER_SOLVING, "GET", "/v1/games/{id}/analysis"),
        pytest.param(rates.PLAYER_REQUESTS, "GET", "/v1", marks=pytest.mark.slow),
    ],
)
def test_a_players_limit_binds_only_them_and_only_for_a_minute(limited, rate, method, path):
    server = limited()
    player, other = server.sign_up(), server.sign_up()
    mine, theirs = (path.format(**each.start()) for each in (player, other))
    server.clock.instant += MINUTE
    assert allowed(lambda: player.request(method, mine), rate.most) == rate.most
    assert other.request(method, theirs).status_code != 429
    server.clock.instant += MINUTE
    assert player.request(method, mine).status_code != 429


@pytest.mark.parametrize(
    ("rate", "method", "path"),
    [
        (rates.REQUESTS, "GET", "/v1"),
        (rates.CREATIONS, "POST", "/v1/games"),
        (rates.DOWNLOADS, "GET", "/v1/daily/today/record"),
    ],
)
def test_an_address_at_its_limit_still_gets_pages_and_probes(limited, rate, method, path):
    nobody = limited(rate_limits=f"{rate.id}=20").nobody
    assert allowed(lambda: nobody.request(method, path), 20) == 20
    for free in ("/", static("icon.svg"), "/healthz", "/readyz"):
        assert nobody.get(free).is_success
    assert nobody.get("/metrics").status_code == 401


def test_forwarded_addresses_from_anyone_else_are_ignored_with_one_warning(limited, caplog):
    server = limited(trusted_proxies="192.0.2.1")
    disguises = (f"198.51.100.{number}" for number in range(256))
    assert allowed(lambda: guess_from(server, next(disguises)), GUESSES) == GUESSES
    [warning] = [each for each in caplog.records if each.levelno >= logging.WARNING]
    assert "CITRUSY_TRUSTED_PROXIES" in warning.getMessage()


@pytest.mark.parametrize(
    ("client", "same", "other"),
    [
        (
            "198.51.100.7",
            ["203.0.113.1, 198.51.100.7", "198.51.100.7:4711, 192.0.2.9", "::ffff:198.51.100.7"],
            ["198.51.100.8", "198.51.100.7, 203.0.113.1"],
        ),
        ("2001:db8:0:1::1", ["2001:db8:0:1:ffff::2", "[2001:DB8:0:1::3]:80"], ["2001:db8:0:2::1"]),
    ],
    ids=["IPv4", "IPv6"],
)
def test_behind_trusted_proxies_each_subscriber_has_a_limit(limited, client, same, other):
    server = limited(trusted_proxies="127.0.0.1, 192.0.2.0/24")
    assert allowed(lambda: guess_from(server, client), GUESSES) == GUESSES
    assert {guess_from(server, each).status_code for each in same} == {429}
    assert {guess_from(server, each).status_code for each in other} == {422}


def test_the_same_wrong_invite_code_counts_once(limited):
    server = limited(rate_limits="wrong_codes=3, player_wrong_codes=3")
    league, ann = server.sign_up().found_league(), server.sign_up()
    for spelling in ("00000-00000", "ooooo ooooo") * 5:
        for reader in (ann, server.nobody):
            dead = reader.post("/v1/leagues/preview", {"invite_code": spelling})
            refused(dead, 422, "invalid_code")
    ok(ann.join(league))
