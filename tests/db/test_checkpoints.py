"""No checkpoint can meet SQLite's WAL-reset bug, and the write-ahead log stays short.

The bug needs a rival to start the log afresh after a checkpoint has begun, and that checkpoint to
go on and copy. Python cannot pause SQLite between the two. So a rival tries both steps itself
whenever one of our checkpoints begins, and the locks that are held then must stop it.
"""

import asyncio
import sqlite3
import threading
from contextlib import closing, suppress

import pytest

from citrusy.db.migration import connect_file
from citrusy.db.sqlite.connection import LOG_BYTES
from citrusy.db.sqlite.file import beside
from tests.support.databases import sql, sqlite_file
from tests.support.opened import with_database

STEP = LOG_BYTES // 4
FILL = f"INSERT INTO ballast VALUES (zeroblob({STEP}))"


@pytest.fixture
def url(databases):
    with_database(url := databases.new("sqlite"))
    sql(url, "CREATE TABLE ballast (bytes)")
    return url


@pytest.fixture
def races(url, monkeypatch):
    """For each of our checkpoints, whether the rival won."""
    connect, results = sqlite3.connect, []

    def race():
        with (
            closing(connect(sqlite_file(url), timeout=0, isolation_level=None)) as rival,
            suppress(sqlite3.OperationalError),
        ):
            rival.execute("PRAGMA wal_checkpoint").fetchall()
            rival.execute("INSERT INTO ballast VALUES ('rival')")
            return rival.execute("PRAGMA wal_checkpoint").fetchall() == [(0, 1, 1)]
        return False

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(
            lambda statement: "wal_checkpoint" in statement and results.append(race())
        )
        return connection

    monkeypatch.setattr(sqlite3, "connect", watched)
    return results


async def fill(db, statement=FILL):
    """Gives the size of the log."""
    async with db.write() as writer:
        writer.execute(statement)
    return beside(db.path, "-wal").stat().st_size


def test_a_scrub_leaves_no_room_for_the_bug(url, races):
    async def job(db):
        await fill(db)
        await db.scrub()

    with_database(url, job)
    assert len(races) >= 2
    assert not any(races)


def test_the_first_opening_leaves_no_room_for_the_bug(url, races):
    sql(url, "PRAGMA application_id = 0")
    with_database(url)
    assert races
    assert not any(races)


def test_the_log_is_kept_short_only_by_safe_checkpoints(url, races):
    async def job(db):
        return [await fill(db) for _ in range(14)]

    assert max(with_database(url, job)) < LOG_BYTES + 2 * STEP
    assert len(races) >= 3
    assert not any(races)


def test_a_write_that_has_waited_for_a_large_commit_goes_before_its_checkpoint(url, races):
    committing, queued = threading.Event(), threading.Event()

    def hold_the_commit(statement):
        if statement == "COMMIT":
            committing.set()
            queued.wait()

    async def write_much(db):
        async with db.write() as writer:
            writer.driver.set_trace_callback(hold_the_commit)
            for _ in range(6):
                writer.execute(FILL)

    async def checkpoints_before_a_write(db):
        async with db.write():
            return len(races)

    async def job(db):
        races.clear()
        large = asyncio.create_task(write_much(db))
        await asyncio.to_thread(committing.wait)
        asyncio.get_running_loop().call_soon(queued.set)
        waited = await checkpoints_before_a_write(db)
        await large
        return waited, await checkpoints_before_a_write(db)

    assert with_database(url, job) == (0, 1)


def test_the_log_is_kept_short_while_writes_are_always_waiting(url):
    a_little = f"INSERT INTO ballast VALUES (zeroblob({STEP // 16}))"

    async def keep_filling(db):
        return max([await fill(db, a_little) for _ in range(8)])

    async def job(db):
        return await asyncio.gather(*(keep_filling(db) for _ in range(32)))

    assert max(with_database(url, job)) < LOG_BYTES + 2 * STEP


def test_the_log_shrinks_once_a_long_reader_has_gone(url):
    async def job(db):
        async with db.read() as snapshot:
            snapshot.execute("SELECT count(*) FROM ballast")
            assert [await fill(db) for _ in range(7)][-1] > 7 * STEP
        await fill(db)
        assert await fill(db) <= LOG_BYTES

    with_database(url, job)


def test_a_migrations_connection_makes_no_checkpoint_while_it_is_open(url):
    file = sqlite_file(url)
    before = file.stat().st_size
    with connect_file(file) as connection:
        for _ in range(6):
            connection.exec_driver_sql(FILL)
        assert file.stat().st_size == before
    assert file.stat().st_size > before
