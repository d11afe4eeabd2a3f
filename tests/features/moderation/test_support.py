"""Finding a player, and tracing what they write in about."""

import logging

from tests.support.client import Client, ok, refused

ADMIN = "/v1/admin"


def test_a_search_finds_the_start_of_any_word_without_accents(server):
    moderator = server.staff("moderator")
    players = [server.sign_up(name) for name in ("Žofie Nová", "Novák", "BigŁukasz99", "你是蜜柑")]

    def found(q):
        return [each["name"] for each in ok(moderator.get(f"{ADMIN}/players", q=q))["players"]]

    assert found("zofie") == found("ZOFIE  nov") == ["Žofie Nová"]
    assert found("Nov") == ["Novák", "Žofie Nová"]
    assert found("lukasz") == found("99") == ["BigŁukasz99"]
    assert found("蜜") == ["你是蜜柑"]
    assert found("ofie") == found("%") == []
    ok(players[0].patch("/v1/players/me", {"name": "Žofie Stará"}))
    players[1].erase()
    assert (found("nov"), found("stara")) == ([], ["Žofie Stará"])


def test_a_refusal_is_logged_with_its_code_and_an_owned_games_id(server, caplog):
    ann = server.sign_up()
    owned, anyones = ann.start(), server.nobody.start("free")
    far = {"x": 99}
    moves = [(ann, owned, far), (server.nobody, anyones, far), (ann, owned, {"card": "x"})]
    moves += [(Client(server.http, "ctr_wrong"), owned, {}), (ann, owned, {})]
    bodies = [ann.choose(game) | change for _, game, change in moves]
    with caplog.at_level(logging.INFO, "citrusy.requests"):
        caplog.clear()
        for (sender, game, _), body in zip(moves, bodies, strict=True):
            sender.move(game, body)
        ann.get("/nothing")
    assert [(vars(line).get("code"), vars(line).get("game_id")) for line in caplog.records] == [
        ("no_overlap", owned["id"]),
        ("no_overlap", None),
        ("invalid_request", owned["id"]),
        ("unauthorized", owned["id"]),
        (None, None),
        ("not_found", None),
    ]


def test_staff_open_late_abandoned_and_voided_games_once_the_contest_is_final(server):
    moderator, (late, gone, cheat) = server.staff("moderator"), (server.sign_up() for _ in range(3))
    late.game, last = server.nearly_finish(late, 20)
    gone.game, cheat.game = gone.play(gone.start(), until_turn=3), server.finish(cheat, 40)
    ok(moderator.put(f"{ADMIN}/games/{cheat.game['id']}/void", {"reason": "Scouted"}))
    refused(moderator.get(f"{ADMIN}/games/{cheat.game['id']}"), 403, "still_secret")
    refused(moderator.get(f"{ADMIN}/games/{late.start('free')['id']}"), 404, "not_found")
    server.end_day()
    ok(late.move(late.game, last))

    for player, state in [
        (late, ("finished", None)),
        (gone, ("playing", 3)),
        (cheat, ("finished", None)),
    ]:
        assert ok(moderator.get(f"{ADMIN}/games/{player.game['id']}")) == player.game_now(
            player.game
        )
        [result] = ok(moderator.get(f"{ADMIN}/players/{player.id}"))["results"]
        assert (result["status"], result["turn"], result["ranked"]) == (*state, False)
    assert "unranked" in moderator.get(f"{ADMIN}/games/{gone.game['id']}", format="text").text


def test_each_line_of_the_log_names_its_subject_and_head_is_no_download(server):
    admin, [ann] = server.staff(), server.finishers(20, names=["Ann"])
    league = ann.found_league(name="Old")
    report = ok(ann.post(f"/v1/leagues/{league['id']}/reports", {"reason": "name"}), 201)
    ok(admin.post(f"{ADMIN}/reports/{report['id']}/close"))
    ok(admin.patch(f"{ADMIN}/leagues/{league['id']}", {"name": "New"}))
    ok(admin.patch(f"{ADMIN}/players/{ann.id}", {"name": "Anna"}))
    ok(admin.put(f"{ADMIN}/games/{ann.game['id']}/void", {"reason": "Scouted"}))
    ok(admin.request("HEAD", f"{ADMIN}/players/{ann.id}/export"))

    def lines():
        fields = ("action", "league_name", "new_name", "contest")
        log = ok(admin.get(f"{ADMIN}/log"))["actions"]
        return [tuple(line[name] for name in fields) for line in log[:-1]]

    assert lines() == [
        ("void", None, None, "2026-12-25:classic"),
        ("rename", None, "Anna", None),
        ("rename_league", "Old", "New", None),
        ("close_report", "Old", None, None),
    ]
    ann.erase()
    assert "Anna" not in str(lines())
