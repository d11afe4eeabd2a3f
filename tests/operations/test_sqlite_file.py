"""SQLite's file is lost or replaced, a restore is put in its place, or the library is too old."""

import shutil
import signal
import sqlite3
from pathlib import Path

import pytest

from citrusy.errors import CitrusyError
from tests.cli.shell import citrusy as in_this_process
from tests.operations.helpers import failed, succeeded, wal_size
from tests.support.client import ok, refused
from tests.support.commands import succeeds
from tests.support.databases import sql, sqlite_file
from tests.support.opened import with_database
from tests.support.servers import citrusy
from tests.support.system import eventually


def names(url):
    return sorted(name for (name,) in sql(url, "SELECT name FROM players"))


@pytest.fixture
def backup(serve, tmp_path):
    server, file = serve(), tmp_path / "backup.db"
    server.sign_up("Clementine")
    succeeds(server, "db", "backup", file)
    return file


@pytest.fixture
def idle(serve_process):
    """A server past its first housekeeping, which ends by moving the log into the file."""
    server = serve_process()
    eventually(lambda: wal_size(server) == 0)
    return server


@pytest.fixture
def killed(idle):
    """The URL of a database whose only player is in a log that was left behind."""
    idle.sign_up("Bergamot")
    idle.stop(signal.SIGKILL)
    assert wal_size(idle) > 0
    return idle.database_url


@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
def test_no_write_is_answered_once_a_file_is_gone(serve, suffix):
    server = serve()
    Path(f"{sqlite_file(server.database_url)}{suffix}").unlink()
    refused(server.nobody.post("/v1/players"), 503, "unavailable")
    refused(server.nobody.get("/readyz"), 503, "unavailable")
    assert sqlite_file(server.database_url).exists() == bool(suffix)


@pytest.mark.slow
def test_an_idle_server_notices_a_swap_and_spoils_neither_file(idle, backup, tmp_path):
    idle.sign_up("Bergamot")
    file = sqlite_file(idle.database_url)
    file.rename(tmp_path / "old.db")
    backup.rename(file)
    eventually(lambda: "while in use. Nothing more can be stored." in idle.log)
    for path in ("/readyz", "/v1/leaderboards/all-time"):
        refused(idle.nobody.get(path), 503, "unavailable")
    assert idle.stop() == 0
    assert names(idle.database_url) == ["Clementine"]
    assert names(f"sqlite:///{tmp_path}/old.db") == ["Bergamot"]


@pytest.mark.slow
def test_a_copy_over_the_open_file_is_noticed(idle, backup):
    shutil.copyfile(backup, sqlite_file(idle.database_url))
    eventually(lambda: "was overwritten while in use" in idle.log)
    refused(idle.nobody.post("/v1/players"), 503, "unavailable")


@pytest.mark.slow
def test_a_log_is_applied_only_to_its_own_database(killed, backup, tmp_path):
    file, elsewhere = sqlite_file(killed), tmp_path / "elsewhere"
    elsewhere.mkdir()
    for each in tmp_path.glob(f"{file.name}*"):
        shutil.copy(each, elsewhere)
    with_database(copy := f"sqlite:///{elsewhere / file.name}")
    assert names(copy) == ["Bergamot"]
    assert list(elsewhere.iterdir()) == [sqlite_file(copy)]

    succeeded(citrusy("db", "restore", backup, database_url=f"sqlite:///{tmp_path}/other.db"))
    (tmp_path / "other.db").replace(file)
    assert "move the -wal" in failed(citrusy("serve", "--port", 0, database_url=killed))
    for suffix in ("-wal", "-shm"):
        Path(f"{file}{suffix}").unlink()
    with_database(killed)
    assert names(killed) == ["Clementine"]


@pytest.mark.slow
def test_replace_puts_a_restore_in_place_and_keeps_what_was_there(killed, backup, serve):
    file = sqlite_file(killed)
    said = succeeded(citrusy("db", "restore", backup, "--replace", database_url=killed))
    assert f"{file}.replaced-1" in said
    assert sorted(file.parent.glob(f"{file.name}*")) == [file, Path(f"{file}.replaced-1")]
    assert file.stat().st_mode & 0o077 == 0
    assert names(f"{killed}.replaced-1") == ["Bergamot"]

    file.write_text("These are no pages.\n" * 1000)
    succeeded(citrusy("db", "restore", backup, "--replace", database_url=killed))
    serve(database_url=killed).sign_up("Kumquat")
    assert names(killed) == ["Clementine", "Kumquat"]
    assert names(f"{killed}.replaced-1") == ["Bergamot"]


@pytest.mark.slow
def test_replace_changes_nothing_under_a_server_or_from_a_bad_backup(serve, backup, tmp_path):
    server = serve()
    replace = ("db", "restore", backup, "--replace")
    assert "is in use" in failed(citrusy(*replace, database_url=server.database_url))
    server.sign_up("Bergamot")
    ok(server.nobody.get("/readyz"))
    server.stop()

    backup.write_bytes(backup.read_bytes()[:-1])
    before = set(tmp_path.iterdir())
    assert "damaged" in failed(citrusy(*replace, database_url=server.database_url))
    assert set(tmp_path.iterdir()) == before
    assert names(server.database_url) == ["Bergamot"]


def test_replace_is_only_for_sqlite():
    refusal = in_this_process(
        "db", "restore", "backup.db", "--replace", CITRUSY_DATABASE_URL="postgresql:///citrusy"
    )
    assert (refusal.code, "is for SQLite" in refusal.err) == (1, True)


def test_a_sqlite_that_is_too_old_is_refused_before_a_file_is_made(monkeypatch, databases):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    url = databases.new("sqlite")
    with pytest.raises(CitrusyError, match=r"SQLite 3\.34\.1, and Citrusy needs 3\.35"):
        with_database(url)
    assert not sqlite_file(url).exists()
