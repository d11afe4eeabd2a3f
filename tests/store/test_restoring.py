"""A restore into PostgreSQL is whole or leaves nothing, whoever else is connected."""

from pathlib import Path

import asyncpg
import pytest

from citrusy.errors import CitrusyError
from citrusy.store.restore import checked_backup
from tests.store.opened import with_database
from tests.support.client import ok, refused
from tests.support.commands import succeeds
from tests.support.databases import run_async, sql

RELEASED = Path(__file__).parents[1] / "compatibility" / "releases" / "1.0.0" / "backup.sqlite"
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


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
