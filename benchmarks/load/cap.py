"""How many games a second can finish when PostgreSQL is 2 ms away, and 32 finish at once."""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from urllib.parse import urlsplit

import uvloop

from benchmarks.load.play import TURNS, Movers, Seat
from benchmarks.load.stage import ROOT, Site, serving
from benchmarks.load.wrk import drive
from citrusy.db.opening import open_database
from citrusy.features.boards import scoring
from citrusy.features.boards.results import Result, credits_for
from citrusy.settings import Settings
from tests.support.databases import sql
from tests.support.processes import listening
from tests.support.servers import ProcessServer
from tests.support.system import free_port

AT_ONCE = 32

_FINISHES = 2500
_BARE_FINISHES = 1000
_RANKS_CHECKED = 5


def measure(site: Site, rounds: int) -> None:
    with _far_away(site) as far:
        for name, run in (("Last moves", far.last_moves), ("The boards alone", far.boards_alone)):
            print(f"{name}: {median(run() for _ in range(rounds)):,.0f} a second.", flush=True)


class _Far:
    """A second server on a site's database, which it reaches through the delaying proxy."""

    def __init__(self, site: Site, server: ProcessServer) -> None:
        self._site = site
        self._server = server
        self._movers = Movers(site.database)

    def last_moves(self) -> float:
        plan = self._movers.last_moves(_FINISHES)
        self._movers.set_up(plan.seats)
        plan.show_to(self._server.port)
        rate = drive(self._server.url, plan.requests, seconds=2, connections=AT_ONCE).per_second
        time.sleep(0.5)  # for the requests that wrk left in flight
        self._check_ranks(plan.seats[:_RANKS_CHECKED])
        self._movers.clear_away(plan.seats)
        return rate

    def boards_alone(self) -> float:
        day, seats = self._site.database.day, self._movers.seats(_BARE_FINISHES, made=TURNS)
        [(standard,)] = sql(
            self._site.database.url, f"SELECT standard FROM contests WHERE id = '{day.id}'"
        )
        results = [
            Result(
                player.id,
                player.game_id,
                day.id,
                day.date,
                "classic",
                line.score,
                day.opens_at,
                standard,
            )
            for player, line, _ in seats
        ]
        rate = uvloop.run(_finish_all(self._server.database_url, results))
        self._check_ranks(seats[:_RANKS_CHECKED])
        self._movers.clear_away(seats)
        return rate

    def _check_ranks(self, seats: list[Seat]) -> None:
        """Against a count of the day's entries themselves."""
        database = self._site.database
        counted = dict(
            sql(
                database.url,
                "SELECT -negated_score, count(*) FROM board_entries "
                f"WHERE board = '{database.day.id}' AND games > 0 GROUP BY negated_score",
            )
        )
        listed = self._server.http.get("/v1/leaderboards/today/distribution").json()["scores"]
        if counted != {each["score"]: each["players"] for each in listed}:
            raise SystemExit("The counts of the scores differ from the entries.")
        for player, line, _ in seats:
            signed_in = {"Authorization": f"Bearer {player.token}"}
            page = self._server.http.get("/v1/leaderboards/today", headers=signed_in).json()
            rank = 1 + sum(players for score, players in counted.items() if score > line.score)
            if (page["me"]["rank"], page["players"]) != (rank, sum(counted.values())):
                raise SystemExit(f"The rank should be {rank}: {page['me']}")


@contextmanager
def _far_away(site: Site) -> Iterator[_Far]:
    near, port = urlsplit(site.database.url), free_port()
    url = near._replace(netloc=f"{near.username}@127.0.0.1:{port}").geturl()
    proxy = [sys.executable, "-m", "benchmarks.load.delay", str(port), str(near.port)]
    with (
        listening(proxy, port, cwd=ROOT),
        serving(site.version, url, site.database.timezone, database_connections=AT_ONCE) as server,
    ):
        yield _Far(site, server)


async def _finish_all(url: str, results: list[Result]) -> float:
    """Puts results on the boards as fast as it can, with no HTTP and no rules. Gives the rate."""
    waiting = iter(results)
    async with open_database(Settings(database_url=url, database_connections=AT_ONCE)) as db:
        connected = asyncio.Barrier(AT_ONCE)

        async def finish() -> float:
            async with db.write():
                await connected.wait()
            began = time.perf_counter()
            for result in waiting:
                async with db.write() as tx:
                    await scoring.add(tx, credits_for([result]))
            return began

        began = min(await asyncio.gather(*(finish() for _ in range(AT_ONCE))))
        return len(results) / (time.perf_counter() - began)
