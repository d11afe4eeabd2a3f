"""The database is set back under running servers, as by a restore or a failover."""

from citrusy.features.contests import site
from tests.support.client import ok, refused
from tests.support.commands import succeeds
from tests.support.databases import sql

SINCE_THE_BACKUP = ("board_counts", "board_entries", "challengers", "games", "contests")


def forget(server, *tables):
    for table in tables:
        sql(server.database_url, f"DELETE FROM {table}")


def test_a_server_deals_the_seed_that_another_has_drawn_since(server, serve_here):
    other, ann = serve_here(clock=server.clock), server.sign_up()
    old = ann.day()["commitment"]
    ann.start()
    forget(server, *SINCE_THE_BACKUP)
    new = other.nobody.day()["commitment"]
    assert old != new == ann.day()["commitment"]
    game = ann.play(ann.start(), until_turn=4)
    assert ann.on(other).play(game)["ranked"]
    ok(ann.on(other).get("/v1/players/me/export"))
    succeeds(server, "db", "check")


def test_a_day_that_is_gone_is_dealt_again_and_a_challenge_that_is_gone_is_404(server):
    ann = server.sign_up()
    challenge = ann.challenge()
    ann.start()
    forget(server, *SINCE_THE_BACKUP, "editions")
    start = {"mode": "challenge", "challenge_id": challenge["id"]}
    refused(ann.post("/v1/games", start), 404, "not_found")
    for make in (lambda: ann.start("free"), ann.challenge, ann.start):
        forget(server, *SINCE_THE_BACKUP, "editions")
        make()
    succeeds(server, "db", "check")


def test_a_deal_that_changes_while_a_game_starts_stores_no_game(server, monkeypatch):
    ann = server.sign_up()
    check = site.check_new_game

    async def with_a_remembered_seed(context, tx, contest):
        await check(context, tx, contest._replace(seed="from before the restore"))

    monkeypatch.setattr(site, "check_new_game", with_a_remembered_seed)
    refused(ann.post("/v1/games", {"mode": "daily"}), 503, "unavailable")
    assert sql(server.database_url, "SELECT id FROM games") == []


def test_servers_take_up_the_databases_day_1(server):
    assert server.nobody.day()["number"] == 1
    sql(server.database_url, "UPDATE site SET first_date = '2026-12-20'")
    assert server.nobody.day("2026-12-21")["number"] == 2
    assert ok(server.nobody.get("/v1"))["first_date"] == "2026-12-20"
    forget(server, "site")
    server.clock.advance(seconds=1)
    assert server.nobody.day()["number"] == 1

    sql(server.database_url, "UPDATE site SET timezone = 'Asia/Tokyo'")
    assert "Asia/Tokyo" in refused(server.nobody.get("/readyz"), 503, "unavailable")["detail"]
