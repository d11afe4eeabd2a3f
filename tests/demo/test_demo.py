"""`citrusy demo`, as a frontend's author would start and use it."""

import re
import signal
import subprocess
from contextlib import contextmanager
from datetime import date, timedelta
from types import SimpleNamespace

import httpx
import pytest

from tests.support.client import Client, invalid, ok, refused
from tests.support.commands import citrusy
from tests.support.servers import CITRUSY, environment
from tests.support.system import eventually


@contextmanager
def running_demo(folder, *options):
    """In a folder of its own, with settings that point at a database that it must not touch."""
    settings = environment(database_url=f"sqlite:///{folder}/real.db", timezone="no such zone")
    with subprocess.Popen(
        [*CITRUSY, "demo", "--port", "0", *options],
        cwd=folder,
        env=settings | dict.fromkeys(["TMPDIR", "TEMP"], str(folder)),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as process:
        try:
            printed = "".join(process.stdout.readline() for _ in range(7))
            url = re.search(r"http://localhost:\d+", printed)[0]
            told = dict(re.findall(r"^([\w ]+): (\S+)$", printed, re.MULTILINE))
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as http:
                you, staff = Client(http, told["Token"]), Client(http, told["Staff key"])
                yield SimpleNamespace(you=you, staff=staff, told=told, folder=folder)
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert list(folder.iterdir()) == []


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with running_demo(tmp_path_factory.mktemp("demo"), "--players", "60", "--days", "9") as demo:
        yield demo


@pytest.mark.slow
def test_the_boards_have_mixed_skill_ties_gaps_and_many_scripts(demo):
    entries = demo.you.board("yesterday", limit=100)["entries"]
    scores = [entry["score"] for entry in entries]
    assert max(scores) - min(scores) > 20
    assert len(set(scores)) < len(scores)
    everyone = demo.you.board("all-time", limit=100)["entries"]
    assert len({entry["games"] for entry in everyone}) >= 5
    assert {"蜜柑", "Ольга", "ليلى", "Žofie"} <= {entry["player"]["name"] for entry in everyone}
    assert demo.you.board("today")["players"] > 0
    assert demo.you.board("all-time", variant="recipes")["players"] > 0


@pytest.mark.slow
def test_the_printed_player_has_a_past_and_has_yet_to_play_today(demo):
    assert demo.you.stats()["streak"] == 8
    assert demo.you.day()["my_game"] is None
    assert len(ok(demo.you.get("/v1/leagues"))["leagues"]) == 4
    challenges = ok(demo.you.get("/v1/challenges"))["challenges"]
    assert [each["final"] for each in challenges] == [False, False, True]
    ok(demo.you.post("/v1/tokens", {"recovery_code": demo.told["Recovery code"]}), 201)


@pytest.mark.slow
def test_staff_find_reports_and_the_scouts_are_flagged(demo):
    reports = ok(demo.staff.get("/v1/admin/reports"))["reports"]
    assert {each["reason"] for each in reports} == {"name", "cheating", "foresight"}
    flagged = {each["player"]["name"] for each in reports if each["reason"] == "foresight"}
    assert flagged == {"Lucky Lime", "Sixth Sense"}


@pytest.mark.slow
def test_every_game_was_really_played(demo):
    [database] = demo.folder.glob("*/demo.db")
    checked = citrusy("db", "check", database_url=f"sqlite:///{database}")
    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.slow
def test_the_others_go_on_playing_and_winning_when_the_clock_moves(tmp_path):
    with running_demo(tmp_path, "--players", "12", "--days", "1") as demo:
        banned, erased, *_ = (entry["player"]["id"] for entry in demo.you.board()["entries"])
        ok(demo.staff.put(f"/v1/admin/players/{banned}/ban", {"reason": "Rude"}))
        ok(demo.staff.delete(f"/v1/admin/players/{erased}"), 204)
        ok(demo.you.post("/v1/demo/clock", {"hours": 8 * 24}))
        days = ok(demo.you.get("/v1/daily"))["days"]
        assert [day["players"] > 2 for day in days[:8]] == [True] * 8
        assert [day["my_game"] for day in days] == [None] * 9
        league = ok(demo.you.get("/v1/leagues"))["leagues"][-1]
        eventually(lambda: ok(demo.you.get(f"/v1/leagues/{league['id']}/winners"))["winners"])


@pytest.mark.slow
def test_the_smallest_demo_runs_and_its_clock_moves_on(tmp_path):
    with running_demo(tmp_path, "--players", "1", "--days", "1") as demo:
        game = demo.you.finish_daily()
        assert game["standing"]["rank"] == 1
        for hours in (-1, 1e6, "24"):
            invalid(demo.you.post("/v1/demo/clock", {"hours": hours}), "hours")
        moved = ok(demo.you.post("/v1/demo/clock", {"hours": 48}))
        assert moved["today"] == str(date.fromisoformat(game["date"]) + timedelta(days=2))
        assert demo.you.day(game["date"])["final"]


def test_a_real_servers_clock_cannot_be_moved(serve):
    refused(serve().nobody.post("/v1/demo/clock", {"hours": 24}), 404, "not_found")
