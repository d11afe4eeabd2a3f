"""Real servers: in a thread, with a clock that tests can set, or as a process of their own."""

import asyncio
import os
import secrets
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache

import httpx
import uvicorn

from citrusy.asgi import HttpProtocol, Settings, create_app
from citrusy.clock import system_clock, to_datetime, to_instant
from citrusy.core.context import Context
from citrusy.db.opening import open_database
from citrusy.engine import Edition
from citrusy.features.moderation import sanctions
from citrusy.features.staff.callers import COMMAND_LINE
from citrusy.features.staff.members import add_member
from citrusy.server import worker
from tests.support.client import Client, ok
from tests.support.databases import run_async, sql
from tests.support.lines import line
from tests.support.system import eventually, free_port

CITRUSY = (sys.executable, "-m", "citrusy")

TEST_SETTINGS = {"rate_limits": "off", "par_width": 0, "weighed_players": 0}
"""A test of the limits, of par or of weighing switches them on."""

FIRST_NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)

ZONE_AT_MIDDAY = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
"""For servers on the real clock, so that no test meets a midnight by chance."""


class SettableClock:
    """Runs as a real clock does, from wherever it is set."""

    def __init__(self, start=FIRST_NOON):
        self.set(start)

    def __call__(self):
        return system_clock() + self._offset

    def now(self):
        return to_datetime(self())

    def set(self, moment):
        self._offset = to_instant(moment) - system_clock()

    def advance(self, span=timedelta(0), **parts):
        self.set(self.now() + span + timedelta(**parts))


class _Server:
    clock = staticmethod(system_clock)

    def __init__(self, settings):
        self.settings = TEST_SETTINGS | settings
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # Verifying would load the system's certificates, which takes longer than most tests.
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        self.nobody = Client(self.http)
        self._deals = {}

    @property
    def database_url(self):
        return self.settings["database_url"]

    def sign_up(self, name=None):
        return self.nobody.sign_up(name)

    def restart(self, **settings):
        self.stop()
        self.settings |= settings
        self.start()

    def deal_of(self, game):
        """A game's seed, read out of the database, with its variant and edition."""
        contest = (self.database_url, game["date"] or game["challenge_id"] or game["id"])
        if (key := (*contest, game["variant"])) not in self._deals:
            [(seed,)] = sql(
                self.database_url,
                "SELECT coalesce(contests.seed, games.seed) FROM games LEFT JOIN contests"
                f" ON contests.id IN (contest_id, practice_of) WHERE games.id = '{game['id']}'",
            )
            edition = Edition.from_data(ok(self.nobody.get(f"/v1/editions/{game['edition']}")))
            self._deals[key] = seed, game["variant"], edition
        return self._deals[key]

    def nearly_finish(self, player, score=None, **fields):
        """Start a game, by default today's. Gives it and the last move, which ends on `score`."""
        game = player.start(**fields)
        *moves, last = line(*self.deal_of(game), score)
        for move in moves:
            game = ok(player.move(game, move))
        return game, last

    def finish(self, player, score=None, **fields):
        return ok(player.move(*self.nearly_finish(player, score, **fields)))

    def finishers(self, *scores, names=None, **fields):
        """New players who finish on these scores, in this order. Each has their `game`.

        Whoever ties with an earlier one is given that one's moves, and sends only the last.
        """
        players, leads = [self.sign_up(name) for name in names or [None] * len(scores)], {}
        for player, score in zip(players, scores, strict=True):
            if score in leads:
                game, (moves, last) = player.start(**fields), leads[score]
                copy = f"UPDATE games SET moves = '{moves}' WHERE id = '{game['id']}'"
                sql(self.database_url, copy)
            else:
                game, last = self.nearly_finish(player, score, **fields)
                if scores.count(score) > 1:
                    stored = f"SELECT moves FROM games WHERE id = '{game['id']}'"
                    leads[score] = sql(self.database_url, stored)[0][0], last
            player.game = ok(player.move(game, last))
        return players

    def ban(self, player):
        self._moderate(sanctions.set_ban, COMMAND_LINE, player.id, None, banned=True)

    def unban(self, player):
        self._moderate(sanctions.set_ban, COMMAND_LINE, player.id, None, banned=False)

    def staff(self, role="admin", name=None):
        """A new member of staff, as a client."""
        name = name or f"{role} {secrets.token_hex(3)}"
        key = self._moderate(add_member, name, role)
        return Client(self.http, key, name=name)

    def _moderate(self, use_case, *arguments, **options):
        """On a connection of its own, as `citrusy players` does."""

        async def run():
            settings = Settings(database_url=self.database_url)
            async with open_database(settings) as db:
                return await use_case(Context(settings, db, self.clock), *arguments, **options)

        return run_async(run())


