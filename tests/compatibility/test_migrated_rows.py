"""What a migration does to the rows that an older release wrote."""

import json
import shutil

import pytest

from tests.compatibility.capture import RELEASES
from tests.compatibility.test_stored_things import copy_into_postgres
from tests.support.commands import citrusy
from tests.support.databases import migrate, run_async, sql


@pytest.fixture
def first_release(tmp_path):
    """The URL of a copy of its database."""
    return f"sqlite:///{shutil.copy(RELEASES / '1.0.0' / 'database.sqlite', tmp_path)}"


@pytest.fixture
def migrated(first_release, backend, database_url):
    def run():
        if backend == "sqlite":
            return migrate(first_release)
        run_async(copy_into_postgres(first_release.removeprefix("sqlite:///"), database_url))
        return migrate(database_url)

    return run


def test_an_analysis_keeps_its_figures_and_its_moves(first_release, migrated):
    [(old,)] = sql(first_release, "SELECT content FROM analyses")
    old = json.loads(old)
    old["turns"][0]["best_move"] |= {"squirrel": True, "prefer": [{"x": 1, "y": -2}]}
    sql(first_release, f"UPDATE analyses SET content = '{json.dumps(old)}'")
    [(new,)] = sql(migrated(), "SELECT content FROM analyses")
    new = json.loads(new)
    assert (new["version"], new["par"], new["luck"]) == (2, old["par"], None)
    assert [turn["lost"] for turn in new["turns"]] == [turn["lost"] for turn in old["turns"]]
    assert new["turns"][0]["best_move"] == "7 0 2 90 ! 1,-2"


def test_a_game_that_ended_late_has_no_move_in_time(first_release, migrated):
    finished = "contest_id IS NOT NULL AND finished_at IS NOT NULL"
    late, *in_time = sql(first_release, f"SELECT id FROM games WHERE {finished}")
    sql(first_release, f"UPDATE games SET finished_at = {2**62} WHERE id = '{late[0]}'")
    assert in_time
    assert sql(migrated(), "SELECT game_id, moves_in_time FROM late_games") == [(*late, 0)]


def test_past_days_get_their_standards_and_unfinished_games_their_points(first_release, migrated):
    daily = "mode = 'daily' AND finished_at IS NULL"
    [(player_id, contest_id)] = sql(
        first_release, f"SELECT player_id, contest_id FROM games WHERE {daily}"
    )
    sql(first_release, f"UPDATE contests SET sealed_at = final_at WHERE id = '{contest_id}'")
    url = migrated()
    assert sql(url, "SELECT id FROM contests WHERE date IS NOT NULL AND standard IS NULL") == []
    theirs = f"SELECT DISTINCT forfeits FROM board_entries WHERE player_id = '{player_id}'"
    assert sql(url, f"{theirs} AND points > 0") == [(1,)]
    assert citrusy("db", "check", database_url=url).returncode == 0
