"""Standards, points and ratings."""

import signal
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citrusy.engine import Game
from citrusy.features.boards.ratings import points_of, rating_in_tenths
from citrusy.features.boards.results import Result, credits_for
from citrusy.features.boards.scoring import add_up
from citrusy.features.games import forfeits
from citrusy.solver.standard import standard_of, trial_scores
from tests.support.client import invalid, ok, places, refused
from tests.support.commands import citrusy, succeeds
from tests.support.copies import copy_player, count
from tests.support.databases import sql
from tests.support.servers import leave_undone
from tests.support.system import eventually


def ratings(board):
    return [(entry["rank"], entry["rating"], entry["games"]) for entry in board["entries"]]


def with_standard(server, standard):
    server.nobody.day()
    today = f"date = '{server.clock.now():%Y-%m-%d}'"
    sql(server.database_url, f"UPDATE contests SET standard = {standard} WHERE {today}")


def test_points_are_50_at_the_standard_and_never_under_30():
    assert [points_of(score, 45) for score in (60, 45, 26, 25, 24, -9, None)] == [
        *(65, 50, 31),
        *(30, 30, 30, 30),
    ]


def test_a_rating_begins_with_a_game_of_40_and_rounds_halves_up():
    assert rating_in_tenths(51, 1) == 455
    assert rating_in_tenths(60 + 50 + 31, 3) == 453  # 45.25
    assert rating_in_tenths(60 + 30, 2) == 433


def test_a_deals_standard_never_changes():
    """Old databases and backups get theirs from today's code."""
    deals = [("lemon", "classic"), ("lemon", "recipes"), ("42", "classic")]
    assert [standard_of(trial_scores(Game.deal(*deal))) for deal in deals] == [60, 81, 64]


@given(
    days=st.lists(st.tuples(st.integers(-100, 150), st.integers(0, 100)), min_size=2, max_size=31),
    data=st.data(),
)
def test_giving_up_never_gives_a_better_rating_than_finishing(days, data):
    def ratings_if(given_up):
        results = [
            Result("ann", "", f"day {n}", f"2027-01-{n + 1:02}", "classic", score, 1, standard)
            for n, (score, standard) in enumerate(days)
        ]
        for n in given_up:
            results[n] = results[n]._replace(score=None, finished_at=None)
        return {key: total.rating or 0 for key, total in add_up(credits_for(results)).items()}

    some = data.draw(st.sets(st.integers(0, len(days) - 1)))
    finishing, giving_up = ratings_if(some), ratings_if(some | {data.draw(st.integers(0, 1))})
    assert all(rating <= finishing[board] for board, rating in giving_up.items())


def test_a_rating_board_ranks_good_play_and_totals_rank_attendance(server):
    with_standard(server, 30)  # Friday
    keen, good, twin = server.finishers(25, 40, 40)
    assert (good.game["points"], good.day()["my_game"]["points"]) == (60, 60)
    server.end_day()
    with_standard(server, 20)
    server.finish(keen, 20)
    league = good.found_league(keen)
    for period in ("this-week", "this-month", "all-time"):
        assert places(keen.board(period))[0] == (1, keen.id)
        board = keen.board(period, rank_by="rating")
        assert places(board) == [(1, good.id), (1, twin.id), (3, keen.id)]
        assert ratings(board) == [(1, 50, 1), (1, 50, 1), (3, 45, 2)]
        assert (board["rank_by"], board["me"]["score"], board["me"]["percentile"]) == (
            "rating",
            45,
            0,
        )
        assert keen.board(period, rank_by="rating", league=league["id"])["me"]["rank"] == 2
    assert keen.board(rank_by="rating") == keen.board()
    assert (keen.stats()["rating"], keen.stats("recipes")["rating"]) == (45, None)

    path = "/v1/leaderboards/all-time"
    pages = list(keen.pages(path, rank_by="rating", limit=1))
    assert [place for page in pages for place in places(page)] == places(board)
    refused(keen.get(path, cursor=pages[0]["next"]), 400, "invalid_cursor")
    assert places(keen.board("all-time", rank_by="rating", around="me", limit=1)) == [(3, keen.id)]
    assert "45.0" in keen.get(path, rank_by="rating", format="text").text
    with server.http.stream("GET", f"{path}/events?rank_by=rating") as stream:
        assert '"rating":50.0' in next(t for t in stream.iter_lines() if t.startswith("data:"))
    invalid(keen.get(path, rank_by="skill"), "rank_by")


def test_an_unfinished_game_has_30_points_once_its_day_is_counted(serve_here, monkeypatch):
    with monkeypatch.context() as patch:
        leave_undone(patch, forfeits.CHORE)
        server = serve_here()
    with_standard(server, 30)
    [ann], quitter = server.finishers(40), server.sign_up()
    league = ann.found_league()
    server.clock.set(datetime(2026, 12, 27, 12, tzinfo=UTC))  # Sunday
    game, last = server.nearly_finish(ann, 40)
    quitter.start()
    server.end_day()

    def week():
        return ann.board("2026-W52", rank_by="rating")

    def winners():
        return ok(ann.get(f"/v1/leagues/{league['id']}/winners"))["winners"]

    assert (ann.board("2026-W52")["final"], week()["final"], winners()) == (True, False, [])
    succeeds(server, "db", "check")

    server.restart()
    server.settle()
    for _ in ("left unfinished", "finished late"):
        assert (week()["final"], ratings(week())) == (True, [(1, 43.3, 1)])
        assert (week()["me"]["score"], ann.stats()["played"], winners()[0]["rating"]) == (
            40,
            1,
            43.3,
        )
        assert ann.game_now(game)["points"] == 30
        ok(ann.move(game, last))
    assert quitter.stats()["rating"] is None
    with_standard(server, 30)
    server.finish(quitter, 40)
    assert quitter.stats()["rating"] == 43.3
    succeeds(server, "db", "check")


@pytest.mark.slow
def test_counting_survives_a_kill_and_two_workers(serve_process, database_url):
    server = serve_process(database_url=database_url, workers=2)
    copy_player(database_url, server.sign_up().start(), 5000)
    server.stop()
    sql(database_url, "UPDATE contests SET closes_at = opens_at + 1, final_at = opens_at + 1")
    server.start()
    eventually(lambda: count(database_url, "games WHERE forfeited"))
    server.stop(signal.SIGKILL)
    assert count(database_url, "games WHERE NOT forfeited")
    server.start()
    eventually(lambda: not count(database_url, "games WHERE NOT forfeited"))
    assert count(database_url, "board_entries WHERE forfeits = 1 AND points = 30") == 3 * 5001
    assert citrusy("db", "check", database_url=database_url).returncode == 0
