"""Whose games are weighed, which of them count, and when staff are told."""

from dataclasses import asdict
from functools import cache, reduce

import pytest

from citrusy.asgi import Settings
from citrusy.core import keys
from citrusy.engine import Game
from citrusy.features.foresight import weigher, weighing
from citrusy.features.foresight.evidence import evidence_by_game, foresight_of
from citrusy.server.worker import open_site
from citrusy.solver import foresight
from tests.engine.pictures import moves_of
from tests.support.databases import everything_in, run_async, sql
from tests.support.opened import with_database
from tests.support.system import at_once, eventually

pytestmark = pytest.mark.slow

GAMES_TO_A_FLAG = 3
SEED = "tune-13"
LINE = "15 -1 0 270, 9 0 1 270, 11 -1 -1 180, 13 0 1 0, 17 0 1 0, 1 1 1 270, 16 -1 0 270, 5 -2 0 90"


@cache
def scouted():
    """A scout's game, with such evidence that three of it raise a flag, and two do not."""
    return reduce(Game.play, moves_of(LINE), Game.deal(SEED))


@pytest.fixture(autouse=True)
def _the_same_deal_every_day(monkeypatch):
    monkeypatch.setattr(keys, "new_seed", lambda: SEED)


def moves(start=0, stop=8):
    return [asdict(played.move) for played in scouted().moves[start:stop]]


def scout(server, *players, days=1):
    for _ in range(days):
        for player in players:
            player.game = player.repeat(player.start(), moves())
        server.end_day()


def weigh(server, top=1):
    """Do all that is due, as another worker would."""

    async def run():
        settings = Settings(**server.settings | {"weighed_players": top})
        async with open_site(settings, server.clock) as context:
            await weighing.catch_up(context)

    run_async(run())


def read(server, function, player):
    return with_database(server.database_url, lambda db: function(db, player.id))


def report(server, player):
    assert server.sign_up().post(f"/v1/players/{player.id}/reports", {"reason": "other"}).is_success


def open_flags(server):
    where = "reason = 'foresight' AND reporter_id IS NULL AND closed_at IS NULL"
    return [
        id_ for (id_,) in sql(server.database_url, f"SELECT player_id FROM reports WHERE {where}")
    ]


def test_a_scout_is_flagged_once_and_again_only_for_new_evidence(server):
    ann = server.sign_up()
    scout(server, ann, days=GAMES_TO_A_FLAG - 1)
    weigh(server)
    assert not read(server, foresight_of, ann).flagged
    scout(server, ann)
    at_once([lambda: weigh(server)] * 2)
    found, games = read(server, foresight_of, ann), read(server, evidence_by_game, ann)
    assert (found.games, found.flagged, found.evidence) == (3, True, games[-1].total)
    assert games[-2].total < 100_000 <= games[-1].total
    assert [game.date.day for game in games] == [25, 26, 27]
    assert games[0].evidence == foresight(scouted()).evidence

    scout(server, ann, days=GAMES_TO_A_FLAG)
    weigh(server)
    assert open_flags(server) == [ann.id]
    assert ann.board("yesterday")["me"]["rank"] == 1
    assert "foresight" not in ann.get("/v1/players/me/export").text

    sql(server.database_url, "UPDATE reports SET closed_at = 1")
    scout(server, ann, days=GAMES_TO_A_FLAG - 1)
    weigh(server)
    assert (read(server, foresight_of, ann).flagged, open_flags(server)) == (False, [])
    scout(server, ann)
    weigh(server)
    assert open_flags(server) == [ann.id]

    ann.erase()
    left = everything_in(server.database_url)
    assert ann.id not in left
    assert ann.game["id"] not in left


def test_the_top_and_the_reported_are_weighed_but_never_in_an_open_contest(server, monkeypatch):
    monkeypatch.setattr(weighing, "_PAGE", 2)
    players = [server.sign_up() for _ in range(7)]
    scout(server, *players)
    for player in players:
        player.repeat(player.start(), moves())
    for player in players[4:]:
        report(server, player)
    weigh(server, top=3)
    assert [read(server, foresight_of, each).games for each in players] == [1, 1, 1, 0, 1, 1, 1]
    assert len(read(server, evidence_by_game, players[0])) == 1


def test_every_ranked_game_counts_but_no_move_made_after_the_seed_was_out(server):
    ann = server.sign_up()
    abandoned, played_on = ann.repeat(ann.start(), moves(0, 5)), []
    for _ in range(2):
        server.end_day()
        played_on.append(ann.repeat(ann.start(), moves(0, 3)))
    challenge = ann.start("challenge", challenge_id=ann.challenge(hours=1)["id"])
    ann.repeat(challenge, moves())
    ann.repeat(ann.start("free"), moves())
    server.end_day()
    for game in played_on:
        ann.repeat(game, moves(3, 8))
    late, all_late = (game["id"] for game in played_on)
    none_in_time = f"UPDATE late_games SET moves_in_time = 0 WHERE game_id = '{all_late}'"
    sql(server.database_url, none_in_time)
    scout(server, ann)
    voided = ann.game["id"]
    assert server.staff().put(f"/v1/admin/games/{voided}/void", {"reason": "A test."}).is_success
    report(server, ann)
    weigh(server)

    after = [foresight(at).evidence for at in scouted().history()]
    assert [(game.game_id, game.evidence) for game in read(server, evidence_by_game, ann)] == [
        (abandoned["id"], after[5]),
        (late, after[3]),
        (challenge["id"], after[8]),
        (all_late, 1),
        (voided, after[8]),
    ]


def test_a_server_weighs_by_itself_and_takes_over_a_dead_workers_claim(server):
    ann, bob = server.sign_up(), server.sign_up()
    scout(server, ann, bob)
    sql(
        server.database_url,
        "INSERT INTO weighed_players (player_id, claimed_until)"
        f" VALUES ('{ann.id}', {server.clock() + 10**9})",
    )
    server.restart(weighed_players=2)
    eventually(lambda: read(server, foresight_of, bob).games)
    assert read(server, foresight_of, ann).games == 0
    server.clock.advance(hours=1)
    eventually(lambda: read(server, foresight_of, ann).games)

    cyd = server.sign_up()
    cyd.repeat(cyd.start(), moves(0, 2))
    report(server, cyd)
    server.end_day()
    eventually(lambda: read(server, foresight_of, cyd).games)


def test_a_game_is_weighed_once_for_each_method(server, monkeypatch):
    ann = server.sign_up()
    scout(server, ann)
    weigh(server)
    sql(server.database_url, "UPDATE weighed_games SET evidence = 0.5")
    scout(server, ann)
    weigh(server)
    true = foresight(scouted()).evidence
    assert [game.evidence for game in read(server, evidence_by_game, ann)] == [0.5, true]
    monkeypatch.setattr(weigher, "METHOD", weigher.METHOD + 1)
    weigh(server)
    assert [game.evidence for game in read(server, evidence_by_game, ann)] == [true, true]


def test_a_damaged_game_holds_up_nobody_else(server, caplog):
    ann, bob = server.sign_up(), server.sign_up()
    scout(server, ann, bob)
    sql(server.database_url, f"UPDATE games SET moves = 'x' WHERE player_id = '{ann.id}'")
    weigh(server, top=2)
    assert [read(server, foresight_of, each).games for each in (ann, bob)] == [0, 1]
    assert "could not be weighed" in caplog.text


def test_another_workers_claim_does_not_hold_up_the_reports_behind_it(server, monkeypatch):
    monkeypatch.setattr(weighing, "_PAGE", 1)
    ann, bob = server.sign_up(), server.sign_up()
    scout(server, ann, bob)
    for player in (ann, bob):
        report(server, player)
    sql(
        server.database_url,
        "INSERT INTO weighed_players (player_id, claimed_until)"
        f" VALUES ('{ann.id}', {server.clock() + 10**9})",
    )
    weigh(server)
    assert [read(server, foresight_of, each).games for each in (ann, bob)] == [0, 1]
