"""A clock that is behind starts no ranked game, and `db repair-days` undoes one that ran ahead."""

import os
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from citrusy.errors import CitrusyError
from citrusy.settings import Settings
from tests.support.client import ok, refused
from tests.support.commands import command, succeeds
from tests.support.databases import everything_in, sql
from tests.support.opened import first_date
from tests.support.servers import CITRUSY, FIRST_NOON, SettableClock, environment

DAILY = {"mode": "daily"}


def repair(server):
    return succeeds(server, "db", "repair-days", "--yes")


def test_a_server_whose_clock_is_behind_says_so_and_starts_no_ranked_game(server, serve_here):
    ann = server.sign_up()
    server.sign_up().start()
    behind = serve_here(clock=SettableClock(server.clock.now() - timedelta(minutes=3)))
    ok(behind.nobody.get("/readyz"))
    behind.clock.advance(minutes=-10)
    for answer in (behind.nobody.get("/readyz"), ann.on(behind).post("/v1/games", DAILY)):
        assert "clock says 2026-12-25 11:4" in refused(answer, 503, "unavailable")["detail"]
    ann.on(behind).start("free")
    ok(server.nobody.get("/readyz"))
    behind.clock.set(server.clock.now())
    ann.on(behind).start()


def test_a_first_start_in_1970_fixes_nothing(database_url):
    clock = SettableClock(datetime(1970, 1, 1, 0, 5, tzinfo=UTC))
    with pytest.raises(CitrusyError, match="clock says 1970"):
        first_date(database_url, Settings(), clock)
    assert sql(database_url, "SELECT * FROM site") == []


def test_days_that_were_dealt_too_early_get_new_seeds(server):
    [ann] = server.finishers(20)
    server.clock.advance(days=7)
    early = server.finish(ann, 30)
    seeds = {day["date"]: day["seed"] for day in ok(ann.get("/v1/daily"))["days"]}
    practice = ann.start("practice", date="2026-12-27")
    server.clock.set(FIRST_NOON + timedelta(minutes=1))
    assert "repair-days" not in refused(ann.get("/readyz"), 503, "unavailable")["detail"]

    said = repair(server)
    assert said.count("withdrawn") == 7
    assert "2026-12-25, classic: cannot be repaired" in said
    ok(ann.get("/readyz"))
    assert ann.distribution("all-time") == [(20, 1)]
    kept = [ann.game_now(game) for game in (early, practice)]
    assert [(game["mode"], game["ranked"]) for game in kept] == [("free", False)] * 2
    assert (kept[0]["score"], kept[1]["seed"]) == (30, seeds["2026-12-27"])
    succeeds(server, "db", "check")
    assert "No day was dealt before its time" in repair(server)

    server.end_day()
    assert (ann.day()["final"], ann.day()["seed"]) == (False, None)
    assert ann.finish_daily()["ranked"]
    server.end_day()
    assert ann.day("yesterday")["seed"] not in (None, seeds["2026-12-26"])


def test_a_first_start_in_the_future_is_repaired_but_not_by_a_clock_in_1970(server):
    server.sign_up().start()
    server.clock.set(datetime(1970, 1, 2, tzinfo=UTC))
    assert "1970" in command(server, "db", "repair-days").err
    assert len(sql(server.database_url, "SELECT id FROM contests")) == 1
    server.clock.set(FIRST_NOON - timedelta(days=3))
    assert "Day 1 is now 2026-12-22" in repair(server)
    assert server.sign_up().start()["date"] == "2026-12-22"


def test_without_a_terminal_a_repair_only_shows_what_it_would_do(server):
    server.end_day()
    server.finishers(20, 30)
    server.stop()
    before = everything_in(server.database_url)
    server.clock.set(FIRST_NOON)
    shown = command(server, "db", "repair-days")
    assert (shown.code, "add --yes" in shown.err) == (1, True)
    assert "today is 2026-12-25" in shown.out
    assert "2026-12-26, classic: to be withdrawn. Games that leave the boards: 2." in shown.out
    assert everything_in(server.database_url) == before


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "code", "days_left"), [("", 1, 1), ("y", 0, 0)])
def test_on_a_terminal_a_repair_asks(serve, typed, code, days_left):
    server = serve(clock=SettableClock(datetime.now(UTC) + timedelta(days=4)))
    server.sign_up().start()
    server.stop()
    ours, theirs = os.openpty()
    with os.fdopen(ours, "w") as keyboard, os.fdopen(theirs) as terminal:
        print(typed, file=keyboard, flush=True)
        done = subprocess.run(
            [*CITRUSY, "db", "repair-days"],
            env=environment(database_url=server.database_url),
            stdin=terminal,
            capture_output=True,
            text=True,
        )
    assert (done.returncode, "Is the clock right" in done.stdout) == (code, True), done.stderr
    assert len(sql(server.database_url, "SELECT id FROM contests")) == days_left
