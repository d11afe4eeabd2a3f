"""Four workers in two servers on one PostgreSQL, directly and through PgBouncer."""

import pytest

from tests.operations.crowd import Crowd
from tests.operations.helpers import assert_consistent, example, finish, succeeded
from tests.support.client import ok
from tests.support.postgres import pgbouncer
from tests.support.servers import citrusy
from tests.support.system import each_at_once

pytestmark = pytest.mark.slow


@pytest.fixture
def direct(databases):
    return databases.new("postgresql")


@pytest.fixture
def pooled(direct):
    """With the operations page's settings, and fewer connections than the workers have."""
    with pgbouncer(direct, example("ini"), pool_size=5) as url:
        yield url


def race(servers):
    """One player starts the daily game, and makes each move, in several ways on every server."""
    player = servers[0].sign_up()
    tabs = [player.on(server) for server in servers] * 3
    starts = each_at_once(lambda tab: tab.post("/v1/games", {"mode": "daily"}), tabs)
    assert sorted(start.status_code for start in starts) == [200] * 5 + [201]
    game = starts[0].json()
    while game["turn"]:
        moves = ok(player.get(f"/v1/games/{game['id']}/legal-moves"))["moves"]
        tries = zip(tabs, moves, [game] * len(tabs), strict=False)
        answers = each_at_once(lambda each: each[0].move(each[2], each[1]), tries)
        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
        [game] = [answer.json() for answer in answers if answer.is_success]
    assert {tab.board()["me"]["score"] for tab in tabs} == {game["score"]}
    return player


@pytest.mark.parametrize("way", ["direct", "pooled"])
def test_games_and_boards_stay_right(serve_process, request, way, tmp_path):
    url = request.getfixturevalue(way)
    servers = [serve_process(database_url=url, workers=2, started=False) for _ in range(2)]
    for server in servers:
        server.launch()  # both find the database empty, and both want to migrate it
    for server in servers:
        server.wait_until_ready()
    with Crowd(*(server.port for server in servers), size=12) as crowd:
        crowd.wait_for(300)
        ok(race(servers).delete("/v1/players/me"), 204)
        cheat = servers[0].sign_up()
        finish(cheat, cheat.start())
        succeeded(citrusy("players", "ban", cheat.id, database_url=url))
        assert {cheat.on(server).get("/v1").status_code for server in servers} == {403}
        succeeded(citrusy("db", "backup", tmp_path / "backup.db", database_url=url))
        crowd.wait_for(300)
    assert_consistent(url, games=len(crowd.memories) + 1)
    for server in servers:
        server.stop()
        assert '"level": "error"' not in server.log
        assert "deadlock" not in server.log
