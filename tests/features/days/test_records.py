"""What the server gives out passes `citrusy verify`."""

import json

from tests.support.client import ok, refused
from tests.support.commands import command, succeeds


def test_a_replay_is_given_once_the_seed_is_public_and_verifies(server, tmp_path):
    ann = server.sign_up()
    game, last = server.nearly_finish(ann, 30)
    path = f"/v1/games/{game['id']}/replay"
    refused(ann.get(path), 409, "game_not_finished")
    ok(ann.move(game, last))
    refused(ann.get(path), 403, "still_secret")
    server.end_day()
    commitment = ann.day("yesterday")["commitment"]
    assert "score of 30" in succeeds(
        server, "verify", server.url + path, "--commitment", commitment
    )

    free = server.finish(ann, mode="free", variant="recipes")
    file = tmp_path / "replay.json"
    file.write_bytes(ann.get(f"/v1/games/{free['id']}/replay").content)
    assert f"score of {free['score']}" in succeeds(server, "verify", file)


def test_a_final_days_record_is_its_board_and_verifies(server, tmp_path, monkeypatch):
    monkeypatch.setattr("citrusy.features.days.records._BATCH", 2)  # so that a tie spans two
    ann, *_, cheat = server.finishers(40, 30, 30, 10, 45)
    server.ban(cheat)
    commitment = ann.day()["commitment"]
    refused(ann.get("/v1/daily/today/record"), 403, "still_secret")
    server.end_day()
    path = "/v1/daily/2026-12-25/record"
    assert "4 entries" in succeeds(server, "verify", server.url + path, "--commitment", commitment)

    record = ok(server.nobody.get(path))
    fields = ("rank", "player", "score", "finished_at", "game_id")
    for recorded, listed in zip(record["entries"], ann.board("yesterday")["entries"], strict=True):
        assert [recorded[field] for field in fields] == [listed[field] for field in fields]
    record["entries"][1]["score"] += 1
    (file := tmp_path / "record.json").write_text(json.dumps(record))
    assert command(server, "verify", file).code != 0


def test_the_record_of_a_day_without_players_verifies(server):
    server.end_day()
    url = f"{server.url}/v1/daily/yesterday/record?variant=recipes"
    assert "0 entries" in succeeds(server, "verify", url)
