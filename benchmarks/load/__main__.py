"""Fills databases, starts `citrusy serve` on each, drives it with wrk, and prints the figures."""

import argparse
import asyncio
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from benchmarks.load import play, report
from benchmarks.load.fill import fill
from benchmarks.load.report import Sample, Samples
from benchmarks.load.scenarios import READERS, WATCHERS, Scenarios
from benchmarks.load.stage import empty_databases, peak_megabytes, seconds_to_start, serving, settle
from benchmarks.load.wrk import Request, drive
from tests.support.processes import listening
from tests.support.system import free_port

BACKENDS = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--databases", nargs="+", choices=BACKENDS, default=list(BACKENDS))
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 30_000, 1_000_000])
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only", default="", help="the scenarios whose names hold this text")
    parser.add_argument("--plot", type=Path, help="where to draw time against board size")
    options = parser.parse_args()
    with bare_server() as bare_url:
        results = {
            BACKENDS[backend]: measure(
                backend, sorted(options.sizes), options.rounds, options.only, bare_url
            )
            for backend in options.databases
        }
    if options.plot:
        report.plot(results, options.plot)


def measure(backend: str, sizes: list[int], rounds: int, only: str, bare_url: str) -> Samples:
    """All sizes are served at once and take turns, so that they share the machine's moods."""
    with empty_databases(backend, len(sizes)) as (folder, databases), ExitStack() as stack:
        scenarios = {}
        for size, settings in zip(sizes, databases, strict=True):
            print(f"Filling {BACKENDS[backend]} with {size:,} players", file=sys.stderr)
            contest = asyncio.run(
                fill(
                    settings,
                    size,
                    signed_in=READERS,
                    playing=play.PLAYERS,
                    days_ago=0,
                    veterans=True,
                )
            )
            stored_bytes = settle(settings)
            server = stack.enter_context(serving(settings, folder / f"{size}.log"))
            server.sign_up("Loads Unicode data ❤️")
            server.http.get("/openapi.json").raise_for_status()
            scenarios[size] = Scenarios(server, settings, contest, size)
        samples = take_samples(scenarios, rounds, only, bare_url)
        print(f"\n## {BACKENDS[backend]}, {size:,} entries\n")
        report.print_table(samples)
        print(f"The worker's peak memory: {peak_megabytes(server.pid):.0f} MB.")
        if not only:
            cost = median(scenarios[size].watchers_cost() for _ in range(rounds))
            megabytes = peak_megabytes(server.pid)
            print(f"{WATCHERS:,} event streams cost play {cost:.0%}. Memory: {megabytes:.0f} MB.")
        print(f"Ready after {median(seconds_to_start(server) for _ in range(5)):.2f} s.")
        print(f"On disk: {stored_bytes / 1e6:,.0f} MB.", flush=True)
    return samples


def take_samples(scenarios: dict[int, Scenarios], rounds: int, only: str, bare_url: str) -> Samples:
    samples: Samples = defaultdict(lambda: defaultdict(list))
    for number in range(rounds):
        print(f"Round {number + 1} of {rounds}", file=sys.stderr)
        for name in (name for name in scenarios[max(scenarios)].all if only in name):
            bare = drive(bare_url, [Request("GET", "/")])
            for size in reversed(scenarios):
                samples[name][size].append(Sample(scenarios[size].all[name](), bare))
    return samples


@contextmanager
def bare_server() -> Iterator[str]:
    port = free_port()
    options = ["--port", str(port), "--log-level", "warning", "--no-proxy-headers"]
    command = [sys.executable, "-m", "uvicorn", "benchmarks.load.bare:app", *options]
    with listening(command, port):
        yield f"http://127.0.0.1:{port}"


if __name__ == "__main__":
    main()