class _PromptUvicorn(uvicorn.Server):
    """Stops as uvicorn does, without its two naps of a tenth of a second."""

    async def main_loop(self):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        while not (self.should_exit or await self.on_tick(0)):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 1)

    def stop(self):
        self.should_exit = True
        with suppress(AttributeError, RuntimeError):  # it never started, or has stopped
            self._loop.call_soon_threadsafe(self._stopping.set)

    async def shutdown(self, sockets=None):
        for listener in [*self.servers, *sockets]:
            listener.close()
        for connection in list(self.server_state.connections):
            connection.shutdown()
        if tasks := set(self.server_state.tasks):
            await asyncio.wait(tasks, timeout=self.config.timeout_graceful_shutdown)
            for task in tasks:
                task.cancel()
        await self.lifespan.shutdown()


@cache
def _standard_routes():
    """FastAPI prepares every route again for each app, which takes longer than most tests do.

    So servers borrow the routes of this app. No test can reach it, and none has chosen its
    settings, so it is the same whichever test comes first.
    """
    return create_app(Settings(database_url="sqlite:///never-opened.db")).routes


class ThreadServer(_Server):
    """uvicorn on a real port, in a thread of the test's process.

    `extend` is given the app before it starts, to add to it as a host would.
    """

    def __init__(self, clock=None, extend=None, http=HttpProtocol, ws="none", **settings):
        super().__init__(settings)
        self._protocols = {"http": http, "ws": ws}
        self._extend = extend
        self.clock = clock or SettableClock()
        self._thread = None

    @property
    def context(self):
        return self.app.state.context

    def end_day(self):
        """Go to noon tomorrow, when today is final."""
        self.clock.set((self.clock.now() + timedelta(days=1)).replace(hour=12))

    def settle(self):
        """Wait until the unfinished games of all final days are counted."""
        self.clock.advance(seconds=10)
        due = (
            "SELECT 1 FROM games JOIN contests ON contests.id = contest_id WHERE mode = 'daily' AND"
            f" NOT forfeited AND (finished_at IS NULL OR NOT ranked) AND final_at < {self.clock()}"
        )
        eventually(lambda: not sql(self.database_url, due))

    def start(self):
        self.app = create_app(Settings(**self.settings), clock=self.clock)
        [document] = [r for r in self.app.routes if getattr(r, "path", "") == "/openapi.json"]
        self.app.routes[:] = _standard_routes()
        if self._extend:
            self.app.routes.insert(0, document)
            self._extend(self.app)
        config = uvicorn.Config(
            self.app,
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=600,
            timeout_graceful_shutdown=0.2,
            **self._protocols,
        )
        self._server = _PromptUvicorn(config)
        listener = socket.create_server(("127.0.0.1", self.port))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started or not self._thread.is_alive())
        assert self._server.started, "the server did not start"

    def stop(self):
        if self._thread:
            self._server.stop()
            self._thread.join()
            self._thread = None


class ProcessServer(_Server):
    """`citrusy serve`, on the real clock."""

    def __init__(self, log_path, workers=1, **settings):
        super().__init__({"timezone": ZONE_AT_MIDDAY} | settings)
        self._log_path = log_path
        self._workers = workers
        self.process = None

    @property
    def log(self):
        return self._log_path.read_text(encoding="utf-8")

    @property
    def pid(self):
        return self.process.pid

    def launch(self, **popen_options):
        with self._log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [*CITRUSY, "serve", "--port", str(self.port), "--workers", str(self._workers)],
                env=environment(**self.settings),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **popen_options,
            )

    def wait_until_ready(self):
        eventually(self._answers)

    def start(self, **popen_options):
        self.launch(**popen_options)
        self.wait_until_ready()

    def stop(self, how=signal.SIGTERM):
        """Gives the exit code."""
        if self.process is None:
            return None
        if self.process.poll() is None:
            self.process.send_signal(how)
        return self.process.wait(60)

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False


def leave_undone(monkeypatch, chore):
    """The thread servers that start from now on do not do it."""
    monkeypatch.setattr(worker, "_CHORES", [each for each in worker._CHORES if each is not chore])


def environment(**settings):
    ours = {f"CITRUSY_{name.upper()}": str(value) for name, value in settings.items()}
    return os.environ | ours | {"PYTHONIOENCODING": "utf-8"}


def citrusy(*arguments, **settings):
    """Run a command to its end."""
    return subprocess.run(
        [*CITRUSY, *map(str, arguments)],
        env=environment(**settings),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )
