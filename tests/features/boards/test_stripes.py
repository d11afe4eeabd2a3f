"""On PostgreSQL, a busy count is the sum of several rows."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.load.fill import fill
from benchmarks.load.people import account
from citrusy.features.boards import scoring, statements
from citrusy.features.boards.credits import Credit
from citrusy.settings import Settings
from tests.support.client import ok
from tests.support.commands import succeeds
from tests.support.databases import migrate, run_async, sql
from tests.support.opened import with_database

PLAYERS = [account(number).id for number in range(40)]


@pytest.fixture
def backend():
    return "postgresql"


@pytest.fixture
def url(databases):
    """It has the `PLAYERS`, who are on no board."""
    settings = Settings(database_url=databases.new("postgresql"))
    run_async(fill(settings, 0, signed_in=0, playing=len(PLAYERS), days_ago=0, veterans=False))
    return migrate(settings.database_url)


def test_an_uncommitted_finish_holds_up_only_the_players_of_its_stripe(url):
    async def finish(db, player_id):
        async with db.write() as tx:
            await scoring.add(tx, [Credit(player_id, "board", -50, 0, games=1)])

    async def check(db):
        async with db.write() as tx:
            await scoring.add(tx, [Credit(PLAYERS[0], "board", -50, 0, games=1)])
            others = [asyncio.create_task(finish(db, other)) for other in PLAYERS[1:6]]
            passed, _ = await asyncio.wait(others, timeout=60, return_when=asyncio.FIRST_COMPLETED)
            assert [task.exception() for task in passed] == [None] * len(passed) != []
        await asyncio.gather(*others)
        assert await statements.tally(db, "board", 50) == (0, 6, 6)

    with_database(url, check)


def test_counts_stay_exact_across_stripes_and_past_the_last_striped_bucket(url):
    totals = dict.fromkeys(PLAYERS, 0)

    async def check(db):
        for scores in ([-1, 0, 127, 128], [0, 1, 1919, 1920, 5000]):
            async with db.write() as tx:
                for number, player in enumerate(PLAYERS):
                    totals[player] += (score := scores[number % len(scores)])
                    await scoring.add(tx, [Credit(player, "board", -score, 0, games=1)])
            now = list(totals.values())
            assert await statements.distribution(db, "board") == [
                (total, now.count(total)) for total in sorted(set(now))
            ]
            for total in set(now):
                above = sum(other > total for other in now)
                assert await statements.tally(db, "board", total) == (
                    above,
                    now.count(total),
                    len(now),
                )

    with_database(url, check)
    striped = sql(url, "SELECT shift, max(bucket) FROM board_counts WHERE stripe > 0 GROUP BY 1")
    assert dict(striped) == {statements.FINE: 127, statements.COARSE: 15}


def test_players_whom_a_migration_counted_in_one_stripe_leave_through_others(server):
    players = server.finishers(30, 30, 20, 20)
    sql(
        server.database_url,
        "WITH old AS (DELETE FROM board_counts RETURNING *) INSERT INTO board_counts "
        "SELECT board, shift, bucket, 99, sum(players) FROM old GROUP BY 1, 2, 3",
    )
    with ThreadPoolExecutor() as threads:
        list(threads.map(server.ban, players[:3]))
    assert sql(server.database_url, "SELECT min(players) < 0 FROM board_counts") == [(True,)]
    assert players[3].distribution() == [(20, 1)]
    assert ok(players[3].get("/v1/leaderboards/all-time"))["me"]["rank"] == 1
    succeeds(server, "db", "check")
