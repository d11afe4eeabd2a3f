"""A release's own code fills a database, and is still serving it when it is upgraded."""

import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from citrusy.clock import DAY
from tests.compatibility.old_code import COMMITS, unpack
from tests.compatibility.test_stored_things import only_what_was
from tests.operations.helpers import finish, succeeded
from tests.support.authenticator import SITE, Passkey
from tests.support.client import Client, ok, places, refused
from tests.support.databases import sql
from tests.support.servers import citrusy, environment

pytestmark = pytest.mark.slow

BLANK = "\U00013441"
NAMES_NOW_REFUSED = [f"Alice{BLANK}", f"Bo{BLANK}b", "\u1100" * 400]
BOARDS = (
    "SELECT * FROM board_entries ORDER BY 1, 2",
    "SELECT * FROM board_counts ORDER BY 1, 2, 3",
)

TWO_DAYS_AGO = f"""
import time
now = time.time_ns
time.time_ns = lambda: now() - {2 * DAY * 1000}
"""

KILLED_HALF_WAY = """
import os, signal
from alembic import op
from citrusy.cli import main
drop = op.drop_table
def die_with_the_old_boards_gone(name):
    drop(name)
    if name == "entries":
        os.kill(os.getpid(), signal.SIGKILL)
op.drop_table = die_with_the_old_boards_gone
main()
"""


def play_a_past_day(site, old):
    """Alice and the cheat finish. The quitter stops half-way."""
    site.alice, site.cheat, site.quitter = map(old.sign_up, ("Alice", "Cheat", "Quitter"))
    site.league = site.alice.found_league(site.quitter)
    site.past, _ = (finish(player, player.start()) for player in (site.alice, site.cheat))
    finish(site.quitter, site.quitter.start(), until_turn=3)


def play_today(site, old, version):
    """Gives the paths whose answers must hold."""
    site.named = [old.sign_up(name) for name in NAMES_NOW_REFUSED if version == "1.0.0"]
    site.late = old.sign_up("Late")
    for player in (site.alice, site.cheat, site.quitter, *site.named):
        site.game = finish(player.on(old), player.on(old).start())
    site.half_played, site.last_move = old.nearly_finish(site.late)
    succeeded(citrusy("players", "ban", site.cheat.id, database_url=old.database_url))
    return [
        *("/v1/players/me", "/v1/games", "/v1/leagues", "/v1/daily/today"),
        *(f"/v1/{kind}/{site.past['date']}" for kind in ("daily", "leaderboards")),
        f"/v1/daily/{site.past['date']}/record",
        f"/v1/games/{site.past['id']}/analysis",
        f"/v1/leaderboards/today?cursor={site.alice.on(old).board(limit=1)['next']}",
        f"/v1/leaderboards/all-time?league={site.league['id']}",
        "/v1/leaderboards/all-time/distribution",
        "/v1/players/me/export",
    ]


def moderate(site, old):
    """What the first release did not have. Gives the staff's paths whose answers must hold."""
    added = citrusy("staff", "add", "Owner", "--role", "admin", database_url=old.database_url)
    site.admin = admin = Client(old.http, succeeded(added).split()[-1])
    voided = old.sign_up("Voided")
    site.voided = finish(voided, voided.start())
    ok(admin.put(f"/v1/admin/games/{site.voided['id']}/void", {"reason": "Told the pile"}))
    ok(admin.put("/v1/admin/words", {"words": ["rat"]}))
    ok(site.late.post(f"/v1/players/{site.alice.id}/reports", {"reason": "name"}), 201)
    ok(admin.post("/v1/admin/tokens", {"external_id": "7", "player_token": site.alice.token}), 201)
    site.passkey = Passkey()
    ok(site.passkey.link(site.alice.on(old)), 201)
    lists = ("log", "reports", "words", "stats", "players?q=ali", f"players/{site.alice.id}")
    return [f"/v1/admin/{name}" for name in lists]


