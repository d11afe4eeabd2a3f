"""What was taken away since a backup stays away, if the replaced database can tell."""

import shutil

import pytest

from tests.support.client import Client, ok, places, refused
from tests.support.commands import succeeds
from tests.support.databases import everything_in, sql, sqlite_file


@pytest.fixture
def backend():
    return "sqlite"


def back_up(server, file):
    succeeds(server, "db", "backup", file)
    return file


def replace(server, file, *options):
    server.stop()
    said = succeeds(server, "db", "restore", file, "--replace", *options)
    server.start()
    return said


def names(server):
    return sorted(name for (name,) in sql(server.database_url, "SELECT name FROM players"))


def recover(server, code):
    return server.nobody.post("/v1/tokens", {"recovery_code": code})


def test_what_was_taken_away_stays_away(server, tmp_path):
    erased, banned, robbed, troll = server.sign_up("Bartholomew"), *server.finishers(20, 25, 30)
    server.finish(erased, 35)
    erased.found_league(robbed)
    backend, removed = server.staff("backend"), server.staff(name="Removed")
    link = {"external_id": "thief", "player_token": robbed.token}
    thief = Client(server.http, ok(backend.post("/v1/admin/tokens", link), 201)["token"])
    file = back_up(server, tmp_path / "backup.db")

    erased.erase()
    for player in (banned, troll):
        server.ban(player)
    troll.erase()
    taken_back = robbed.post("/v1/players/me/recovery-code", {"revoke_other_tokens": True})
    new_code = taken_back.json()["recovery_code"]
    succeeds(server, "staff", "remove", "Removed")
    newcomer, namesake = server.sign_up(), server.staff(name="Removed")

    for _ in range(2):
        said = replace(server, file)
        assert said.splitlines()[2:8] == [
            "  Erased players: 2",
            "  Bans: 1",
            "  Replaced recovery codes: 1",
            "  Revoked tokens: 1",
            "  Unlinked identities: 1",
            "  Removed staff: 1",
        ]
    assert places(robbed.board()) == [(1, robbed.id)]
    assert "Bartholomew" not in everything_in(server.database_url)
    assert b"Bartholomew" not in sqlite_file(server.database_url).read_bytes()
    refused(banned.get("/v1/players/me"), 403, "banned")
    refused(server.nobody.post("/v1/players", {"name": troll.name}), 409, "name_taken")
    for gone in (erased, thief, newcomer):
        refused(gone.get("/v1/players/me"), 401, "unauthorized")
    for gone in (removed, namesake):
        refused(gone.get("/v1/admin/players"), 401, "unauthorized")
    assert recover(server, robbed.recovery_code).is_error
    ok(recover(server, new_code), 201)
    assert ok(backend.post("/v1/admin/tokens", {"external_id": "thief"}), 201)["created"]
    succeeds(server, "db", "check")


@pytest.mark.slow
def test_the_newest_player_stays_erased_also_on_a_site_that_was_restored(server, tmp_path):
    server.sign_up("Clementine")
    for name in ("first.db", "second.db"):
        server.sign_up()
        last = server.sign_up("Bartholomew")
        file = back_up(server, tmp_path / name)
        last.erase()
        assert "Erased players: 1" in replace(server, file)


def test_a_repair_of_the_days_is_undone_and_an_erasure_is_not(server, tmp_path):
    server.end_day()
    _, erased = server.finishers(20, 30)
    file = back_up(server, tmp_path / "backup.db")
    erased.erase()
    server.clock.advance(days=-1)
    succeeds(server, "db", "repair-days", "--yes")
    server.clock.advance(days=1)
    assert "Erased players: 1" in replace(server, file)
    assert server.nobody.board()["players"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "reason"),
    [
        ("sound", "you asked for that"),
        ("gone", "no old database"),
        ("garbage", "damaged"),
        ("without its players", "damaged"),
        ("fresh", "freshly made"),
        ("another site's", "another site's"),
        ("an earlier copy", "not newer"),
        ("restored from an earlier backup", "not newer"),
    ],
)
def test_otherwise_the_backup_is_restored_as_it_is(server, tmp_path, old, reason):
    url, path = server.database_url, sqlite_file(server.database_url)
    server.staff(name="Ann")
    clementine = server.sign_up("Clementine")
    earlier = back_up(server, tmp_path / "earlier.db")
    server.stop()
    shutil.copy(path, tmp_path / "copy.db")
    server.start()
    bartholomew = server.sign_up("Bartholomew")
    if old == "an earlier copy":
        clementine.start("free")
    file = back_up(server, tmp_path / "backup.db")

    if old == "sound":
        bartholomew.erase()
    elif old == "restored from an earlier backup":
        replace(server, earlier)
        server.sign_up("Kumquat")
    server.stop()
    if old in ("gone", "fresh", "another site's"):
        path.unlink()
    if old in ("fresh", "another site's"):
        server.start()
    if old == "another site's":
        server.sign_up("Clementine").start()
    elif old == "garbage":
        path.write_text("These are no pages.\n" * 1000)
    elif old == "without its players":
        sql(url, "DELETE FROM players")
    elif old == "an earlier copy":
        shutil.copy(tmp_path / "copy.db", path)

    said = replace(server, file, *["--exact"] * (old == "sound"))
    assert reason in said
    assert "live again: Ann (admin)." in said
    assert names(server) == ["Bartholomew", "Clementine"]
