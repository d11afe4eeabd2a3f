"""While the database is away, answers are 503 with `Retry-After`. Service returns by itself."""

import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import asyncpg
import httpx
import pytest
from anyio.from_thread import start_blocking_portal

from citrusy.http.downloads import MAX_DOWNLOADS
from tests.operations.crowd import Crowd
from tests.operations.helpers import assert_consistent, example, failed, finish, wal_size
from tests.operations.test_logs import lines
from tests.support.client import ok, refused
from tests.support.copies import copy_game
from tests.support.databases import sql, sqlite_file
from tests.support.limits import set_limit
from tests.support.postgres import Postgres, pgbouncer
from tests.support.processes import descendants, send
from tests.support.servers import CITRUSY, environment
from tests.support.system import each_at_once, eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def postgres():
    """One of our own, which we may stop."""
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def own_url(postgres):
    sql(postgres.url, "DROP DATABASE IF EXISTS outage WITH (FORCE)")
    sql(postgres.url, "CREATE DATABASE outage")
    return postgres.url.removesuffix("postgres") + "outage"


@contextmanager
def stopped(postgres, mode="immediate"):
    postgres.stop(mode)
    try:
        yield
    finally:
        postgres.start()


@contextmanager
def shut_down(postgres):
    with stopped(postgres, "fast"):
        yield


@contextmanager
def read_only(postgres):
    """As hosts do when a quota is passed."""

    def alter(change):
        sql(postgres.url, f"ALTER SYSTEM {change}")
        sql(postgres.url, "SELECT pg_reload_conf()")

    alter("SET default_transaction_read_only = on")
    try:
        yield
    finally:
        alter("RESET default_transaction_read_only")


