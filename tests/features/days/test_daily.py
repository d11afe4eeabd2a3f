"""A day's contest, from its midnight until it is final, and the calendar of days."""

import re
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from zoneinfo import ZoneInfo

import pytest

from citrusy.engine import BUILTIN_EDITION, shuffle
from tests.support.client import invalid, ok, places, refused
from tests.support.servers import SettableClock
from tests.support.system import at_once

PRAGUE = ZoneInfo("Europe/Prague")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def test_a_day_commits_to_its_seed_and_reveals_it_when_final(server):
    day = server.nobody.day()
    assert day.pop("server_time").startswith("2026-12-25T12:")
    commitment = day.pop("commitment")
    assert 20 < day.pop("standard") < 90
    assert day == {
        "date": "2026-12-25",
        "number": 1,
        "variant": "classic",
        "edition": BUILTIN_EDITION.id,
        "opens_at": "2026-12-25T00:00:00Z",
        "closes_at": "2026-12-26T00:00:00Z",
        "final_at": "2026-12-26T01:00:00Z",
        "final": False,
        "seed": None,
        "par": None,
        "players": 0,
        "my_game": None,
    }
    game = server.sign_up().start()
    server.clock.set(utc("2026-12-26T00:55"))
    assert server.nobody.day("yesterday")["seed"] is None
    server.clock.set(utc("2026-12-26T01:00"))
    day = server.nobody.day("yesterday")
    assert day["final"]
    assert re.fullmatch(r"[0-9a-f]{32}", day["seed"])
    assert day["commitment"] == commitment == sha256(day["seed"].encode()).hexdigest()
    assert game["first_card"] == shuffle(day["seed"])[0]
    assert server.nobody.day()["commitment"] != commitment


def test_my_game_follows_the_callers_play(server):
    _, ann = *server.finishers(40), server.sign_up()
    assert ann.day()["my_game"] is None
    game, last = server.nearly_finish(ann, 30)
    mine = {
        "id": game["id"],
        "status": "playing",
        "ranked": True,
        "voided": False,
        "score": game["score"],
        "rank": None,
        "points": None,
    }
    assert (ann.day()["players"], ann.day()["my_game"]) == (1, mine)
    ok(ann.move(game, last))
    assert ann.day()["players"] == 2
    points = max(30, 80 - ann.day()["standard"])
    assert ann.day()["my_game"] == mine | {
        "status": "finished",
        "score": 30,
        "rank": 2,
        "points": points,
    }


def test_tomorrow_and_the_days_before_the_first_do_not_exist(server):
    ann = server.sign_up()
    for date in ("2026-12-26", "9999-12-31", "yesterday", "0001-01-01"):
        for part in ("", "/par", "/record"):
            refused(ann.get(f"/v1/daily/{date}{part}"), 404, "not_found")
        for mode in ("daily", "practice"):
            refused(ann.post("/v1/games", {"mode": mode, "date": date}), 404, "not_found")
    for date in ("tomorrow", "2026-02-30", "20261225", "2026-W52-5"):
        invalid(ann.get(f"/v1/daily/{date}"), "date")
        invalid(ann.post("/v1/games", {"mode": "daily", "date": date}), "date")


def test_a_day_that_nobody_visited_exists_all_the_same(server):
    server.clock.advance(days=5)
    day = server.nobody.day("2026-12-27")
    assert (day["number"], day["final"], day["players"]) == (3, True, 0)
    server.restart()
    assert server.nobody.day("2026-12-27")["seed"] == day["seed"]


def test_two_servers_make_one_deal(server, serve_here):
    readers = [server.nobody, serve_here().nobody] * 4
    assert len({day["commitment"] for day in at_once([each.day for each in readers])}) == 1


def test_a_game_begun_before_midnight_counts_for_the_day_week_and_month_it_began_in(server):
    ann, bob = server.sign_up(), server.sign_up()
    server.clock.set(utc("2027-01-31T23:55"))  # a Sunday
    game, last = server.nearly_finish(ann, 30)
    server.clock.set(utc("2027-02-01T00:01"))
    yesterday = {"mode": "daily", "date": "yesterday"}
    refused(bob.post("/v1/games", yesterday), 409, "contest_closed")
    assert ok(ann.post("/v1/games", yesterday)) == game
    assert ok(ann.move(game, last))["ranked"]
    for period in ("2027-01-31", "2027-W04", "2027-01"):
        assert (places(ann.board(period)), ann.board(period)["final"]) == ([(1, ann.id)], False)
    for period in ("today", "this-week", "this-month"):
        assert ann.board(period)["players"] == 0
    assert ann.day()["my_game"] is None
    assert ann.start()["date"] == "2027-02-01"
    server.clock.advance(hours=1)
    assert all(ann.board(period)["final"] for period in ("2027-01", "2027-W04", "2027-01-31"))


