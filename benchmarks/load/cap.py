"""How many games a second can finish when PostgreSQL is 2 ms away, and 32 finish at once."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median
from urllib.parse import urlsplit

from benchmarks.load.play import TURNS, Movers, Seat
from benchmarks.load.stage import ROOT, Site, serving
from benchmarks.load.wrk import drive
from citrusy.features.boards.results import Result, credits_for
from tests.support.databases import sql
from tests.support.processes import listening
from tests.support.servers import ProcessServer
from tests.support.system import free_port

AT_ONCE = 32

_FINISHES = 2500
_BARE_FINISHES = 1000
_RANKS_CHECKED = 5


def compare(sites: list[Site], rounds: int) -> None:
    with ExitStack() as stack:
        far = [stack.enter_context(_far_away(site)) for site in sites]
        print(f"\n| Finishes a second | {' | '.join(site.version.name for site in sites)} |")
        print("|---" * (1 + len(sites)) + "|")
        for name, run in (("Last moves", _Far.last_moves), ("The boards alone", _Far.boards_alone)):
            rates = [[run(each) for each in far] for _ in range(rounds)]
            cells = (f"{median(own):,.0f}" for own in zip(*rates, strict=True))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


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
        results = [
            Result(player.id, player.game_id, day.id, day.date, "classic", line.score, day.opens_at)
            for player, line, _ in seats
        ]
        finishes = [list(credits_for([result])) for result in results]
        rate = subprocess.check_output(
            [sys.executable, "-m", "benchmarks.load.bare_finishes"],
            input=json.dumps([self._server.database_url, AT_ONCE, finishes]),
            cwd=self._site.version.folder,
            env=os.environ | {"PYTHONPATH": str(self._site.version.folder.parent)},
            text=True,
        )
        self._check_ranks(seats[:_RANKS_CHECKED])
        self._movers.clear_away(seats)
        return float(rate)

    def _check_ranks(self, seats: list[Seat]) -> None:
        """Against a count of the day's entries themselves."""
        database = self._site.database
        counted = dict(
            sql(
                database.url,
                "SELECT -negated_score, count(*) FROM entries "
                f"WHERE board = '{database.day.id}' GROUP BY negated_score",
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
