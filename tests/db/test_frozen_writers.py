"""A process that stops inside a write on PostgreSQL does not keep its locks from the others."""

import asyncio
from contextlib import asynccontextmanager, suppress

import asyncpg
import pytest

from citrusy.db.opening import open_database
from citrusy.db.postgres.connection import SIGNATURE
from citrusy.db.session import DatabaseUnavailable
from citrusy.settings import Settings
from tests.db.test_transactions import ADD, COUNT, KEYS, SET_COUNT, add
from tests.support.opened import with_database
from tests.support.postgres import pgbouncer

pytestmark = pytest.mark.slow

SILENCE = 1.0


@pytest.fixture(params=["direct", "pooled"])
def url(request, databases, monkeypatch):
    monkeypatch.setattr("citrusy.db.postgres.locks.SILENCE_SECONDS", SILENCE)
    direct = databases.migrated("postgresql")
    with_database(direct, lambda db: add(db, b"counter"))
    if request.param == "direct":
        yield direct
    else:
        with pgbouncer(direct, "[pgbouncer]\npool_mode = transaction", pool_size=10) as pooled:
            yield pooled


async def keep_trying(db, count):
    async with asyncio.timeout(60):
        while True:
            with suppress(DatabaseUnavailable):
                async with db.write() as tx:
                    return await tx.run(SET_COUNT, count=count)


@asynccontextmanager
async def another(url, **options):
    async with open_database(Settings(database_url=url), **options) as db:
        yield db


@pytest.mark.parametrize("where", ["between statements", "within a statement", "in a command"])
def test_a_silent_holder_is_ended_and_its_write_is_undone(url, where):
    async def freeze(frozen, db):
        async with frozen.write() as tx:
            await tx.run(SET_COUNT, count=1)
            if where == "within a statement":
                await tx.driver.prepare(f"{SIGNATURE}SELECT 1", name="")
            await keep_trying(db, 2)

    async def job(db):
        async with another(url, long_jobs=where == "in a command") as frozen:
            with pytest.raises(DatabaseUnavailable):
                await freeze(frozen, db)
            assert await frozen.one(COUNT) == 2

    with_database(url, job)


@pytest.mark.impatient
def test_snapshots_long_jobs_and_other_programs_may_pause(url):
    async def job(db):
        stranger = await asyncpg.connect(url, statement_cache_size=0)
        await stranger.execute("BEGIN; UPDATE quotas SET used = 7")
        async with another(url, long_jobs=True) as command, command.write() as tx, db.read() as old:
            await tx.run(ADD, key=b"restored")
            assert await old.all(KEYS) == [b"counter"]
            with pytest.raises(DatabaseUnavailable):
                await db.run(SET_COUNT, count=2)
            assert await old.all(KEYS) == [b"counter"]
        await stranger.execute("COMMIT")
        await stranger.close()
        assert sorted(await db.all(COUNT)) == [0, 7]

    with_database(url, job)
