"""`kill -9` while people play loses nothing that was answered."""

import random
import signal

import pytest

from tests.operations.crowd import Crowd
from tests.operations.helpers import assert_consistent
from tests.support.databases import sql
from tests.support.processes import descendants, send

KILLS = 8


@pytest.mark.slow
def test_kills_lose_no_move(serve_process, database_url):
    server = serve_process(database_url=database_url)
    chance = random.Random(1)
    with Crowd(server.port) as crowd:
        for _ in range(KILLS):
            crowd.wait_for(chance.randint(5, 40))
            assert server.stop(signal.SIGKILL) == -signal.SIGKILL
            server.start()
    assert crowd.tally["broken"] >= KILLS, "the kills must hit requests in flight"
    assert_consistent(database_url, games=len(crowd.memories))


@pytest.mark.slow
def test_killed_workers_are_replaced(serve_process, database_url):
    server = serve_process(database_url=database_url, workers=2)
    with Crowd(server.port) as crowd:
        crowd.wait_for(30)
        workers = descendants(server.process.pid, "spawn_main")
        assert len(workers) == 2
        send(signal.SIGKILL, workers)
        crowd.wait_for(30)
    assert_consistent(database_url, games=len(crowd.memories))


@pytest.mark.parametrize(
    "loss", ["UPDATE games SET moves = ''", "DELETE FROM board_entries"], ids=["moves", "entries"]
)
def test_the_crowd_would_notice_a_loss(serve, loss):
    server = serve()

    def play_and_lose():
        with Crowd(server.port, size=1) as crowd:
            crowd.wait_for(9)
            sql(server.database_url, loss)

    with pytest.raises(AssertionError, match=r"was lost|has changed|board differs|stale_turn"):
        play_and_lose()
