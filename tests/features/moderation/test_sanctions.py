"""Sanctions through the admin API: they stick, and each is logged."""

import pytest

from citrusy.features.players.statements import MAX_FORMER_NAMES
from tests.features.moderation.test_moderation import seen_by
from tests.support.client import Client, invalid, ok, places, refused
from tests.support.commands import succeeds
from tests.support.databases import everything_in

ME = "/v1/players/me"
WHY = {"reason": "Told the pile"}


@pytest.fixture
def admin(server):
    return server.staff(name="Owner")


def file_of(player):
    return f"/v1/admin/players/{player.id}"


def void_of(game):
    return f"/v1/admin/games/{game['id']}/void"


def logged(admin, *fields, **params):
    actions = ok(admin.get("/v1/admin/log", **params))["actions"]
    return [tuple(action[field] for field in fields) for action in reversed(actions)]


def test_a_void_takes_one_result_off_everything_and_can_be_undone(server, admin, tmp_path):
    cheat, ann = server.finishers(40, 30)
    server.end_day()
    server.finish(cheat, 20)
    league = cheat.found_league(ann)
    before = seen_by(ann, league), cheat.stats()

    for _ in range(2):
        assert ok(admin.put(void_of(cheat.game), WHY))["voided"]
    assert places(ann.board("yesterday")) == [(1, ann.id)]
    assert ann.distribution("all-time") == [(20, 1), (30, 1)]
    assert (cheat.stats()["played"], cheat.stats()["streak"]) == (1, 1)
    game = cheat.game_now(cheat.game)
    assert (game["voided"], game["ranked"], game["standing"]) == (True, False, None)
    assert cheat.day("yesterday")["my_game"]["voided"]
    refused(ann.get(f"/v1/games/{game['id']}"), 404, "not_found")
    (record := tmp_path / "record.json").write_bytes(ann.get("/v1/daily/yesterday/record").content)
    assert "1 entry" in succeeds(server, "verify", record)
    server.ban(cheat)
    server.unban(cheat)
    assert places(ann.board("yesterday")) == [(1, ann.id)]
    succeeds(server, "db", "check")

    ok(admin.delete(void_of(game), reason="A mistake"), 204)
    assert (seen_by(ann, league), cheat.stats()) == before
    assert ann.game_now(game)["player"] == {"id": cheat.id, "name": cheat.name}
    assert [line for line in logged(admin, "game_id", "action", "staff", "reason") if line[0]] == [
        (game["id"], "void", "Owner", "Told the pile"),
        (game["id"], "unvoid", "Owner", "A mistake"),
    ]
    succeeds(server, "db", "check")


def test_a_game_that_is_voided_half_way_uses_the_day_up_and_reaches_no_board(server, admin):
    ann = server.sign_up()
    game, last = server.nearly_finish(ann, 30)
    invalid(admin.put(void_of(game), {"reason": " "}), "reason")
    invalid(admin.put(void_of(ann.start("free")), WHY), "id")
    ok(admin.put(void_of(game), WHY))
    assert ok(ann.move(game, last))["standing"] is None
    assert ok(ann.post("/v1/games", {"mode": "daily"}))["id"] == game["id"]
    assert ann.distribution("all-time") == []
    ok(admin.delete(void_of(game)), 204)
    assert ann.distribution("all-time") == [(30, 1)]


def test_a_locked_name_stays(server, admin):
    ann = server.sign_up("Rude")
    changed = ok(admin.patch(file_of(ann), {"name": "Polite", "name_locked": True}))
    assert (changed["name"], changed["name_locked"]) == ("Polite", True)
    refused(ann.patch(ME, {"name": "Rude"}), 403, "name_locked")
    assert ok(ann.get(ME))["name_locked"] is True
    succeeds(server, "players", "rename", "polite", "Kind", "--unlock", "--reason", "Sorry")
    ok(ann.patch(ME, {"name": "Ann"}))
    assert logged(admin, "staff", "action", "detail", "player_name", player=ann.id) == [
        ("Owner", "rename", "Rude", "Ann"),
        ("Owner", "lock_name", None, "Ann"),
        ("command line", "rename", "Polite", "Ann"),
        ("command line", "unlock_name", None, "Ann"),
    ]


def test_a_refused_action_is_not_logged(server, admin):
    ann, bob = server.sign_up(), server.sign_up()
    refused(admin.patch(file_of(ann), {"name": bob.name, "name_locked": True}), 409, "name_taken")
    assert logged(admin, "action", player=ann.id) == []