@contextmanager
def locked_file(server):
    with closing(sqlite3.connect(sqlite_file(server.database_url), timeout=60)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def full_disk(server):
    resource = pytest.importorskip("resource")
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (wal_size(server), limits[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


@contextmanager
def locked_table(url, table):
    with start_blocking_portal() as portal:
        connection = portal.call(asyncpg.connect, url)
        portal.call(connection.execute, f"BEGIN; LOCK TABLE {table}")
        yield
        portal.call(connection.close)


def ride_out(server, outage, *, can_read):
    with Crowd(server.port, size=12) as crowd:
        crowd.wait_for(40)
        with outage:
            crowd.wait_for(24, "unavailable")
            not_ready = server.nobody.get("/readyz")
            refused(not_ready, 503, "unavailable")
            assert not_ready.headers["retry-after"]
            ok(server.nobody.get("/healthz"))
            ok(server.nobody.get("/v1/leaderboards/all-time"), 200 if can_read else 503)
        eventually(lambda: server.nobody.get("/readyz").is_success)
        crowd.wait_for(40)
    assert crowd.tally["broken"] == crowd.tally["refused"] == 0
    assert_consistent(server.database_url, games=len(crowd.memories))
    assert "The database is unavailable" in server.log
    assert '"level": "error"' not in server.log
    assert Postgres.password not in server.log


@pytest.mark.parametrize("outage", [stopped, shut_down, Postgres.frozen, read_only])
def test_postgres_away_under_load(serve_process, postgres, own_url, outage):
    server = serve_process(database_url=own_url)
    ride_out(server, outage(postgres), can_read=outage is read_only)


@pytest.mark.parametrize("outage", [locked_file, full_disk])
def test_sqlite_unwritable_under_load(serve_process, outage):
    server = serve_process(log_level="warning")  # the limit on file size binds the log too
    ride_out(server, outage(server), can_read=True)


def test_a_restart_of_postgres_while_idle_costs_no_request(serve, postgres, own_url):
    player = serve(database_url=own_url).sign_up()
    with shut_down(postgres):
        pass
    player.start()


def test_connections_from_a_read_only_time_do_not_outlast_it(serve, postgres, own_url):
    server = serve(database_url=own_url)
    sql(postgres.url, "ALTER DATABASE outage SET default_transaction_read_only = on")
    with shut_down(postgres):
        pass
    refused(server.nobody.get("/readyz"), 503, "unavailable")
    each_at_once(lambda _: server.nobody.get(f"/v1/players/{'a' * 20}"), range(30))
    sql(postgres.url, "ALTER DATABASE outage RESET default_transaction_read_only")
    server.nobody.get("/readyz")
    for answer in each_at_once(server.nobody.post, ["/v1/players"] * 10):
        ok(answer, 201)


@pytest.mark.parametrize("pooled", [False, True], ids=["direct", "pooled"])
def test_a_server_frozen_in_a_finish_does_not_stop_another(serve_process, own_url, pooled):
    waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with ExitStack() as stack:
        url = stack.enter_context(pgbouncer(own_url, example("ini"), 10)) if pooled else own_url
        servers = frozen, other = [serve_process(database_url=url, started=False) for _ in range(2)]
        each_at_once(lambda server: server.start(), servers)
        player, first = frozen.sign_up(), frozen.sign_up()
        finish(first, first.start())  # so that its statements are prepared, where they can be
        game = finish(player, player.start(), until_turn=8)
        last = ok(player.get(f"/v1/games/{game['id']}/legal-moves"))["moves"][0]

        thread = stack.enter_context(ThreadPoolExecutor(1))
        stack.callback(send, signal.SIGCONT, [frozen.pid])
        with locked_table(own_url, "board_counts"):
            hanging = thread.submit(player.move, game, last)
            eventually(lambda: sql(own_url, waiting))
            send(signal.SIGSTOP, [frozen.pid])
        eventually(lambda: player.on(other).move(game, last).is_success)
        send(signal.SIGCONT, [frozen.pid])
        refused(hanging.result(), 503, "unavailable")
        assert ok(player.move(game, last))["standing"]["players"] == 2
    assert '"level": "error"' not in frozen.log + other.log


def test_a_server_that_gives_up_says_so(serve_process, postgres, own_url):
    """A worker that is replaced in an outage cannot start, and then the whole server stops."""
    server = serve_process(database_url=own_url, workers=2)
    with stopped(postgres):
        send(signal.SIGKILL, descendants(server.process.pid, "spawn_main")[:1])
        assert server.process.wait(120) == 1
    assert server.log.splitlines()[-1].startswith("Error: ")


@pytest.mark.impatient
def test_requests_that_gave_up_on_a_lock_leave_no_backend_behind(serve, own_url):
    server = serve(database_url=own_url)
    waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with locked_table(own_url, "players"):
        for answer in each_at_once(server.nobody.post, ["/v1/players"] * 5):
            refused(answer, 503, "unavailable")
        eventually(lambda: not sql(own_url, waiting), seconds=30)


@pytest.mark.impatient
def test_stuck_downloads_cannot_take_every_connection(serve, own_url):
    server = serve(database_url=own_url)
    server.clock.advance(days=1)
    record = "/v1/daily/yesterday/record"
    ok(server.nobody.get(record))
    with locked_table(own_url, "board_counts, board_entries"):
        answers = each_at_once(server.nobody.get, [record] * 4 * MAX_DOWNLOADS)
    details = {refused(answer, 503, "unavailable")["detail"] for answer in answers}
    assert "Too many downloads are open. Try again soon." in details
    ok(server.nobody.get(record))


def test_a_backup_that_runs_out_of_room_leaves_no_file(serve, tmp_path):
    resource = pytest.importorskip("resource")
    url = serve().database_url
    folder = tmp_path / "backups"
    folder.mkdir()

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64 * 1024, 64 * 1024))

    command = [*CITRUSY, "db", "backup", folder / "backup.db"]
    options = {"capture_output": True, "text": True, "timeout": 300, "preexec_fn": little_room}
    backup = subprocess.run(command, env=environment(database_url=url), check=False, **options)
    assert "backup.db" in failed(backup)
    assert not list(folder.iterdir())


@pytest.mark.impatient
@pytest.mark.parametrize("backend", ["sqlite", "postgresql"])
def test_a_day_that_cannot_be_sealed_is_still_read_and_keeps_its_seed(
    serve, postgres, own_url, backend, monkeypatch
):
    set_limit(monkeypatch, "PATIENCE_SECONDS", 0.3 if backend == "sqlite" else 30)
    server = serve(**{"database_url": own_url} if backend == "postgresql" else {})
    [ann] = server.finishers(30)
    seed = server.deal_of(ann.game)[0]
    with read_only(postgres) if backend == "postgresql" else locked_file(server):
        eventually(lambda: not server.nobody.post("/v1/players").is_success)
        server.end_day()
        for path in (
            *("daily/yesterday", "daily", "leaderboards/yesterday", "leaderboards/today"),
            *("games", f"games/{ann.game['id']}", "players/me/export", "players/me/standings"),
            f"players/{ann.id}/results",
        ):
            assert seed not in str(ok(ann.get(f"/v1/{path}"))), path
    eventually(lambda: ann.day("yesterday")["seed"] == seed)


def test_an_export_that_a_restart_cuts_off_is_one_line_in_the_log(serve_process, postgres, own_url):
    server = serve_process(database_url=own_url, log_level="warning")
    ann = server.sign_up()
    copy_game(own_url, ann.start("free"), 20_000)
    headers = {"Authorization": f"Bearer {ann.token}"}
    with server.http.stream("GET", "/v1/players/me/export", headers=headers) as export:
        with shut_down(postgres), pytest.raises(httpx.RemoteProtocolError):
            export.read()
        request_id = export.headers["x-request-id"]
    server.stop()
    [line] = [each for each in lines(server) if each["request_id"] == request_id]
    assert line["message"].startswith("An answer was broken off")
    assert '"level": "error"' not in server.log
