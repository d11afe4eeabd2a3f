"""The first release's own code fills a database, and is still serving it when it is upgraded."""

import signal
import subprocess
import sys

import pytest

from tests.compatibility.old_code import unpack
from tests.compatibility.test_stored_things import only_what_was
from tests.operations.helpers import finish, succeeded
from tests.support.client import ok, places, refused
from tests.support.databases import sql
from tests.support.servers import citrusy, environment

pytestmark = pytest.mark.slow

BLANK = "\U00013441"
NAMES_NOW_REFUSED = [f"Alice{BLANK}", f"Bo{BLANK}b", "\u1100" * 400]

KILLED_HALF_WAY = """
import os, signal
from alembic import op
from citrusy.cli import main
op.drop_table = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


@pytest.fixture(scope="module")
def old_code(tmp_path_factory):
    return unpack("1.0.0", tmp_path_factory.mktemp("release"))


def test_an_upgrade_under_a_running_server_loses_nothing(
    old_code, serve_process, databases, backend, database_url, monkeypatch, tmp_path
):
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(old_code))
        old = serve_process(database_url=database_url)
        assert ok(old.nobody.get("/v1"))["version"] == "1.0.0"
        alice, cheat, late = (old.sign_up(name) for name in ("Alice", "Cheat", "Late"))
        odd = [old.sign_up(name) for name in NAMES_NOW_REFUSED]
        games = [finish(player, player.start()) for player in (alice, cheat, *odd)]
        half_played, last_move = old.nearly_finish(late)
        league = alice.found_league(*odd)
        succeeded(citrusy("players", "ban", cheat.id, database_url=database_url))
        paths = [
            *("/v1/players/me", "/v1/games", "/v1/leagues", "/v1/daily/today"),
            f"/v1/games/{games[0]['id']}/analysis",
            f"/v1/leaderboards/today?cursor={alice.board(limit=1)['next']}",
            f"/v1/leaderboards/all-time?league={league['id']}",
            "/v1/leaderboards/this-week/distribution",
            "/v1/players/me/export",
        ]
        answers = {path: ok(alice.get(path)) for path in paths}

    succeeded(citrusy("db", "backup", tmp_path / "old.db", database_url=database_url))
    command = [sys.executable, "-c", KILLED_HALF_WAY, "db", "migrate"]
    killed = subprocess.run(command, env=environment(database_url=database_url))
    assert killed.returncode == -signal.SIGKILL
    assert sql(database_url, "SELECT * FROM alembic_version") == [("0001",)]
    ok(old.nobody.get("/readyz"))

    upgraded = serve_process(database_url=database_url)
    refused(old.nobody.get("/readyz"), 503, "unavailable")
    refused(late.move(half_played, last_move), 503, "unavailable")
    refused(odd[0].delete("/v1/players/me"), 503, "unavailable")

    restored_url = databases.new(backend)
    succeeded(citrusy("db", "restore", tmp_path / "old.db", database_url=restored_url))
    for server in (upgraded, serve_process(database_url=restored_url)):
        for path, answer in answers.items():
            assert only_what_was(ok(alice.on(server).get(path)), answer) == answer, path
        assert [
            ok(each.on(server).get("/v1/players/me"))["name"] for each in odd
        ] == NAMES_NOW_REFUSED
        for twin in ("ALICE", "Bob"):
            refused(server.nobody.post("/v1/players", {"name": twin}), 409, "name_taken")
        refused(cheat.on(server).get("/v1"), 403, "banned")
        ok(server.nobody.post("/v1/tokens", {"recovery_code": alice.recovery_code}), 201)
        ok(late.on(server).join(league))
        ok(late.on(server).move(half_played, last_move))
        assert len(places(server.nobody.board())) == 5
        succeeded(citrusy("db", "check", database_url=server.database_url))