def test_an_erasure_leaves_the_actions_and_a_bar_but_not_the_names(server, admin):
    troll, honest = server.sign_up("Grumpkin"), server.sign_up("Honest")
    ok(admin.patch(file_of(troll), {"name": "Mallory", "reason": "GRUMPKIN is an insult"}))
    assert ok(admin.put(f"{file_of(troll)}/ban", {"reason": "Mallory again"}))["banned"]
    sanctions = ok(troll.get(f"{ME}/export"))["sanctions"]
    assert [each["action"] for each in sanctions] == ["rename", "ban"]
    troll.erase()
    ok(admin.delete(file_of(honest), reason="Honest asked by e-mail"), 204)

    assert logged(admin, "action", "reason", "player_name")[1:] == [
        ("rename", "[erased] is an insult", None),
        ("ban", "[erased] again", None),
        ("erase", "[erased] asked by e-mail", None),
    ]
    stored = everything_in(server.database_url).lower()
    assert [name for name in ("grumpkin", "mallory", "honest") if name in stored] == []
    for twin in ("Mallory", "MALLORY", "Mаllory"):
        refused(server.nobody.post("/v1/players", {"name": twin}), 409, "name_taken")
    refused(server.sign_up("Honest").patch(ME, {"name": "mallory"}), 409, "name_taken")


def test_an_erasure_takes_out_the_names_that_the_player_gave_up(server, admin):
    troll = server.sign_up("Grumpkin")
    ok(admin.put(f"{file_of(troll)}/ban", {"reason": "Grumpkin is an insult"}))
    ok(admin.delete(f"{file_of(troll)}/ban"), 204)
    for name in ("Mallory", "Grumpkin", "Polite", "Polite"):
        ok(troll.patch(ME, {"name": name}))
    assert ok(troll.get(f"{ME}/export"))["former_names"] == ["Grumpkin", "Mallory"]
    ok(admin.delete(file_of(troll), reason="Polite, once mallory, asked"), 204)

    assert logged(admin, "action", "reason", player=troll.id) == [
        ("ban", "[erased] is an insult"),
        ("unban", None),
        ("erase", "[erased], once [erased], asked"),
    ]
    stored = everything_in(server.database_url).lower()
    assert [name for name in ("grumpkin", "mallory", "polite") if name in stored] == []


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_player_with_more_names_than_are_kept_takes_whole_reasons_along(server, admin):
    troll = server.sign_up()
    for number in range(MAX_FORMER_NAMES + 2):
        ok(troll.patch(ME, {"name": f"Troll {number}"}))
    assert len(ok(troll.get(f"{ME}/export"))["former_names"]) == MAX_FORMER_NAMES
    ok(admin.delete(file_of(troll), reason=f"Once Troll {MAX_FORMER_NAMES}"), 204)
    assert logged(admin, "action", "reason", player=troll.id) == [("erase", "[erased]")]


def test_a_backends_export_leaves_out_open_contests(server):
    [ann] = server.finishers(30)
    server.end_day()
    free, _ = ann.start("free"), server.finish(ann, 20)
    export = ok(server.staff("backend").get(f"{file_of(ann)}/export"))
    assert [game["id"] for game in export["games"]] == [free["id"], ann.game["id"]]


def test_an_admin_lets_a_player_back_in(server, admin):
    ann = server.sign_up()
    code = ok(admin.post(f"{file_of(ann)}/recovery-code", {"revoke_tokens": True}))
    refused(ann.get(ME), 401, "unauthorized")
    token = ok(server.nobody.post("/v1/tokens", code), 201)["token"]
    assert ok(Client(server.http, token).get(ME))["id"] == ann.id


def test_staff_rename_and_end_any_league(server, admin):
    ann = server.sign_up()
    league = ann.found_league(name="Rude")
    path = f"/v1/admin/leagues/{league['id']}"
    ok(admin.patch(path, {"name": "Polite"}))
    assert ok(ann.get(f"/v1/leagues/{league['id']}"))["name"] == "Polite"
    ok(admin.delete(path), 204)
    assert ok(ann.get("/v1/leagues"))["leagues"] == []
    refused(admin.delete(path), 404, "not_found")
    assert logged(admin, "action", "detail")[1:] == [
        ("rename_league", "Rude"),
        ("end_league", "Polite"),
    ]
    pages = list(admin.pages("/v1/admin/log", limit=1))
    assert [page["actions"][0]["action"] for page in pages] == [
        "end_league",
        "rename_league",
        "add_staff",
    ]
