"""Private leagues."""

from functools import partial

from tests.support.client import invalid, ok, places, refused
from tests.support.databases import sql
from tests.support.system import at_once


def path_of(league):
    return f"/v1/leagues/{league['id']}"


def roster(player, league):
    league = ok(player.get(path_of(league)))
    return league["owner_id"], [member["id"] for member in league["members"]]


def test_friends_join_by_a_code_however_it_is_typed(server):
    ann, bob = server.sign_up("Ann"), server.sign_up("Bob")
    league = ann.found_league(name="Sad 🍋")
    assert (league["name"], league["owner_id"]) == ("Sad 🍋", ann.id)
    code = league["invite_code"]
    for typed in (code.lower(), code.replace("-", ""), f" {code.replace('-', ' ')} "):
        joined = ok(bob.join({"invite_code": typed}))
        assert joined == league | {"members": [{"id": p.id, "name": p.name} for p in (ann, bob)]}
    for typed in (code[:-1], "", "ž\0", "x" * 5000):
        refused(bob.join({"invite_code": typed}), 422, "invalid_code")
    invalid(ann.post("/v1/leagues", {"name": "No\0"}), "name")
    newer = bob.found_league()
    assert [page["leagues"] for page in bob.pages("/v1/leagues", limit=1)] == [[newer], [joined]]


def test_a_leagues_boards_count_its_members_only(server):
    _, ann, bob = server.finishers(40, 30, 20)
    league = ann.found_league(bob, server.sign_up())["id"]
    for period in ("today", "this-week", "all-time"):
        board = bob.board(period, league=league)
        assert (places(board), board["players"]) == ([(1, ann.id), (2, bob.id)], 2)
        assert (board["me"]["rank"], ann.board(period, league=league)["me"]["percentile"]) == (
            2,
            100,
        )
        assert bob.distribution(period, league=league) == [(20, 1), (30, 1)]


def test_to_others_a_league_does_not_exist(server):
    ann, eve = server.sign_up(), server.sign_up()
    league = ann.found_league()
    path = path_of(league)
    for answer in (
        eve.get(path),
        eve.patch(path, {"name": "Mine"}),
        eve.delete(path),
        eve.post(f"{path}/invite-code"),
        eve.delete(f"{path}/members/{ann.id}"),
        eve.delete(f"{path}/members/{eve.id}"),
        eve.get("/v1/leaderboards/today", league=league["id"]),
        eve.get("/v1/leaderboards/today/distribution", league=league["id"]),
        server.nobody.get("/v1/leaderboards/today", league=league["id"]),
    ):
        refused(answer, 404, "not_found")
    assert ok(eve.get("/v1/leagues"))["leagues"] == []


def test_only_the_owner_renames_removes_replaces_the_code_and_disbands(server):
    ann, bob, cy = (server.sign_up() for _ in range(3))
    league = ann.found_league(bob, cy)
    path = path_of(league)
    acts = [
        ("PATCH", path, {"name": "Renamed"}),
        ("POST", f"{path}/invite-code"),
        ("DELETE", f"{path}/members/{cy.id}"),
    ]
    for act in [*acts, ("DELETE", path)]:
        refused(bob.request(*act), 403, "forbidden")
    assert [ann.request(*act).status_code for act in acts] == [200, 200, 204]
    refused(ann.request(*acts[2]), 404, "not_found")
    refused(cy.get(path), 404, "not_found")
    refused(cy.join(league), 422, "invalid_code")
    assert ok(cy.join(ok(bob.get(path))))["name"] == "Renamed"
    ok(ann.delete(path), 204)
    refused(bob.get(path), 404, "not_found")


def test_a_league_passes_to_its_oldest_member_and_ends_with_its_last(server):
    ann, bob, cy = (server.sign_up() for _ in range(3))
    league = ann.found_league(bob, cy)
    ok(ann.delete(f"{path_of(league)}/members/{ann.id}"), 204)
    ok(ann.join(league))
    assert roster(cy, league) == (bob.id, [bob.id, cy.id, ann.id])
    bob.erase()
    assert roster(cy, league) == (cy.id, [cy.id, ann.id])
    cy.erase()
    ok(ann.delete(f"{path_of(league)}/members/{ann.id}"), 204)
    assert sql(server.database_url, "SELECT * FROM leagues") == []


def test_a_league_never_has_more_than_its_most_members(server, monkeypatch):
    monkeypatch.setattr("citrusy.features.leagues.membership.MAX_MEMBERS", 3)
    ann, bob, *others = (server.sign_up() for _ in range(8))
    league = ann.found_league(bob)
    answers = at_once([partial(player.join, league) for player in others])
    assert [answer.is_success for answer in answers].count(True) == 1
    for answer in answers:
        assert answer.is_success or refused(answer, 409, "league_full")
    assert len(ok(bob.join(league))["members"]) == league["max_members"] == 3

    server.ban(bob)
    server.sign_up().join(league)
    server.unban(bob)
    assert len(ok(ann.get(path_of(league)))["members"]) == 3


def test_a_player_is_in_twenty_leagues_at_most(server):
    ann = server.sign_up()
    for _ in range(20):
        ann.found_league()
    refused(ann.post("/v1/leagues", {"name": "One more"}), 409, "limit_reached")
    refused(ann.join(server.sign_up().found_league()), 409, "limit_reached")
    assert len(ok(ann.get("/v1/leagues"))["leagues"]) == 20


def test_an_invite_code_names_its_league_to_anyone_and_its_id_only_to_a_member(server):
    ann = server.sign_up()
    league = ann.found_league(server.sign_up())
    code = {"invite_code": league["invite_code"]}
    shown = {"name": "The Grove", "members": 2, "id": None}
    assert ok(server.nobody.post("/v1/leagues/preview", code)) == shown
    assert ok(ann.post("/v1/leagues/preview", code)) == shown | {"id": league["id"]}
    refused(ann.post("/v1/leagues/preview", {"invite_code": "0" * 10}), 422, "invalid_code")
