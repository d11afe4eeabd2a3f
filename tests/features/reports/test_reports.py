"""Reports, from the player who files one to the moderator who closes it."""

from tests.support.client import invalid, ok, refused
from tests.support.databases import everything_in

QUEUE = "/v1/admin/reports"


def report(reporter, kind, id_, reason="name"):
    return reporter.post(f"/v1/{kind}/{id_}/reports", {"reason": reason})


def test_one_report_is_open_for_a_pair_and_a_reason_until_staff_close_it(server):
    moderator = server.staff("moderator")
    ann, bob, rude = (server.sign_up() for _ in range(3))
    league = rude.found_league(ann, name="Rude")
    first = ok(report(ann, "players", rude.id), 201)
    assert ok(report(ann, "players", rude.id)) == first
    ok(report(bob, "players", rude.id, "other"), 201)
    ok(report(ann, "leagues", league["id"]), 201)
    refused(report(bob, "leagues", league["id"]), 404, "not_found")
    invalid(report(ann, "players", ann.id), "id")
    invalid(report(ann, "players", bob.id, "foresight"), "reason")

    def queue():
        found = [each for page in moderator.pages(QUEUE, limit=2) for each in page["reports"]]
        return [
            (r["reporter"] and r["reporter"]["id"], (r["player"] or r["league"])["name"])
            for r in found
        ]

    assert queue() == [(ann.id, rude.name), (bob.id, rude.name), (ann.id, "Rude")]
    for _ in range(2):
        assert ok(moderator.post(f"{QUEUE}/{first['id']}/close"))["closed_at"]
    ok(report(ann, "players", rude.id), 201)
    ok(report(ann, "players", rude.id, "cheating"), 201)
    assert len(ok(ann.get("/v1/players/me/export"))["reports"]) == 4
    assert ann.id not in str(ok(rude.get("/v1/players/me/export")))
    ann.erase()
    assert queue() == [(bob.id, rude.name), (None, "Rude"), (None, rude.name), (None, rude.name)]
    rude.erase()
    assert queue() == []


def test_a_player_can_file_only_so_many(serve):
    server = serve(rate_limits="player_reports=1")
    ann, bob, cy = (server.sign_up() for _ in range(3))
    ok(report(ann, "players", bob.id), 201)
    refused(report(ann, "players", cy.id), 429, "rate_limited")


def test_a_report_keeps_the_name_that_was_reported_until_its_player_is_erased(server):
    ann, rude = server.sign_up(), server.sign_up("Rude Name")
    ok(report(ann, "players", rude.id), 201)
    ok(rude.patch("/v1/players/me", {"name": "Innocent"}))
    [found] = ok(server.staff().get(QUEUE))["reports"]
    assert (found["name"], found["player"]["name"]) == ("Rude Name", "Innocent")
    rude.erase()
    assert "Rude Name" not in everything_in(server.database_url)


def test_a_case_is_settled_whole_and_only_once(server):
    mia, max_ = server.staff("moderator", "Mia"), server.staff("moderator", "Max")
    rude, *others = (server.sign_up() for _ in range(4))
    league = rude.found_league(*others)
    filed = {
        (kind, reason): [ok(report(each, kind, id_, reason), 201)["id"] for each in others][-1]
        for kind, id_ in (("players", rude.id), ("leagues", league["id"]))
        for reason in ("name", "cheating", "other")
    }
    player, league = f"/v1/admin/players/{rude.id}", f"/v1/admin/leagues/{league['id']}"
    closing = f"{QUEUE}/{filed['players', 'other']}/close"
    invalid(mia.request("PATCH", player, {"name": "X1"}, report=filed["leagues", "name"]), "report")

    for method, path, body, answered, left in [
        ("POST", closing, {"with_duplicates": True}, None, 15),
        ("PATCH", player, {"name": "Polite"}, filed["players", "name"], 12),
        ("PATCH", league, {"name": "Polite"}, filed["leagues", "name"], 9),
        ("PUT", f"{player}/ban", {"reason": "Rude"}, filed["players", "cheating"], 6),
    ]:
        params = {"report": answered} if answered else {}
        ok(mia.request(method, path, body, **params))
        assert len(ok(mia.get(QUEUE))["reports"]) == left
        late = max_.request(
            method, path, body | {"name": "Max's"} if "name" in body else body, **params
        )
        assert "Mia has already" in refused(late, 409, "already_handled")["detail"]
    file = ok(mia.get(player))
    assert (file["name"], {each["closed_by"] for each in file["reports"]}) == ("Polite", {"Mia"})
    refused(max_.delete(league, report=filed["leagues", "name"]), 409, "already_handled")