def assert_no_board_changes(site, old):
    before = [sql(old.database_url, rows) for rows in BOARDS]
    tries = [
        old.nobody.get("/readyz"),
        site.late.move(site.half_played, site.last_move),
        site.quitter.on(old).delete("/v1/players/me"),
    ]
    if site.admin:
        tries += [
            site.admin.put(f"/v1/admin/players/{site.alice.id}/ban", {"reason": "Rude"}),
            site.admin.put(f"/v1/admin/games/{site.game['id']}/void", {"reason": "Scouted"}),
            site.admin.delete(f"/v1/admin/games/{site.voided['id']}/void"),
            site.admin.delete(f"/v1/admin/players/{site.cheat.id}/ban"),
        ]
    for answer in tries:
        refused(answer, 503, "unavailable")
    assert [sql(old.database_url, rows) for rows in BOARDS] == before


def assert_whole(site, server, answers):
    for (client, path), answer in answers.items():
        assert only_what_was(ok(client.on(server).get(path)), answer) == answer, path
    for player in site.named:
        assert ok(player.on(server).get("/v1/players/me"))["name"] == player.name
    for twin in ("ALICE", "Bob") if site.named else ("ALICE",):
        refused(server.nobody.post("/v1/players", {"name": twin}), 409, "name_taken")
    refused(site.cheat.on(server).get("/v1"), 403, "banned")
    ok(server.nobody.post("/v1/tokens", {"recovery_code": site.alice.recovery_code}), 201)
    if site.admin:
        by_id = site.admin.on(server).post("/v1/admin/tokens", {"external_id": "7"})
        for answer in (by_id, site.passkey.sign_in(server)):
            assert ok(answer, 201)["player"]["id"] == site.alice.id
        refused(server.nobody.post("/v1/players", {"name": "Big Rat"}), 422, "name_not_allowed")
    ok(site.late.on(server).join(site.league))
    ok(site.late.on(server).move(site.half_played, site.last_move))
    assert len(places(server.nobody.board())) == 3 + len(site.named)


def assert_rated(site, server):
    standard = server.nobody.day(site.past["date"])["standard"]
    past_points = {site.alice: max(30, 50 + site.past["score"] - standard), site.quitter: 30}
    for player, points in past_points.items():
        past, today = ok(server.nobody.get(f"/v1/players/{player.id}/results"))["results"]
        assert (past["standard"], past["points"]) == (standard, points)
        rating = round((40 + points + today["points"]) / 3, 1)
        assert player.on(server).stats()["rating"] == rating
        assert player.on(server).board("all-time", rank_by="rating")["me"]["rating"] == rating


@pytest.mark.parametrize("version", COMMITS)
def test_an_upgrade_under_a_running_server_loses_nothing(
    version, serve_process, databases, backend, database_url, monkeypatch, tmp_path
):
    site, old_code = SimpleNamespace(admin=None), unpack(version, tmp_path)
    (tmp_path / "sitecustomize.py").write_text(TWO_DAYS_AGO)
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{old_code}")
        old = serve_process(database_url=database_url, public_url=SITE)
        play_a_past_day(site, old)
        patch.setenv("PYTHONPATH", str(old_code))
        old.restart()
        assert ok(old.nobody.get("/v1"))["version"] == version
        asked = [(site.alice, path) for path in play_today(site, old, version)]
        if version != "1.0.0":
            paths = moderate(site, old)
            asked += [(site.admin, path) for path in paths]
        answers = {(client, path): ok(client.on(old).get(path)) for client, path in asked}
        succeeded(citrusy("db", "backup", tmp_path / "old.db", database_url=database_url))

    revision = sql(database_url, "SELECT * FROM alembic_version")
    command = [sys.executable, "-c", KILLED_HALF_WAY, "db", "migrate"]
    killed = subprocess.run(command, env=environment(database_url=database_url))
    assert killed.returncode == -signal.SIGKILL
    assert sql(database_url, "SELECT * FROM alembic_version") == revision
    assert site.alice.on(old).board()["me"]

    upgraded = serve_process(database_url=database_url, public_url=SITE)
    assert_no_board_changes(site, old)

    restored_url = databases.new(backend)
    succeeded(citrusy("db", "restore", tmp_path / "old.db", database_url=restored_url))
    for server in (upgraded, serve_process(database_url=restored_url, public_url=SITE)):
        assert_rated(site, server)
        assert_whole(site, server, answers)
        succeeded(citrusy("db", "check", database_url=server.database_url))
