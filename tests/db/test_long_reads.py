"""Queries that take seconds leave the rest of a server alone."""

import asyncio
import time

import pytest
from sqlalchemy import bindparam, func, literal, select

from citrusy.db.query import Query
from citrusy.db.session import LONG_READS_AT_ONCE, DatabaseUnavailable
from tests.db.test_transactions import KEYS, add
from tests.support.databases import sql
from tests.support.limits import set_limit
from tests.support.opened import with_database
from tests.support.system import eventually

_numbers = select(literal(1).label("n")).cte(recursive=True)
ENDLESS = Query(select(func.count()).select_from(_numbers.union_all(select(_numbers.c.n))), int)
SLEEP = Query(select(func.pg_sleep(bindparam("seconds"))), str)


async def run_endlessly(db):
    async with db.long_read() as snapshot:
        await snapshot.one(ENDLESS)


def test_a_long_read_is_one_snapshot(database_url):
    async def job(db):
        await add(db, b"a")
        async with db.long_read() as snapshot:
            assert await snapshot.all(KEYS) == [b"a"]
            await add(db, b"b")
            assert await snapshot.all(KEYS) == [b"a"]

    with_database(database_url, job)


def endless_queries(url):
    active = "datname = current_database() AND state = 'active' AND query LIKE '%AS n UNION%'"
    return sql(url, f"SELECT pid FROM pg_stat_activity WHERE {active} AND pid != pg_backend_pid()")


async def until_they_run(url):
    """Nothing lists SQLite's queries, but its thread is the only other one that is busy."""

    def used_by_other_threads():
        return time.process_time() - time.thread_time()

    before = used_by_other_threads()
    async with asyncio.timeout(60):
        while not (  # noqa: ASYNC110
            used_by_other_threads() > before + 0.1
            if url.startswith("sqlite")
            else len(endless_queries(url)) == LONG_READS_AT_ONCE
        ):
            await asyncio.sleep(0.01)


def test_others_go_on_during_long_reads_which_stop_when_cancelled(database_url, backend):
    async def job(db):
        reads = [asyncio.create_task(run_endlessly(db)) for _ in range(20)]
        await until_they_run(database_url)
        await add(db, b"a")
        assert not any(read.done() for read in reads)
        for read in reads:
            read.cancel()
        await asyncio.wait(reads)
        if backend == "postgresql":  # before the database is closed, which sends nothing more
            await asyncio.to_thread(eventually, lambda: not endless_queries(database_url), 30)
        async with db.long_read() as snapshot:
            return await snapshot.all(KEYS)

    assert with_database(database_url, job) == [b"a"]


def test_even_a_long_read_has_a_limit(database_url, monkeypatch):
    set_limit(monkeypatch, "LONG_READ_SECONDS", 0.05)

    async def job(db):
        with pytest.raises(DatabaseUnavailable):
            await run_endlessly(db)

    with_database(database_url, job)


@pytest.mark.slow
def test_closing_the_database_leaves_no_connection_to_the_garbage_collector(databases, monkeypatch):
    set_limit(monkeypatch, "LONG_READ_SECONDS", 0.05)

    async def job(db):
        with pytest.raises(DatabaseUnavailable):
            async with db.long_read() as snapshot:
                await snapshot.one(ENDLESS)
        await db.close()
        return snapshot.driver.is_closed()

    assert with_database(databases.migrated("postgresql"), job)


def test_a_long_read_that_is_cancelled_just_as_it_begins_stops_too(databases):
    async def job(db):
        for steps in list(range(8)) * 10:
            read = asyncio.create_task(run_endlessly(db))
            for _ in range(steps):
                await asyncio.sleep(0)
            read.cancel()
            assert (await asyncio.wait([read], timeout=30))[0]

    with_database(databases.migrated("sqlite"), job)


@pytest.mark.slow
@pytest.mark.impatient
def test_only_a_long_read_may_outlast_the_usual_limit(databases):
    async def job(db):
        async with db.long_read() as snapshot:
            await snapshot.one(SLEEP, seconds=3.2)
        with pytest.raises(DatabaseUnavailable):
            await db.one(SLEEP, seconds=30)

    with_database(databases.migrated("postgresql"), job)
