"""Who won a league's weeks and months."""

from datetime import UTC, datetime

from tests.features.boards.test_ratings import with_standard
from tests.support.client import ok
from tests.support.databases import everything_in


def winners(reader, league, **params):
    return [
        (win["period"], [player["id"] for player in win["players"]])
        for page in reader.pages(f"/v1/leagues/{league['id']}/winners", **params)
        for win in page["winners"]
    ]


def leave(player, league):
    ok(player.delete(f"/v1/leagues/{league['id']}/members/me"), 204)


def test_winners_are_the_best_of_those_who_were_members_at_the_end(server):
    with_standard(server, 30)  # Friday of week 52
    owner, first, twin, third, early, late = server.finishers(10, 40, 40, 30, 45, 45)
    league = owner.found_league(first, twin, third, early)
    server.end_day()
    leave(early, league)
    assert winners(owner, league) == []

    server.clock.set(datetime(2026, 12, 28, 0, 30, tzinfo=UTC))  # the week has closed
    ok(late.join(league))
    leave(first, league)
    assert winners(owner, league) == []
    server.clock.advance(hours=1)
    assert winners(owner, league) == [("2026-W52", [first.id, twin.id])]
    assert ok(owner.get(f"/v1/leagues/{league['id']}/winners"))["winners"][0]["rating"] == 50
    [stay] = ok(first.get("/v1/players/me/export"))["former_leagues"]
    assert stay["left_at"].startswith("2026-12-28T00:30")

    server.ban(twin)
    assert winners(owner, league) == [("2026-W52", [first.id])]
    first.erase()
    assert first.id not in everything_in(server.database_url)
    assert winners(owner, league) == [("2026-W52", [third.id])]
    ok(server.staff().put(f"/v1/admin/games/{third.game['id']}/void", {"reason": "Scouted"}))
    assert winners(owner, league) == [("2026-W52", [owner.id])]


def test_weeks_and_months_with_a_game_since_the_founding_are_listed_newest_first(server):
    [ann] = server.finishers(20)
    server.clock.set(datetime(2026, 12, 29, 12, tzinfo=UTC))
    league = ann.found_league()
    for day in (12, 31):  # 31 January is a Sunday
        server.clock.set(datetime(2027, 1, day, 12, tzinfo=UTC))
        server.finish(ann, 20)
    server.clock.set(datetime(2027, 3, 1, 12, tzinfo=UTC))
    expected = [(period, [ann.id]) for period in ("2027-01", "2027-W04", "2027-W02", "2026-12")]
    assert winners(ann, league) == winners(ann, league, limit=1) == expected
    assert winners(ann, league, variant="recipes") == []
