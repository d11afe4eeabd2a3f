"""Every hot statement reaches its rows through an index, and sorts nothing.

That is why a board of a million costs what a board of a thousand does. To see the plans:
`python3 run.py test tests/db/test_query_plans.py -rP`.
"""

import re
from datetime import date
from types import SimpleNamespace

import sqlalchemy as sa

from benchmarks.load.fill import fill
from benchmarks.load.people import account
from citrusy.core.calendar import month_of
from citrusy.db.query import Query
from citrusy.db.session import Session
from citrusy.features.access import statements as access
from citrusy.features.boards import statements as boards
from citrusy.features.boards import windows
from citrusy.features.days import statements as days
from citrusy.features.games import forfeit_statements
from citrusy.features.games import statements as games
from citrusy.settings import Settings
from tests.support.databases import migrate, run_async, sql
from tests.support.opened import with_database

PLAYERS = 3000

BY_ORDER = {
    "sqlite": r"entries USING (COVERING )?INDEX ix_board_entries_(total|rating) \(board=\?",
    "postgresql": r"Index (Only )?Scan (Backward )?using ix_board_entries_(total|rating)",
}
FROM_THE_KEY = {
    "sqlite": BY_ORDER["sqlite"] + r".* AND \(negated_\w+,finished_at,player_id\)[<>]",
    "postgresql": BY_ORDER["postgresql"] + r".*\n\s*Index Cond:.*ROW\(negated_\w+, finished_at",
}
ON_BOTH_SIDES = {name: rf"({plan}[\s\S]*){{2}}" for name, plan in FROM_THE_KEY.items()}
ONE_ENTRY = {
    "sqlite": r"PRIMARY KEY \(player_id=\? AND board=\?",
    "postgresql": "using pk_board_entries",
}
ONE_GAME = {"sqlite": r"SEARCH games USING .*\(id=\?", "postgresql": "using pk_games"}
COUNTS = {"sqlite": r"board_counts USING PRIMARY KEY", "postgresql": "pk_board_counts"}
ONE_TOKEN = {"sqlite": r"\(hash=\?", "postgresql": "using pk_tokens"}
WALKS_OR_SORTS = r"SCAN (?!CONSTANT|anon_)|TEMP B-TREE|Seq Scan on (?!contests)|Sort"
"""An `anon_` is a few rows that were found by an index, and there are only two contests."""


def using(index):
    return {"sqlite": f"INDEX {index}", "postgresql": f"(using|on) {index}"}


class Explaining(Session):
    """Runs statements on a database, and keeps the plan of each."""

    def __init__(self, db):
        self._db = db
        self.backend = db.backend
        self.plans = []

    async def fetch(self, query, parameters):
        compiled = query.compiled(self._db.backend)
        explain = "EXPLAIN QUERY PLAN" if self._db.backend == "sqlite" else "EXPLAIN"
        explained = SimpleNamespace(
            sql=f"{explain} {compiled.sql}", arguments=compiled.arguments, writes=False
        )
        rows = await self._db.fetch(SimpleNamespace(compiled=lambda _: explained), parameters)
        self.plans.append("\n".join(row[-1] for row in rows))
        return await self._db.fetch(query, parameters)


def test_hot_statements_use_their_indexes(backend, databases):
    database_url = databases.new(backend)
    settings = Settings(database_url=database_url)
    contest = run_async(
        fill(settings, PLAYERS, signed_in=PLAYERS, playing=0, days_ago=0, veterans=True)
    )
    migrate(database_url)
    if backend == "postgresql":
        sql(database_url, "ANALYZE")
    someone = account(7)
    key = boards.Key(-40, contest.opens_at, someone.id)

    async def check(db):
        game = await games.by_id(db, someone.game_id)
        for index, function, *arguments in [
            *(
                case
                for board in ((contest.id, "total"), ("all-time:classic", "rating"))
                for case in [
                    (BY_ORDER, windows.top, *board, someone.id, 26),
                    (FROM_THE_KEY, windows.after, *board, someone.id, key, 26),
                    (FROM_THE_KEY, windows.before, *board, someone.id, key, 26),
                    (ON_BOTH_SIDES, windows.around, *board, someone.id, 13, 13),
                ]
            ),
            (ONE_ENTRY, boards.months_of, someone.id, [month_of(date.fromisoformat(contest.date))]),
            (using("ix_games_unsettled"), boards.next_unsettled_day, ""),
            (using("ix_games_unsettled"), forfeit_statements.unsettled, contest.id, 100),
            (FROM_THE_KEY, boards.after, contest.id, key, 26),
            (FROM_THE_KEY, days.games_after, contest.id, key, 26),
            (ONE_ENTRY, boards.entry, contest.id, someone.id),
            (COUNTS, boards.tally, contest.id, 40),
            (ONE_TOKEN, access.player_of_token, b"x"),
            (ONE_GAME, games.by_id, game.id),
            (ONE_GAME, games.advance, game, game.moves, b"x"),
            (ONE_GAME, games.with_player_of_token, game.id, b"x"),
            (ONE_GAME, games.finish_in_time, game, game.moves),
            (COUNTS, games.in_contest_with_place, someone.id, contest.id),
        ]:
            session = Explaining(db)
            await function(session, *arguments)
            (plan,) = session.plans
            report = f"{function.__module__}.{function.__name__}:\n{plan}\n"
            print(report)
            assert re.search(index[backend], plan), report
            assert not re.search(WALKS_OR_SORTS, plan), report

    with_database(database_url, check)


def test_postgres_does_not_plan_a_page_anew_each_time(databases):
    """Planning one of these statements takes several times as long as running it."""
    url = databases.new("postgresql")
    settings = Settings(database_url=url)
    contest = run_async(fill(settings, PLAYERS, signed_in=0, playing=0, days_ago=0, veterans=True))
    migrate(url)
    # Boards differ in size: over the years, the all-time board has far more counts than a day's.
    sql(url, "INSERT INTO board_counts SELECT 'years', 0, generate_series(1, 20000), 0, 1")
    sql(url, "ANALYZE")
    me = account(7).id

    async def check(db):
        for _ in range(20):
            for *board, mark in ((contest.id, "total", 40), ("all-time:classic", "rating", 400)):
                key = boards.Key(-mark, contest.opens_at, "")
                await windows.top(db, *board, me, 25)
                await windows.after(db, *board, me, key, 26)
                await windows.before(db, *board, me, key, 26)
                await windows.around(db, *board, me, 13, 13)
        prepared = sa.table(
            "pg_prepared_statements", *map(sa.column, ("generic_plans", "statement"))
        )
        pages = sa.select(prepared.c.generic_plans).where(prepared.c.statement.like("%UNION ALL%"))
        assert await db.all(Query(pages, int)) == [15] * 8  # the first five runs are its trial

    with_database(url, check)
