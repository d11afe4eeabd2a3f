"""A stop ends event streams and searches, and no stop leaves a process behind."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.operations.helpers import connect, event_stream, finish
from tests.support.client import Client, ok
from tests.support.databases import sql
from tests.support.processes import assert_all_end, descendants, listening, send
from tests.support.servers import environment
from tests.support.system import eventually, free_port

pytestmark = pytest.mark.slow

ENDLESS_PAR = 100_000
SOLVER = "solving.child_main"


@contextmanager
def busy(process, port):
    """With streams open, and a par and an analysis being searched. Gives the child processes."""
    with ExitStack() as stack:
        http = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)
        )
        player = Client(http).sign_up()
        game = finish(player, player.start())
        assert [stack.enter_context(event_stream(port)) for _ in range(10)] == [200] * 10
        thread = stack.enter_context(ThreadPoolExecutor(1))
        thread.submit(player.get, f"/v1/games/{game['id']}/analysis")
        eventually(lambda: len(descendants(process.pid, SOLVER)) == 2)
        yield descendants(process.pid)


@pytest.mark.parametrize(
    ("backend", "workers", "how"),
    [
        ("sqlite", 1, signal.SIGTERM),
        ("sqlite", 1, signal.SIGINT),
        ("sqlite", 2, signal.SIGTERM),
        ("postgresql", 2, signal.SIGTERM),
    ],
)
def test_a_signal_ends_everything_cleanly(serve_process, database_url, workers, how):
    server = serve_process(database_url=database_url, workers=workers, par_width=ENDLESS_PAR)
    with busy(server.process, server.port) as children:
        assert server.stop(how) == 0
        assert_all_end(children)
    # uvicorn logs an error if it had to cut anything off.
    assert '"level": "error"' not in server.log
    assert "Traceback" not in server.log
    assert "tried again" not in server.log
    assert sql(database_url, "SELECT par, par_claimed_until FROM contests") == [(None, None)]


def test_plain_uvicorn_does_not_wait_for_streams(databases):
    """It has no time limit of its own, so it would wait for ever."""
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "citrusy.asgi:app", "--port", str(port)]
    settings = environment(database_url=databases.new("sqlite"), par_width=ENDLESS_PAR)
    with listening(command, port, env=settings) as uvicorn, busy(uvicorn, port) as children:
        uvicorn.terminate()
        uvicorn.wait(60)
        assert_all_end(children)


def test_a_client_that_never_finishes_its_request_does_not_hold_up_a_stop(serve_process):
    server = serve_process()
    with connect(server.port) as slow:
        slow.sendall(b"POST /v1/games HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n{")
        ok(server.nobody.get("/healthz"))
        assert server.stop() == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_kill_9_leaves_no_orphan(serve_process, workers):
    server = serve_process(workers=workers, par_width=ENDLESS_PAR)
    with busy(server.process, server.port) as children:
        server.stop(signal.SIGKILL)
        assert_all_end(children)


def test_a_killed_solver_is_replaced(serve_process):
    server = serve_process()
    hint = f"/v1/games/{server.nobody.start('free')['id']}/hint"
    first = ok(server.nobody.get(hint))
    [solver] = descendants(server.process.pid, SOLVER)
    send(signal.SIGKILL, [solver])
    assert ok(server.nobody.get(hint)) == first
