"""A command leaves an older release's database, and any backup, as it finds them."""

import shutil

import pytest

from citrusy.db.revisions import SCHEMA_REVISION
from tests.cli.shell import citrusy as in_this_process
from tests.compatibility.capture import RELEASES
from tests.compatibility.old_code import COMMITS, unpack
from tests.compatibility.test_stored_things import copy_into_postgres, load
from tests.operations.helpers import succeeded
from tests.support.databases import run_async, sql, sqlite_file
from tests.support.servers import citrusy

NEED_THE_NEWEST_SCHEMA = [
    ("db", "check"),
    ("db", "repair-days", "--yes"),
    ("staff", "list"),
    ("staff", "add", "Ann", "--role", "admin"),
    ("players", "ban", "Ann"),
]


def run(url, *arguments):
    return in_this_process(*arguments, CITRUSY_DATABASE_URL=url)


def revision_of(url):
    [(revision,)] = sql(url, "SELECT * FROM alembic_version")
    return revision


@pytest.fixture
def old_url(release, backend, database_url, tmp_path):
    file = shutil.copy(release / "database.sqlite", tmp_path)
    if backend == "sqlite":
        shutil.move(file, sqlite_file(database_url))
    else:
        run_async(copy_into_postgres(file, database_url))
    return database_url


def test_commands_refuse_an_older_schema_until_it_is_migrated(old_url, release):
    revision = revision_of(old_url)
    for arguments in NEED_THE_NEWEST_SCHEMA if revision != SCHEMA_REVISION else []:
        refusal = run(old_url, *arguments)
        assert (refusal.code, "`citrusy db migrate`" in refusal.err) == (1, True), arguments
    assert "never overwrites" in run(old_url, "db", "restore", release / "backup.sqlite").err
    assert revision_of(old_url) == revision
    assert run(old_url, "db", "migrate").code == run(old_url, "db", "check").code == 0


@pytest.mark.slow
@pytest.mark.parametrize("release", [RELEASES / version for version in COMMITS], ids=COMMITS)
def test_the_older_release_restores_a_backup_of_its_database(
    old_url, release, databases, tmp_path, monkeypatch
):
    revision, file = revision_of(old_url), tmp_path / "backup.db"
    assert run(old_url, "db", "backup", file).code == 0
    assert revision_of(old_url) == revision

    monkeypatch.setenv("PYTHONPATH", str(unpack(release.name, tmp_path)))
    assert release.name in succeeded(citrusy("--version"))
    succeeded(citrusy("db", "backup", tmp_path / "its-own.db", database_url=old_url))
    ours, its_own = (
        sql(f"sqlite:///{each}", "SELECT * FROM backup_manifest")
        for each in (file, tmp_path / "its-own.db")
    )
    assert ours == its_own
    succeeded(citrusy("db", "restore", file, database_url=(url := databases.new("sqlite"))))
    succeeded(citrusy("db", "check", database_url=url))


def test_nothing_writes_to_a_backup(release, tmp_path):
    file = shutil.copy(release / "backup.sqlite", tmp_path / "backup.db")
    url = f"sqlite:///{file}"
    assert "The boards match" in run(url, "db", "check").out
    for arguments in [
        *NEED_THE_NEWEST_SCHEMA[1:],
        ("db", "migrate"),
        ("db", "backup", tmp_path / "again.db"),
        ("db", "restore", release / "backup.sqlite"),
    ]:
        assert "is a backup" in run(url, *arguments).err, arguments
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == (release / "backup.sqlite").read_bytes()


def test_a_backup_that_an_older_release_served_from_is_a_database(release, tmp_path):
    url = f"sqlite:///{shutil.copy(release / 'backup.sqlite', tmp_path)}"
    sql(url, "PRAGMA journal_mode = WAL")
    assert run(url, "db", "migrate").code == 0


def test_an_older_database_tells_what_was_taken_away(release, databases):
    url, name = databases.new("sqlite"), load(release / "answers.json")["player"]["name"]
    shutil.copy(release / "database.sqlite", sqlite_file(url))
    revision = revision_of(url)
    theirs = f"player_id = (SELECT id FROM players WHERE name = '{name}')"
    assert sql(url, f"DELETE FROM tokens WHERE {theirs} RETURNING 1")
    assert "Carried over" in run(url, "db", "restore", release / "backup.sqlite", "--replace").out
    assert sql(url, f"SELECT * FROM tokens WHERE {theirs}") == []
    assert revision_of(f"{url}.replaced-1") == revision
