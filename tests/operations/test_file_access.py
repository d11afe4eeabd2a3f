"""SQLite's files are private, and a refusal of access names the user who needs it."""

import os
import subprocess
import sys

import pytest

from tests.operations.helpers import failed
from tests.support.commands import succeeds
from tests.support.databases import sql
from tests.support.opened import with_database
from tests.support.servers import CITRUSY, citrusy, environment
from tests.support.system import program

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "citrusy.db"


def url(file):
    return f"sqlite:///{file}"


def make_public(file, mode=0o644):
    file.touch()
    file.chmod(mode)


def refusal(file, *arguments):
    """Root runs the command without its right to ignore permissions."""
    plainly = [] if os.geteuid() else [program("setpriv"), "--bounding-set=-all", "--inh-caps=-all"]
    command = subprocess.run(
        [*plainly, *CITRUSY, *map(str, arguments)],
        env=environment(database_url=url(file)),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )
    assert f"user id {os.geteuid()}" in failed(command)
    return command.stderr


@pytest.mark.parametrize("statement", ["SELECT 1", "PRAGMA journal_mode = WAL"])
def test_a_file_that_was_made_beforehand_becomes_private(file, statement):
    make_public(file)
    sql(url(file), statement)
    for suffix in ("-wal", "-shm"):
        make_public(file.with_name(file.name + suffix))

    async def job(_):
        return [
            each.stat().st_mode & 0o777
            for each in file.parent.glob("*.db*")
            if each.suffix != ".db-wal-owner"
        ]

    assert with_database(url(file), job) == [0o600] * 3


def test_a_database_in_use_keeps_the_permissions_that_it_was_given(file):
    with_database(url(file))
    file.chmod(0o640)
    with_database(url(file))
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.slow
def test_a_restore_in_place_of_an_empty_file_is_private(serve, file, tmp_path):
    succeeds(serve(), "db", "backup", backup := tmp_path / "backup.db")
    make_public(file)
    assert citrusy("db", "restore", backup, "--replace", database_url=url(file)).returncode == 0
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
def test_a_public_empty_file_of_another_user_is_refused(file):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    make_public(file, 0o666)
    os.chown(file, 10001, 10001)
    assert "anyone can read" in refusal(file, "db", "migrate")
    assert file.stat().st_size == 0


@pytest.mark.slow
@pytest.mark.parametrize("has_data", [False, True])
def test_a_folder_that_cannot_be_written_names_the_user(file, has_data):
    if has_data:
        with_database(url(file))
    file.parent.chmod(0o555)
    assert f"read and write {file.parent}." in refusal(file, "serve", "--port", 0)


@pytest.mark.slow
@pytest.mark.parametrize("mode", [0o000, 0o444])
def test_a_file_that_cannot_be_written_names_the_user(file, mode):
    with_database(url(file))
    file.chmod(mode)
    refusal(file, "serve", "--port", 0)


@pytest.mark.slow
def test_a_backup_to_a_folder_that_cannot_be_written_names_the_user(serve, tmp_path):
    (folder := tmp_path / "backups").mkdir(0o555)
    file = serve().database_url.removeprefix("sqlite:///")
    assert str(folder) in refusal(file, "db", "backup", folder / "backup.db")
