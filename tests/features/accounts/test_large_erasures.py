"""An account with very many games goes at once, and its games follow."""

import signal

import pytest

from citrusy.features.accounts import erasure
from tests.support.client import ok, refused
from tests.support.commands import citrusy, succeeds
from tests.support.copies import copy_game, count
from tests.support.databases import everything_in, sql
from tests.support.servers import leave_undone
from tests.support.system import eventually


def hoarder(server, games):
    ann = server.sign_up("Ann")
    ann.found_league(server.sign_up())
    ann.game = ann.finish_daily()
    copy_game(server.database_url, ann.start("free"), games)
    return ann


def test_games_that_are_left_over_are_nobodys_until_they_are_deleted(
    serve_here, monkeypatch, databases, backend, tmp_path
):
    with monkeypatch.context() as patch:
        leave_undone(patch, erasure.CHORE)
        server = serve_here()
    url, ann = server.database_url, hoarder(server, 1000)
    server.finishers(20)
    server.end_day()
    ann.erase()

    left = sql(url, f"SELECT id FROM games WHERE player_id = '{ann.id}'")
    assert len(left) > 500
    assert "Ann" not in everything_in(url)
    assert server.nobody.board("yesterday")["players"] == 1
    for reader in (server.nobody, server.sign_up()):
        for game_id in (left[0][0], ann.game["id"]):
            refused(reader.get(f"/v1/games/{game_id}"), 404, "not_found")
    assert len(ok(server.nobody.get("/v1/daily/yesterday/record"))["entries"]) == 1
    assert "Games: 1." in succeeds(server, "db", "check")
    succeeds(server, "db", "backup", tmp_path / "backup.db")
    assert ann.id.encode() not in (tmp_path / "backup.db").read_bytes()

    server.restart()
    eventually(lambda: not count(url, "erased_players"))
    assert ann.id not in everything_in(url)


@pytest.mark.slow
def test_a_kill_does_not_stop_an_erasure_by_staff(serve_process, database_url):
    server = serve_process(database_url=database_url)
    ann = hoarder(server, 30_000)
    ok(server.staff().delete(f"/v1/admin/players/{ann.id}"), 204)
    eventually(lambda: count(database_url, "games") < 29_000)
    server.stop(signal.SIGKILL)
    assert count(database_url, "games") > 0
    assert citrusy("db", "check", database_url=database_url).returncode == 0
    server.start()
    eventually(lambda: not count(database_url, "erased_players"))
    assert count(database_url, "games") == 0
