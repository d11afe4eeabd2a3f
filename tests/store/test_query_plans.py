"""Every hot statement reaches its rows through an index, and sorts nothing.

That is why a board of a million costs what a board of a thousand does. To see the plans:
`python3 run.py test tests/store/test_query_plans.py -rP`.
"""

import re
from types import SimpleNamespace

from benchmarks.load.fill import account, fill
from citrusy.settings import Settings
from citrusy.store import boards, games, players
from citrusy.store.query import Compiled
from tests.store.opened import with_database
from tests.support.databases import run_async, sql

PLAYERS = 3000

BY_ORDER = {
    "sqlite": r"entries USING (COVERING )?INDEX ix_entries_order \(board=\?",
    "postgresql": r"Index (Only )?Scan (Backward )?using ix_entries_order",
}
FROM_THE_KEY = {
    "sqlite": BY_ORDER["sqlite"] + r" AND \(negated_score,finished_at,player_id\)[<>]",
    "postgresql": BY_ORDER["postgresql"] + r".*\n\s*Index Cond:.*ROW\(negated_score, finished_at",
}
ONE_ENTRY = {"sqlite": r"PRIMARY KEY \(player_id=\? AND board=\?", "postgresql": "using pk_entries"}
ONE_GAME = {"sqlite": r"SEARCH games USING .*\(id=\?", "postgresql": "using pk_games"}

EXPECTED = {
    "the top": (boards.TOP, BY_ORDER),
    "a later page": (boards.AFTER, FROM_THE_KEY),
    "an earlier page": (boards.BEFORE, FROM_THE_KEY),
    "a page of a record": (boards.GAMES_AFTER, FROM_THE_KEY),
    "my entry": (boards.ENTRY, ONE_ENTRY),
    "a rank": (
        boards.TALLY,
        {"sqlite": r"score_counts USING PRIMARY KEY", "postgresql": "pk_score_counts"},
    ),
    "a token": (players.BY_TOKEN_HASH, {"sqlite": r"\(hash=\?", "postgresql": "using pk_tokens"}),
    "a game": (games.BY_ID, ONE_GAME),
    "a move": (games.ADVANCE, ONE_GAME),
}
WALKS_OR_SORTS = r"SCAN (?!CONSTANT)|TEMP B-TREE|Seq Scan|Sort"


async def plan_of(db, query, parameters):
    compiled: Compiled = query.compiled(db.backend)
    explain = "EXPLAIN QUERY PLAN" if db.backend == "sqlite" else "EXPLAIN"
    explained = SimpleNamespace(
        sql=f"{explain} {compiled.sql}", arguments=compiled.arguments, writes=False
    )
    rows = await db.fetch(SimpleNamespace(compiled=lambda _: explained), parameters)
    return "\n".join(row[-1] for row in rows)


def test_hot_statements_use_their_indexes(backend, database_url):
    settings = Settings(database_url=database_url)
    contest = run_async(
        fill(settings, PLAYERS, signed_in=PLAYERS, playing=0, days_ago=0, veterans=True)
    )
    if backend == "postgresql":
        sql(database_url, "ANALYZE")
    someone = account(7)
    parameters = {
        "board": contest.id,
        "limit": 26,
        "player_id": someone.id,
        "hash": b"x",
        "negated_score": -40,
        "finished_at": contest.opens_at,
        "score": 40,
        "run": 0,
        "next_run_starts": 128,
        "id": someone.game_id,
        "before": "",
        "moves": "",
        "expires_at": None,
    }

    async def plans(db):
        return {name: await plan_of(db, q, parameters) for name, (q, _) in EXPECTED.items()}

    for name, plan in with_database(database_url, plans).items():
        print(f"{name}:\n{plan}\n")
        assert re.search(EXPECTED[name][1][backend], plan), f"{name}:\n{plan}"
        assert not re.search(WALKS_OR_SORTS, plan), f"{name}:\n{plan}"
