"""Par, hints and analysis, and the processes that compute them."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager

import pytest

from citrusy.core.solving.queues import SolverQueue
from tests.operations.helpers import connect
from tests.support.client import ok, refused
from tests.support.databases import sql
from tests.support.system import at_once, eventually

needs_signals = pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs POSIX signals")


@pytest.fixture
def jobs(monkeypatch):
    """The name of the queue of each job that any server gives to a solver."""
    names, run = [], SolverQueue.run
    monkeypatch.setattr(
        SolverQueue,
        "run",
        lambda queue, *job, **how: names.append(queue.name) or run(queue, *job, **how),
    )
    return names


@contextmanager
def frozen(queue):
    """Makes every job of a running solver process last until the process is killed."""
    process = queue.child.process
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.kill()


def test_par_is_computed_once_and_its_line_is_public_when_final(serve_here, jobs):
    server = serve_here(par_width=3)
    other = serve_here(par_width=3, clock=server.clock)
    assert [day["par"] for day in at_once([server.nobody.day, other.nobody.day])] == [None, None]
    par = eventually(lambda: other.nobody.day()["par"])
    refused(server.nobody.get("/v1/daily/today/par"), 403, "still_secret")
    server.restart(par_width=30)
    server.end_day()
    assert server.nobody.day("yesterday")["par"] == par

    line = ok(server.nobody.get("/v1/daily/yesterday/par"))
    game = server.nobody.start("practice", date="yesterday")
    for move in line["moves"]:
        game = ok(server.nobody.move(game, move))
    assert (game["status"], game["score"], line["score"]) == ("finished", par, par)
    assert (
        line["positions"] == ok(server.nobody.get(f"/v1/games/{game['id']}/positions"))["positions"]
    )
    assert jobs == ["par"]


def test_the_calendar_starts_no_solving(serve_here, jobs):
    server = serve_here(par_width=1)
    server.clock.advance(days=3)
    assert len(ok(server.nobody.get("/v1/daily"))["days"]) == 4
    path = f"/v1/challenges/{server.sign_up().challenge()['id']}"  # its par would come after theirs
    par = eventually(lambda: ok(server.nobody.get(path))["par"])
    assert [day["par"] for day in ok(server.nobody.get("/v1/daily"))["days"]] == [None] * 4
    assert jobs == ["par"]
    server.clock.advance(days=8)
    assert ok(server.nobody.get(f"{path}/par"))["score"] == par


def test_a_par_that_a_dead_worker_had_claimed_is_taken_over(server):
    server.nobody.day()
    server.end_day()
    sql(server.database_url, f"UPDATE contests SET par_claimed_until = {server.clock() + 10**9}")
    server.restart(par_width=1)
    answer = server.nobody.get("/v1/daily/yesterday/par")
    refused(answer, 503, "unavailable")
    assert int(answer.headers["Retry-After"]) > 0
    server.clock.advance(hours=1)
    eventually(lambda: server.nobody.get("/v1/daily/yesterday/par").is_success)


def test_hints_can_be_posted_and_are_given_outside_contests_only(server):
    ann = server.sign_up()

    def hint(game):
        return ann.get(f"/v1/games/{game['id']}/hint")

    for game in (ann.start(), ann.start("challenge", challenge_id=ann.challenge()["id"])):
        refused(hint(game), 403, "hint_not_allowed")
    server.end_day()
    for fields in (
        {"mode": "practice", "date": "yesterday"},
        {"mode": "free", "variant": "recipes"},
    ):
        game, _ = server.nearly_finish(ann, **fields)
        move = ok(hint(game))["move"]
        assert ok(ann.move(game, move))["score"] == move["preview"]["score"]
        refused(hint(game), 409, "game_finished")


@needs_signals
@pytest.mark.slow
def test_a_stuck_solver_fills_its_queue_holds_up_no_play_and_is_replaced_when_killed(server):
    games = [server.nobody.start("free") for _ in range(60)]
    paths = [f"/v1/games/{game['id']}/hint" for game in games]
    ok(server.nobody.get(paths[0]))
    with ThreadPoolExecutor(60) as threads:
        with frozen(server.context.solvers.hints):
            asked = [threads.submit(server.nobody.get, path) for path in paths]
            turned_away = next(as_completed(asked)).result()
            refused(turned_away, 503, "unavailable")
            assert int(turned_away.headers["Retry-After"]) > 0
            assert server.finishers(30)[0].board()["me"]["rank"] == 1
        answers = [each.result() for each in asked]
    served = [(g, a.json()) for g, a in zip(games, answers, strict=True) if a.status_code != 503]
    assert len(served) >= 48
    for game, hint in served:
        assert (
            ok(server.nobody.move(game, hint["move"]))["score"] == hint["move"]["preview"]["score"]
        )


@needs_signals
@pytest.mark.slow
def test_hints_do_not_wait_behind_a_par(serve_here):
    server = serve_here(par_width=1)
    eventually(lambda: server.nobody.day()["par"])
    game, _ = server.nearly_finish(server.nobody, mode="free")
    server.end_day()
    with frozen(server.context.solvers.par):
        server.nobody.day()
        eventually(lambda: server.context.solvers.par.queued)
        ok(server.nobody.get(f"/v1/games/{game['id']}/hint"))
        assert server.nobody.day()["par"] is None
    eventually(lambda: server.nobody.day()["par"])


@needs_signals
@pytest.mark.slow
def test_a_days_par_interrupts_a_challenges(serve_here):
    server = serve_here(par_width=1)
    eventually(lambda: server.nobody.day()["par"])
    server.end_day()
    with frozen(server.context.solvers.par):
        path = f"/v1/challenges/{server.sign_up().challenge()['id']}"
        eventually(lambda: server.context.solvers.par.queued)
        eventually(lambda: server.nobody.day()["par"])
    eventually(lambda: ok(server.nobody.get(path))["par"])


@needs_signals
@pytest.mark.slow
def test_clients_that_hang_up_leave_no_job_behind(serve):
    server = serve()
    hints = server.context.solvers.hints
    first, *paths = [f"/v1/games/{server.nobody.start('free')['id']}/hint" for _ in range(4)]
    ok(server.nobody.get(first))
    with frozen(hints):
        with ExitStack() as clients:
            for path in paths * 3:
                connection = clients.enter_context(connect(server.port))
                connection.sendall(f"GET {path} HTTP/1.1\r\nHost: test\r\n\r\n".encode())
            eventually(lambda: hints.queued == len(paths))
        eventually(lambda: not hints.queued)
        ok(server.nobody.get(first))


@needs_signals
@pytest.mark.slow
def test_a_days_seed_interrupts_a_challenges(serve):
    server = serve()
    ann, seeds = server.sign_up(), server.context.solvers.seeds
    ann.challenge(variant="recipes")
    with ThreadPoolExecutor(1) as threads, frozen(seeds):
        challenge = threads.submit(ann.challenge, variant="recipes")
        eventually(lambda: seeds.queued)
        assert server.sign_up().start(variant="recipes")["variant"] == "recipes"
    assert challenge.result()["variant"] == "recipes"


def test_an_analysis_that_was_made_before_par_is_made_again(server):
    ann = server.sign_up()
    ann.day()
    server.end_day()
    game = server.finish(ann, 20, mode="practice", date="yesterday")
    path, url = f"/v1/games/{game['id']}/analysis", server.database_url
    best = ok(ann.get(path))["par"]
    [(content,)] = sql(url, "SELECT content FROM analyses")
    sql(url, f"UPDATE analyses SET content = '{json.dumps(json.loads(content) | {'par': 21})}'")
    assert ok(ann.get(path))["par"] == 21
    sql(url, "UPDATE contests SET par = 22")
    assert ok(ann.get(path))["par"] == best
