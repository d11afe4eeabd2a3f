"""Reads and writes, above all those that share a commit in SQLite's one writer."""

import asyncio

import pytest
from sqlalchemy import bindparam, insert, select, update

from citrusy.core.tables import quotas
from citrusy.db.query import Command, Query
from citrusy.db.session import Duplicate, NestedWrite
from tests.support.databases import sql
from tests.support.opened import with_database
from tests.support.system import at_once

ADD = Command(insert(quotas).values(key=bindparam("key"), used=0, resets_at=0))
COUNT = Query(select(quotas.c.used).with_for_update(), int)
SET_COUNT = Command(update(quotas).values(used=bindparam("count")))
KEYS = Query(select(quotas.c.key).order_by(quotas.c.key), bytes)


async def add(db, *keys, then=None):
    async with db.write() as tx:
        for key in keys:
            await tx.run(ADD, key=key)
        if then:
            await then()


def stored(url):
    return [key for (key,) in sql(url, "SELECT key FROM quotas ORDER BY key")]


def test_no_increment_is_lost_between_tasks_or_between_workers(database_url):
    async def increment(db):
        async with db.write() as tx:
            count = await tx.one(COUNT)
            await asyncio.sleep(0)
            await tx.run(SET_COUNT, count=count + 1)

    async def work(db):
        for _ in range(4):
            await asyncio.gather(*(increment(db) for _ in range(25)))

    with_database(database_url, lambda db: add(db, b"counter"))
    at_once([lambda: with_database(database_url, work)] * 2)
    assert sql(database_url, "SELECT used FROM quotas") == [(200,)]


def test_a_write_that_fails_is_undone_and_harms_no_other(database_url):
    async def fail():
        raise LookupError

    async def job(db):
        writes = [add(db, b"a"), add(db, b"b", b"b"), add(db, b"c", then=fail), add(db, b"d")]
        return await asyncio.gather(*writes, return_exceptions=True)

    outcomes = with_database(database_url, job)
    assert [outcome and type(outcome) for outcome in outcomes] == [
        None,
        Duplicate,
        LookupError,
        None,
    ]
    assert stored(database_url) == [b"a", b"d"]


def test_a_write_is_committed_by_the_time_it_returns(database_url):
    async def add_and_look(db, key):
        await add(db, key)
        assert key in stored(database_url)

    with_database(
        database_url, lambda db: asyncio.gather(*(add_and_look(db, bytes([n])) for n in range(30)))
    )
    assert len(stored(database_url)) == 30


def test_a_committed_write_returns_though_the_next_one_hangs(databases):
    async def job(db):
        go_on = asyncio.Event()
        full_commit = [asyncio.create_task(add(db, bytes([n]))) for n in range(8)]
        slow = asyncio.create_task(add(db, b"slow", then=go_on.wait))
        await asyncio.wait_for(asyncio.gather(*full_commit), 60)
        go_on.set()
        await slow

    url = databases.migrated("sqlite")
    with_database(url, job)
    assert len(stored(url)) == 9


@pytest.mark.parametrize("moments", range(8))
def test_a_write_cancelled_at_any_moment_is_all_or_nothing_and_harms_no_other(databases, moments):
    url = databases.migrated("sqlite")

    async def slowly(db):
        async with db.write() as tx:
            for key in (b"b", b"c"):
                await tx.run(ADD, key=key)
                await asyncio.sleep(0)

    async def job(db):
        writes = [
            asyncio.create_task(write) for write in (add(db, b"a"), slowly(db), add(db, b"d"))
        ]
        for _ in range(moments):
            await asyncio.sleep(0)
        writes[1].cancel()
        await asyncio.wait(writes)
        await asyncio.gather(writes[0], writes[2], add(db, b"e"))

    with_database(url, job)
    assert b"".join(stored(url)) in (b"ade", b"abcde")


def test_a_write_cancelled_half_way_is_undone(database_url):
    async def job(db):
        half_way = asyncio.Event()

        async def hang():
            half_way.set()
            await asyncio.Future()

        write = asyncio.create_task(add(db, b"a", then=hang))
        await half_way.wait()
        write.cancel()
        await asyncio.wait([write])
        await add(db, b"b")

    with_database(database_url, job)
    assert stored(database_url) == [b"b"]


def test_a_read_is_one_snapshot_and_sees_no_unfinished_write(database_url):
    async def job(db):
        async def look():
            assert await db.all(KEYS) == []

        async with db.read() as snapshot:
            assert await snapshot.all(KEYS) == []
            await add(db, b"a", then=look)
            assert await snapshot.all(KEYS) == []
        return await db.all(KEYS)

    assert with_database(database_url, job) == [b"a"]


@pytest.mark.parametrize(
    "write_again",
    [lambda db: add(db, b"inner"), lambda db: db.run(ADD, key=b"inner")],
    ids=["a transaction", "a statement"],
)
def test_a_nested_write_raises_and_undoes_the_outer_one(database_url, write_again):
    async def job(db):
        async with asyncio.timeout(60):
            with pytest.raises(NestedWrite):
                await add(db, b"outer", then=lambda: write_again(db))
        await add(db, b"later")

    with_database(database_url, job)
    assert stored(database_url) == [b"later"]


def test_a_write_stays_guarded_after_a_read_and_a_refusal_inside_it(database_url):
    async def job(db):
        async with asyncio.timeout(60), db.write() as tx:
            for _ in range(2):
                async with db.read() as snapshot:
                    await snapshot.all(KEYS)
                with pytest.raises(NestedWrite):
                    await add(db, b"inner")
            await tx.run(ADD, key=b"outer")

    with_database(database_url, job)
    assert stored(database_url) == [b"outer"]


def test_a_task_that_was_started_inside_a_write_may_write(database_url):
    async def job(db):
        async with db.write() as tx:
            await tx.run(ADD, key=b"a")
            started = asyncio.gather(add(db, b"b"), db.run(ADD, key=b"c"))
            await asyncio.sleep(0)
        await started

    with_database(database_url, job)
    assert stored(database_url) == [b"a", b"b", b"c"]
