"""Ranks, periods, distributions and the public page."""

from tests.support.client import invalid, ok, places, refused


def test_equal_scores_share_a_rank_and_the_earlier_is_listed_first(server):
    last, early, best, late = server.finishers(10, 30, 40, 30)
    board = late.board()
    assert places(board) == [(1, best.id), (2, early.id), (2, late.id), (4, last.id)]
    entry = {
        "rank": 2,
        "player": {"id": late.id, "name": late.name},
        "score": 30,
        "games": 1,
        "finished_at": late.game["finished_at"],
        "game_id": None,
        "rating": None,
    }
    assert board.pop("entries")[2] == entry
    assert board == {
        "period": "2026-12-25",
        "variant": "classic",
        "final": False,
        "players": 4,
        "me": entry | {"percentile": 33.3},
        "next": None,
        "previous": None,
        "rank_by": "total",
    }
    assert [each.board()["me"]["percentile"] for each in (best, last)] == [100, 0]
    assert last.game["standing"] == {"rank": 1, "players": 1, "percentile": None}
    assert last.game_now(last.game)["standing"] == {"rank": 4, "players": 4, "percentile": 0}
    assert server.nobody.distribution() == [(10, 1), (30, 2), (40, 1)]


def test_a_rank_is_one_number_on_every_route_and_after_a_restart(server):
    ann = server.finishers(40, 40, 30, 30, 10)[3]

    def ranks():
        return {
            *(rank for rank, id_ in places(ann.board()) if id_ == ann.id),
            *(rank for rank, id_ in places(server.nobody.board()) if id_ == ann.id),
            ann.board(limit=1)["me"]["rank"],
            ann.board(around="me", limit=1)["entries"][0]["rank"],
            ann.game_now(ann.game)["standing"]["rank"],
            ann.day()["my_game"]["rank"],
        }

    assert ranks() == {3}
    server.restart()
    assert ranks() == {3}


def test_a_score_of_zero_is_a_result(server, monkeypatch):
    monkeypatch.setattr("citrusy.core.keys.new_seed", lambda: "lemon")  # a deal that allows it
    ann = server.sign_up()
    for days in (1, 2):
        assert server.finish(ann, 0)["standing"]["rank"] == 1
        assert (ann.board()["me"]["score"], ann.day()["my_game"]["rank"]) == (0, 1)
        assert (ann.board("all-time")["me"]["games"], ann.distribution("all-time")) == (
            days,
            [(0, 1)],
        )
        assert ann.stats() == {
            "played": days,
            "best": 0,
            "average": 0,
            "streak": days,
            "longest_streak": days,
            "rating": {1: 35, 2: 33.3}[days],
        }
        server.end_day()


def test_longer_periods_add_up_ranked_daily_scores_only(server):
    ann, bob = server.finishers(10, 40)  # Friday 25 December
    server.finish(ann, mode="free")
    server.finish(ann, mode="challenge", challenge_id=ann.challenge()["id"])
    server.clock.advance(days=3)  # Monday, in week 53
    server.finish(ann, mode="practice", date="2026-12-25")
    server.finish(ann, 20)
    server.clock.advance(days=4)  # New Year's Day, still in week 53 of 2026
    server.finish(ann, 15)

    def totals(period):
        board = ann.board(period)
        rows = [(e["player"]["id"], e["score"], e["games"]) for e in board["entries"]]
        assert not any(entry["game_id"] for entry in board["entries"])
        return board["period"], board["final"], rows

    assert totals("2026-W52") == ("2026-W52", True, [(bob.id, 40, 1), (ann.id, 10, 1)])
    assert totals("this-week") == ("2026-W53", False, [(ann.id, 35, 2)])
    assert totals("2026-12") == ("2026-12", True, [(bob.id, 40, 1), (ann.id, 30, 2)])
    assert totals("this-month") == ("2027-01", False, [(ann.id, 15, 1)])
    assert totals("all-time") == ("all-time", False, [(ann.id, 45, 3), (bob.id, 40, 1)])
    assert ann.distribution("all-time") == [(40, 1), (45, 1)]
    final_day = ann.board("2026-12-25")
    assert [entry["game_id"] for entry in final_day["entries"]] == [bob.game["id"], ann.game["id"]]


def test_a_period_without_games_is_an_empty_board(server):
    ann = server.sign_up()
    for period in ("today", "yesterday", "2030-01-01", "0001-W01", "9999-12", "all-time"):
        board = ann.board(period, around="me")
        assert (board["players"], board["entries"], board["me"], board["next"]) == (
            0,
            [],
            None,
            None,
        )
        assert ann.distribution(period) == []
    for period in ("tomorrow", "2026", "2026-13", "2027-W53", "2026-W00", "2026-02-30", "0000-01"):
        for part in ("", "/distribution", "/events"):
            invalid(ann.get(f"/v1/leaderboards/{period}{part}"), "period")
    invalid(ann.get("/v1/leaderboards/today", around="you"), "around")
    refused(ann.get("/v1/leaderboards/today", league="none"), 404, "not_found")


def test_the_public_page_has_an_etag_and_is_a_second_old_at_most(server):
    def public(tag=""):
        return server.nobody.get("/v1/leaderboards/today", headers={"If-None-Match": tag})

    tag = public().headers["ETag"]
    server.clock.advance(seconds=5)
    assert ok(public(tag), 304) is None
    [ann] = server.finishers(30)
    server.clock.advance(seconds=1)
    answer = public(tag)
    assert answer.headers["ETag"] != tag
    assert ok(answer) == ann.board() | {"me": None}
    assert ok(ann.get("/v1/leaderboards/today", headers={"If-None-Match": answer.headers["ETag"]}))[
        "me"
    ]


def test_two_servers_on_one_database_agree(server, serve_here):
    other = serve_here(clock=server.clock)
    ann = server.sign_up()
    game, last = server.nearly_finish(ann, 30)
    for each in (server, other):
        assert each.nobody.board()["players"] == ann.on(each).board()["players"] == 0
        assert ann.on(each).game_now(game) == game
    game = ok(ann.move(game, last))
    for each in (other, server):
        assert ann.on(each).board()["me"]["rank"] == 1
        assert ann.on(each).game_now(game) == game
    server.clock.advance(seconds=1)
    assert places(other.nobody.board()) == places(server.nobody.board()) == [(1, ann.id)]
