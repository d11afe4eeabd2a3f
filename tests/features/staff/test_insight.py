"""What staff can find out: the search, a player's page, a day's review and the stats."""

from tests.support.client import invalid, ok
from tests.support.databases import sql


def test_a_search_finds_by_id_and_by_the_start_of_a_name(server):
    moderator = server.staff("moderator")
    *_, banned = (server.sign_up(name) for name in ("Žofie", "Bob", "100% Bo", "Bobby Ray"))
    server.ban(banned)

    def found(text, **params):
        players = ok(moderator.get("/v1/admin/players", q=text, **params))["players"]
        return [player["name"] for player in players]

    assert found(" BO") == [*found("bоb"), "100% Bo"] == ["Bob", "Bobby Ray", "100% Bo"]
    assert found("bob", limit=1) == ["Bob"]
    assert (found("ŽOF"), found(banned.id), found("100%")) == (
        ["Žofie"],
        ["Bobby Ray"],
        ["100% Bo"],
    )
    assert found("%") == found("ofie") == found("x\0") == []


def test_a_players_page_and_the_review_show_results_but_no_moves(server):
    moderator, slow = server.staff("moderator"), server.sign_up()
    game, last = server.nearly_finish(slow, 30)
    server.clock.advance(minutes=10)
    ok(slow.move(game, last))
    best, tied = server.finishers(40, 30)
    sql(server.database_url, "UPDATE contests SET par = 70")
    ok(best.post(f"/v1/players/{slow.id}/reports", {"reason": "cheating"}), 201)

    entries = ok(moderator.get("/v1/admin/daily/today/review"))["entries"]
    assert [
        (e["rank"], e["player"]["id"], e["below_par"], e["seconds"] >= 600) for e in entries
    ] == [
        (1, best.id, 30, False),
        (2, slow.id, 40, True),
        (2, tied.id, 40, False),
    ]
    page = ok(moderator.get(f"/v1/admin/players/{slow.id}"))
    assert [(r["game_id"], r["score"]) for r in page["results"]] == [(entries[1]["game_id"], 30)]
    assert [report["reporter"]["id"] for report in page["reports"]] == [best.id]


def test_the_stats_count_each_player_once_and_follow_a_void(server):
    moderator = server.staff("moderator")
    ann, bob, cy = server.finishers(20, 20, 20)
    ann.finish_daily(variant="recipes")
    server.sign_up().start()
    server.end_day()
    for player in (ann, bob, server.sign_up()):
        player.finish_daily(variant="recipes")
    server.finish(ann, 20)
    server.clock.advance(days=6)
    server.finish(cy, 20)

    def stats(**params):
        return [
            list(day.values()) for day in ok(moderator.get("/v1/admin/stats", **params))["days"]
        ]

    assert len(stats()) == 8
    assert stats(to="2026-12-26") == [
        ["2026-12-25", 4, 5, 4, 3, 2, 1],
        ["2026-12-26", 1, 4, 4, 3, 0, None],
    ]
    assert stats(**{"from": "today"}) == [["2027-01-01", 0, 1, 1, 1, None, None]]
    ok(moderator.put(f"/v1/admin/games/{bob.game['id']}/void", {"reason": "Scouted"}))
    assert stats(to="2026-12-25") == [["2026-12-25", 4, 5, 3, 2, 1, 1]]
    invalid(moderator.get("/v1/admin/stats", **{"from": "2020-01-01"}), "from")
