"""Results day by day, and a player's standings."""

from unittest.mock import ANY

from tests.support.client import invalid, ok, refused


def results(reader, player, **params):
    return ok(reader.get(f"/v1/players/{player.id}/results", **params))


def test_results_list_what_counts_and_compare_the_days_that_both_finished(server):
    ann, bob = server.finishers(30, 20)
    standard = ann.day()["standard"]
    for mine, theirs in [(20, 20), (10, 30), (30, 10)]:
        server.end_day()
        server.finish(ann, mine)
        last = server.finish(bob, theirs)
    ok(server.staff().put(f"/v1/admin/games/{last['id']}/void", {"reason": "Scouted"}))
    server.end_day()
    server.finish(ann, 40)
    bob.start()
    server.finish(bob, mode="free")
    assert len(results(ann, bob)["results"]) == 3
    server.end_day()
    server.settle()

    found = results(ann, bob)
    assert found["head_to_head"] == {"won": 1, "lost": 1, "tied": 1}
    assert found["results"][0] == {
        "date": "2026-12-25",
        "score": 20,
        "standard": standard,
        "points": max(30, 70 - standard),
        "game_id": bob.game["id"],
    }
    assert found["results"][3:] == [
        {"date": "2026-12-29", "score": None, "standard": ANY, "points": 30, "game_id": None}
    ]
    assert results(bob, bob)["results"][3]["game_id"]
    assert results(bob, bob)["head_to_head"] is results(server.nobody, bob)["head_to_head"] is None
    one_day = results(ann, bob, **{"from": "2026-12-27", "to": "2026-12-27"})
    assert (len(one_day["results"]), one_day["head_to_head"]["lost"]) == (1, 1)
    assert results(ann, bob, variant="recipes")["results"] == []

    league = bob.found_league(ann)
    members = ok(ann.get(f"/v1/leagues/{league['id']}/results"))["members"]
    assert [member["player"]["id"] for member in members] == [bob.id, ann.id]
    assert members[0]["results"] == found["results"]
    server.ban(bob)
    refused(ann.get(f"/v1/players/{bob.id}/results"), 404, "not_found")
    assert len(ok(ann.get(f"/v1/leagues/{league['id']}/results"))["members"]) == 1


def test_a_bad_range_is_named(server):
    ann = server.sign_up()
    league = ann.found_league()
    for path, longest, too_long in [
        (f"/v1/players/{ann.id}/results", "2025-12-25", "2025-12-24"),
        (f"/v1/leagues/{league['id']}/results", "2026-10-25", "2026-10-24"),
    ]:
        ok(ann.get(path, **{"from": longest}))
        invalid(ann.get(path, **{"from": too_long}), "from")
        invalid(ann.get(path, **{"from": "2026-12-25", "to": "2026-12-24"}), "from")
        invalid(ann.get(path, **{"from": "Monday"}), "from")
        invalid(ann.get(path, to="2026-02-30"), "to")


def test_standings_tell_a_home_screen_all_in_one_call(server):
    ann, bob, cy = server.finishers(20, 40, 40)
    office, alone = bob.found_league(ann, cy, name="The Office"), ann.found_league()
    before = ann.stats()["rating"]
    server.end_day()
    server.finish(bob, 10)

    def standings():
        return ok(ann.get("/v1/players/me/standings"))

    def brief(place):
        return place["period"], place["rank"], place["players"], [p["id"] for p in place["leaders"]]

    newest, oldest = standings()["leagues"]
    assert (newest["id"], oldest["id"], oldest["name"]) == (alone["id"], office["id"], "The Office")
    assert brief(oldest["yesterday"]) == ("2026-12-25", 3, 3, [bob.id, cy.id])
    assert brief(oldest["today"]) == ("2026-12-26", None, 1, [bob.id])
    assert brief(newest["today"]) == ("2026-12-26", None, 0, [])

    server.finish(ann, 45)
    now, week = standings(), ann.board("this-week", rank_by="rating", league=office["id"])
    assert (now["streak"], now["month_rating_before_today"]) == (2, before)
    assert now["month_rating"] == week["me"]["rating"] != before
    assert now["latest_streak"] == {"length": 2, "last_date": "2026-12-26"}
    leaders = [entry["player"]["id"] for entry in week["entries"] if entry["rank"] == 1]
    assert brief(now["leagues"][1]["week"]) == ("2026-W52", week["me"]["rank"], 3, leaders)
