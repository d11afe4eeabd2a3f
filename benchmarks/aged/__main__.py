"""Times players' requests on a site of three years and on one a tenth of its size, and shows how
long its heaviest work keeps another player waiting.

It fails if a request takes over twice as long on the older site, for an answer that is no larger.
"""

import argparse
import asyncio
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from benchmarks.aged.fill import BYSTANDER, HOARDER, LEAGUE_ID, VETERANS, fill
from benchmarks.load.people import Account
from benchmarks.load.stage import CHECKOUT, serving
from benchmarks.load.stock import Stock, open_stock, settle
from citrusy.settings import Settings
from tests.support.client import Client
from tests.support.copies import copy_player
from tests.support.databases import BACKENDS, sql
from tests.support.servers import ZONE_AT_MIDDAY, ProcessServer

DAYS = 1096
UNFINISHED = 100_000

_ROUNDS = 15
_MOST_GROWTH = 2
_LARGER_ANSWER = 1.2
_READS = (
    *("players/me", f"players/{HOARDER.id}", "players/me/standings", "challenges", "leagues"),
    *("games", "games?status=finished", "games?status=playing", "daily", "daily/yesterday"),
    "leaderboards/all-time?around=me",
    "leaderboards/all-time?around=me&rank_by=rating",
    f"leaderboards/all-time?league={LEAGUE_ID}&rank_by=rating",
    f"players/{VETERANS[1].id}/results",
    *(f"leagues/{LEAGUE_ID}/{part}" for part in ("results", "winners?limit=10")),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--databases", nargs="+", choices=BACKENDS, default=BACKENDS)
    parser.add_argument("--heap", type=int, default=100_000, help="the games of one account")
    options = parser.parse_args()
    too_slow = []
    for backend in options.databases:
        print(f"\n## {backend}\n")
        with (
            TemporaryDirectory(prefix="citrusy-benchmark-") as folder,
            open_stock(backend, Path(folder)) as stock,
            site(stock, DAYS, options.heap) as old,
        ):
            with site(stock, DAYS // 10, options.heap // 10) as young:
                too_slow += compare(old, young)
            time_waits(old)
    if too_slow:
        raise SystemExit(f"These grow with the site: {too_slow}")


@contextmanager
def site(stock: Stock, days: int, heap: int) -> Iterator[ProcessServer]:
    with stock.empty() as url:
        asyncio.run(fill(Settings(database_url=url, timezone=ZONE_AT_MIDDAY), days, heap))
        settle(url)
        with serving(CHECKOUT, url, ZONE_AT_MIDDAY) as server:
            yield server


def client(server: ProcessServer, player: Account) -> Client:
    return Client(server.http, player.token)


def compare(old: ProcessServer, young: ProcessServer) -> list[str]:
    """Gives the requests that grow too much."""
    requests: dict[str, Callable[[Client], httpx.Response]] = {
        f"GET {path}": partial(Client.get, path=f"/v1/{path}") for path in _READS
    }
    for mode in ("free", "daily"):
        requests[f"A {mode} start"] = partial(Client.post, path="/v1/games", body={"mode": mode})
    too_slow = []
    print("| | Who | ms | Growth | Of the answer |\n|---|---|---|---|---|")
    for name, request in requests.items():
        for who, player in (("a veteran", VETERANS[0]), ("the hoarder", HOARDER)):
            both = [partial(request, client(server, player)) for server in (old, young)]
            times = [[timed(each) for each in both] for _ in range(_ROUNDS)]
            on_old, on_young = map(median, zip(*times, strict=True))
            growth, size = on_old / on_young, len(both[0]().content) / len(both[1]().content)
            print(f"| {name} | {who} | {on_old:.1f} | {growth:.2f} | {size:.2f} |")
            if growth > _MOST_GROWTH and size < _LARGER_ANSWER:
                too_slow.append(name)
    return too_slow


def timed(request: Callable[[], httpx.Response]) -> float:
    began = time.perf_counter()
    request().raise_for_status()
    return (time.perf_counter() - began) * 1000


def time_waits(server: ProcessServer) -> None:
    url, bystander = server.database_url, client(server, BYSTANDER)

    def until_none(rows: str) -> None:
        while sql(url, f"SELECT 1 FROM {rows} LIMIT 1"):
            time.sleep(0.1)

    def exports() -> None:
        """From another process, since a hundred threads would slow this one's own timing."""
        options = [
            "-s",
            "--no-progress-meter",
            "--noproxy",
            "*",
            "-Z",
            "--parallel-max",
            "100",
            "--oauth2-bearer",
            VETERANS[0].token,
        ]
        urls = [f"{server.url}/v1/players/me/export"] * 100
        subprocess.run(["curl", *options, *urls], stdout=subprocess.DEVNULL, check=True)

    def erase(player: Account) -> None:
        client(server, player).erase()
        until_none("erased_players")

    def count_unfinished() -> None:
        sql(
            url,
            "UPDATE contests SET closes_at = opens_at, final_at = opens_at WHERE sealed_at IS NULL",
        )
        until_none(
            "games WHERE mode = 'daily' AND NOT forfeited AND (finished_at IS NULL OR NOT ranked)"
        )

    jobs: dict[str, Callable[[], None]] = {
        "A veteran opens 100 exports": exports,
        "A veteran erases their account": partial(erase, VETERANS[0]),
        "The hoarder erases theirs": partial(erase, HOARDER),
        f"{UNFINISHED:,} unfinished games are counted": count_unfinished,
    }
    print("\n| | Seconds | Another player's longest wait for a write, ms |\n|---|---|---|")
    with ThreadPoolExecutor(1) as thread:
        for name, job in jobs.items():
            if job is count_unfinished:
                copy_player(url, bystander.start(), UNFINISHED)
                settle(url)
            began, running, waits = time.perf_counter(), thread.submit(job), []
            while not running.done():
                waits.append(timed(partial(bystander.post, "/v1/games", {"mode": "free"})))
                time.sleep(0.02)
            running.result()
            print(f"| {name} | {time.perf_counter() - began:.1f} | {max(waits):.0f} |", flush=True)


if __name__ == "__main__":
    main()
