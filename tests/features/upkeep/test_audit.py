"""`citrusy db check` passes a sound database, and names each kind of damage."""

import pytest

from citrusy.core.context import Context
from citrusy.db.opening import open_database
from citrusy.errors import CitrusyError
from citrusy.features.upkeep import audit
from citrusy.settings import Settings
from tests.operations.helpers import assert_consistent, failed, finish
from tests.support.commands import citrusy
from tests.support.databases import run_async, sql, sqlite_file

ALL_TIME = "board = 'all-time:classic'"

DAMAGE = {
    "UPDATE board_entries SET negated_score = negated_score - 1": "but the games give score",
    f"UPDATE board_entries SET games = 2 WHERE {ALL_TIME}": "Board all-time:classic lists player",
    f"UPDATE board_entries SET points = 1 WHERE {ALL_TIME}": "Board all-time:classic lists player",
    f"UPDATE board_entries SET negated_rating = -1 WHERE {ALL_TIME}": "all-time:classic",
    "UPDATE board_entries SET days = 1 WHERE days IS NOT NULL": "Board 2026-12:classic",
    "UPDATE board_counts SET players = 2 WHERE board LIKE '%rating'": "1 more with",
    "UPDATE contests SET standard = 0": "points",
    "UPDATE board_entries SET finished_at = 1": "time 1,",
    "UPDATE board_entries SET game_id = 'another' WHERE game_id IS NOT NULL": "game another",
    f"DELETE FROM board_entries WHERE {ALL_TIME}": "lacks the entry",
    "UPDATE players SET banned_at = 1": "the games give no entry",
    "UPDATE games SET ranked = false": "the games give no entry",
    "DELETE FROM games": "the games give no entry",
    "UPDATE board_counts SET players = players + 1 WHERE shift = 0": "1 more with the score",
    "DELETE FROM board_counts WHERE shift > 0": "1 fewer with scores from",
    "UPDATE games SET score = score + 1": "is stored with the score",
    "UPDATE games SET moves = ''": "do not finish it",
    "UPDATE games SET moves = '1 500 500 0'": "has an illegal move",
    "UPDATE games SET moves = 'lemon'": "cannot be read",
    "UPDATE games SET variant = 'lemon'": "cannot be read",
    "UPDATE contests SET seed = 'another'": "has an illegal move",
}


@pytest.fixture
def played(server):
    player = server.sign_up()
    finish(player, player.start())
    return server


async def check(url):
    async with open_database(settings := Settings(database_url=url)) as db:
        return await audit.check(Context(settings, db), lambda done, total: None)


def test_each_kind_of_damage_is_named(played, subtests):
    url = played.database_url
    tables = ("players", "contests", "games", "board_entries", "board_counts")
    for table in tables:
        sql(url, f"CREATE TABLE sound_{table} AS SELECT * FROM {table}")
    for damage, finding in DAMAGE.items():
        assert run_async(check(url)) == (1, 1)
        sql(url, damage)
        with subtests.test(damage), pytest.raises(CitrusyError, match=finding):
            run_async(check(url))
        for table in reversed(tables):
            sql(url, f"DELETE FROM {table}")
        for table in tables:
            sql(url, f"INSERT INTO {table} SELECT * FROM sound_{table}")


@pytest.mark.slow
def test_the_command_fails_on_a_damaged_board(played):
    assert_consistent(played.database_url, games=1)
    sql(played.database_url, "UPDATE board_entries SET negated_score = -99")
    assert "with score 99" in failed(citrusy("db", "check", database_url=played.database_url))


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize("table", ["contests", "players", "editions"])
def test_rows_deleted_behind_the_foreign_keys_back_are_found(played, table):
    """The `sqlite3` shell does not enforce foreign keys unless it is told to."""
    sql(played.database_url, f"DELETE FROM {table}")
    failed(citrusy("db", "check", database_url=played.database_url))


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize("name", ["games", "tokens", "ix_board_entries_total"])
def test_a_ruined_page_of_the_file_is_found(played, name):
    played.stop()
    url = played.database_url
    [(page,)] = sql(url, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    [(size,)] = sql(url, "PRAGMA page_size")
    with sqlite_file(url).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    failed(citrusy("db", "check", database_url=url))