def test_a_game_finished_after_the_grace_period_is_kept_unranked(serve_here):
    server = serve_here(grace_minutes=10)
    ann = server.sign_up()
    game, last = server.nearly_finish(ann, 30)
    server.clock.set(utc("2026-12-26T00:10"))
    assert ann.game_now(game)["ranked"] is False
    game = ok(ann.move(game, last))
    assert (game["status"], game["score"], game["ranked"], game["standing"]) == (
        "finished",
        30,
        False,
        None,
    )
    assert ann.game_now(game) == game
    mine = ann.day("yesterday")["my_game"]
    assert (mine["ranked"], mine["rank"]) == (False, None)
    assert ann.board("all-time")["players"] == ann.stats()["played"] == 0


def test_a_final_day_stays_final_when_the_clock_goes_back(server):
    ann, bob = server.sign_up(), server.sign_up()
    game, last = server.nearly_finish(ann, 30)
    server.end_day()
    assert server.nobody.day("yesterday")["seed"]
    server.clock.advance(days=-1)
    assert ok(ann.move(game, last))["ranked"] is False
    refused(bob.post("/v1/games", {"mode": "daily"}), 409, "contest_closed")


def test_a_day_keeps_its_terms_when_the_grace_period_changes(server):
    final_at = server.nobody.day()["final_at"]
    server.restart(grace_minutes=0)
    assert server.nobody.day()["final_at"] == final_at
    server.end_day()
    assert server.nobody.day()["final_at"] == "2026-12-27T00:00:00Z"


@pytest.mark.parametrize(("eve", "hours"), [("2027-03-27", 23), ("2027-10-30", 25)])
def test_each_local_midnight_brings_one_deal_across_a_clock_change(serve_here, eve, hours):
    start = datetime.fromisoformat(eve).replace(tzinfo=PRAGUE).astimezone(UTC)
    server = serve_here(timezone="Europe/Prague", clock=SettableClock(start))
    deals = {}
    for moment in (start + timedelta(hours=hour) for hour in range(24 + hours + 24)):
        server.clock.set(moment)
        day = server.nobody.day()
        assert day["date"] == str(moment.astimezone(PRAGUE).date())
        deals.setdefault((day["commitment"], day["opens_at"], day["closes_at"]), []).append(moment)
    assert [len(moments) for moments in deals.values()] == [24, hours, 24]
    for (_, opens_at, closes_at), moments in deals.items():
        assert datetime.fromisoformat(opens_at) == moments[0]
        assert datetime.fromisoformat(closes_at) == moments[-1] + timedelta(hours=1)


def test_the_calendar_lists_the_days_that_exist_with_the_callers_results(server):
    [ann] = server.finishers(30)
    server.clock.advance(days=2)
    days = ok(ann.get("/v1/daily?from=2026-12-01&to=2027-01-31"))["days"]
    assert [(day["date"], day["number"], day["final"]) for day in days] == [
        ("2026-12-25", 1, True),
        ("2026-12-26", 2, True),
        ("2026-12-27", 3, False),
    ]
    assert [day["my_game"] and day["my_game"]["score"] for day in days] == [30, None, None]
    for day in days:
        assert ann.day(day["date"]) | {"server_time": day["server_time"]} == day
    assert len(ok(ann.get("/v1/daily?from=yesterday&to=today"))["days"]) == 2
    assert ok(ann.get("/v1/daily?from=2020-01-01&to=2020-01-31"))["days"] == []
    for too_long_or_backwards in ("from=2026-12-01&to=2027-02-01", "from=today&to=yesterday"):
        invalid(ann.get(f"/v1/daily?{too_long_or_backwards}"), "from")
    invalid(ann.get("/v1/daily?from=today&to=soon"), "to")
