"""A backup is taken while serving, restores into either database, and is whole or refused."""

import os
import signal
import subprocess
from contextlib import suppress

import pytest

from citrusy.errors import CitrusyError
from citrusy.features.backups.restore import checked_backup
from tests.operations.crowd import Crowd
from tests.operations.helpers import assert_consistent, failed, finish, succeeded
from tests.support.client import ok
from tests.support.commands import citrusy
from tests.support.databases import sql
from tests.support.servers import CITRUSY, environment
from tests.support.system import eventually

pytestmark = pytest.mark.slow


def db(command, file, url):
    return citrusy("db", command, file, database_url=url)


@pytest.fixture
def backup(serve, tmp_path):
    """Of a server with one finished game."""
    server, file = serve(), tmp_path / "backup.db"
    player = server.sign_up("Clementine")
    finish(player, player.start())
    succeeded(db("backup", file, server.database_url))
    return file


def everything(player):
    """What a player can see of themselves, the boards and the days."""
    paths = ["/v1", "/v1/players/me/export", "/v1/leagues", "/v1/daily/yesterday/record"]
    paths += [f"/v1/leaderboards/{period}" for period in ("today", "yesterday", "all-time")]
    paths += [f"/v1/games/{game['id']}" for game in ok(player.get("/v1/games"))["games"]]
    seen = {path: ok(player.get(path)) for path in paths}
    return seen | {"commitment": ok(player.get("/v1/daily/today"))["commitment"]}


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_restored_server_is_the_same_and_takes_new_writes(
    server, serve, databases, target, tmp_path
):
    player, other = server.sign_up("Žofie 🍋"), server.sign_up()
    for _ in range(2):
        server.clock.advance(days=1)
        finish(other, other.start())
        finish(player, player.start())
    unfinished = player.play(player.start(variant="recipes"), until_turn=3)
    league = ok(player.post("/v1/leagues", {"name": "Orchard"}), 201)
    ok(player.post("/v1/challenges"), 201)

    file, url = tmp_path / "backup.db", databases.new(target)
    succeeded(db("backup", file, server.database_url))
    assert file.stat().st_mode & 0o077 == 0
    succeeded(db("restore", file, url))

    restored = serve(database_url=url, clock=server.clock)
    assert everything(player.on(restored)) == everything(player)
    ok(restored.nobody.post("/v1/tokens", {"recovery_code": player.recovery_code}), 201)
    assert finish(player.on(restored), unfinished)["ranked"]
    newcomer = restored.sign_up()
    ok(newcomer.post("/v1/leagues/join", {"invite_code": league["invite_code"]}))
    assert finish(newcomer, newcomer.start())["standing"]["players"] == 3
    assert_consistent(url, games=6)


def test_a_backup_under_load_is_one_moment_of_the_database(
    serve_process, database_url, databases, tmp_path
):
    server, file = serve_process(database_url=database_url), tmp_path / "backup.db"
    with Crowd(server.port) as crowd:
        crowd.wait_for(200)
        finished = {m.game["id"] for m in crowd.memories if m.game["status"] == "finished"}
        succeeded(db("backup", file, database_url))
        succeeded(citrusy("db", "check", database_url=database_url))
    assert crowd.tally.keys() == {"moves"}, "play was disturbed"
    url = databases.new("sqlite")
    succeeded(db("restore", file, url))
    succeeded(citrusy("db", "check", database_url=url))
    assert finished <= {id_ for (id_,) in sql(url, "SELECT game_id FROM board_entries")}


def test_a_restore_never_overwrites_data(backup, server):
    player = server.sign_up()
    assert "never overwrites" in failed(db("restore", backup, server.database_url))
    assert sql(server.database_url, "SELECT id FROM players") == [(player.id,)]


def test_a_database_that_was_only_started_counts_as_empty(backup, serve):
    server = serve(timezone="Europe/Prague")
    server.stop()
    succeeded(db("restore", backup, server.database_url))
    server.restart(timezone="UTC")
    assert server.nobody.board()["players"] == 1


def test_a_backup_never_overwrites_a_file(serve, tmp_path):
    file = tmp_path / "precious"
    file.write_text("as it was")
    assert "never overwrites" in failed(db("backup", file, serve().database_url))
    assert file.read_text() == "as it was"


def test_a_cut_off_or_altered_backup_is_refused(backup, databases, tmp_path):
    whole, file = backup.read_bytes(), tmp_path / "damaged.db"
    cuts = [0, 50, len(whole) - 1, *range(4096, len(whole), 4096)]
    for content in (*(whole[:size] for size in cuts), whole.replace(b"Clementine", b"Clementina")):
        file.write_bytes(content)
        with pytest.raises(CitrusyError, match="cut off, damaged"), checked_backup(file):
            pass
    url = databases.new("sqlite")
    assert "cut off, damaged" in failed(db("restore", file, url))
    assert "no Citrusy data" in failed(citrusy("db", "check", database_url=url))


def test_a_newer_backup_is_refused(backup, databases):
    sql(f"sqlite:///{backup}", "UPDATE backup_manifest SET format_version = 2")
    assert "newer Citrusy" in failed(db("restore", backup, databases.new("sqlite")))


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_command_that_is_told_to_stop_leaves_no_draft(backup, server, tmp_path, command):
    folder = tmp_path / "drafts"
    folder.mkdir()
    url = server.database_url
    sql(
        url,
        "INSERT INTO leagues (id, name, invite_code, created_at) "
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 5e4) "
        "SELECT 'id' || n, 'Orchard', 'code' || n, 0 FROM numbers",
    )
    arguments = [folder / "backup.db"]
    if command == "restore":
        arguments, url = [backup, "--replace"], f"sqlite:///{folder}/citrusy.db"
    settings = environment(database_url=url) | {"TMPDIR": str(folder)}
    with subprocess.Popen(
        [*CITRUSY, "db", command, *arguments], env=settings, stderr=subprocess.PIPE
    ) as process:
        eventually(lambda: any(file.stat().st_size for file in folder.glob("*/*.db")))
        process.terminate()
        assert process.communicate(timeout=120)[1] == b""
    assert process.returncode == 128 + signal.SIGTERM
    assert not list(folder.iterdir())


def test_a_lack_of_room_is_not_blamed_on_the_backup(backup, databases):
    resource = pytest.importorskip("resource")
    restore = subprocess.run(
        [*CITRUSY, "db", "restore", backup],
        env=environment(database_url=databases.new("sqlite")),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**16, 2**16)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert "no room for a copy" in failed(restore)


def on_a_terminal(*arguments, url):
    ours, theirs = os.openpty()
    settings = environment(database_url=url) | {"TERM": "xterm"}
    with subprocess.Popen([*CITRUSY, "db", *arguments], env=settings, stderr=theirs) as command:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # Linux's way to end a terminal's output
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert command.returncode == 0, shown
    return shown.decode()


def test_a_terminal_gets_progress_bars(backup, databases, tmp_path):
    url = databases.new("sqlite")
    for title, arguments in {
        "Restoring": ["restore", backup],
        "Checking": ["check"],
        "Backing up": ["backup", tmp_path / "again.db"],
    }.items():
        shown = on_a_terminal(*arguments, url=url)
        assert title in shown
        assert "100%" in shown
