"""A restore is whole or leaves nothing, whoever else is connected."""

import subprocess
import sys
from pathlib import Path

import asyncpg
import pytest

from citrusy.errors import CitrusyError
from citrusy.features.backups.replacing import replacing
from citrusy.features.backups.restore import checked_backup
from tests.support.client import ok, refused
from tests.support.commands import succeeds
from tests.support.databases import run_async, sql
from tests.support.opened import with_database

RELEASED = Path(__file__).parents[2] / "compatibility" / "releases" / "1.0.0" / "backup.sqlite"
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"

FULL_DISK_AT_THE_CLOSE = """
import resource, sqlite3, sys
draft = sqlite3.connect(sys.argv[1], isolation_level=None)
draft.execute("PRAGMA journal_mode = WAL")
draft.execute("CREATE TABLE rows AS SELECT zeroblob(1000000)")
resource.setrlimit(resource.RLIMIT_FSIZE, (2**16, 2**16))
draft.close()
"""


def restore(url, meanwhile):
    """`meanwhile` is called once, when the first rows have been sent."""
    calls = [meanwhile]

    def progress(done, total):
        while calls:
            calls.pop()()

    async def job(db):
        with checked_backup(RELEASED) as backup:
            await backup.restore_into(db, progress)

    with_database(url, job, if_older="leave", long_jobs=True)


def test_a_restore_that_loses_its_connection_leaves_no_table(databases):
    url = databases.new("postgresql")
    cut_off = (
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    with pytest.raises(CitrusyError, match="Cannot use PostgreSQL"):
        restore(url, lambda: sql(url, cut_off))
    assert sql(url, TABLES) == []


def test_a_running_server_sees_nothing_until_the_restore_is_whole(databases, serve):
    server = serve(database_url=(url := databases.new("postgresql")))
    for statement in ("ALTER SCHEMA public RENAME TO lost", "CREATE SCHEMA public"):
        sql(url, statement)

    def visit():
        for path in ("/v1/daily/today", "/readyz"):
            refused(server.nobody.get(path), 503, "unavailable")

    restore(url, visit)
    server.clock.advance(days=2)  # past the backup's last game
    ok(server.nobody.get("/readyz"))
    assert server.nobody.board("all-time")["players"]


def test_nobody_writes_into_tables_that_are_being_restored(databases):
    with_database(url := databases.new("postgresql"))

    async def write():
        connection = await asyncpg.connect(url)
        try:
            async with connection.transaction():
                await connection.execute("LOCK TABLE players IN ROW EXCLUSIVE MODE NOWAIT")
        finally:
            await connection.close()

    def try_to_write():
        with pytest.raises(asyncpg.LockNotAvailableError):
            run_async(write())

    restore(url, try_to_write)


def test_a_day_that_nobody_has_played_gives_way(server):
    server.nobody.day()
    assert "restored as it is" in succeeds(server, "db", "restore", RELEASED)
    succeeds(server, "db", "check")


def test_a_file_whose_log_did_not_fit_into_it_replaces_nothing(tmp_path):
    pytest.importorskip("resource")
    (path := tmp_path / "citrusy.db").write_text("as it was")
    with pytest.raises(CitrusyError, match="has room"), replacing(path) as (draft, _):
        subprocess.run([sys.executable, "-c", FULL_DISK_AT_THE_CLOSE, draft], check=True)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "as it was"
