"""Fills databases, starts `citrusy serve` on each, drives it with wrk, and prints the figures."""

import argparse
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import browser, cap, report
from benchmarks.load.report import Row
from benchmarks.load.scenarios import WATCHERS, Scenarios
from benchmarks.load.staff import time_staff
from benchmarks.load.stage import CHECKOUT, Site, Version, open_site, peak_megabytes, unpack
from benchmarks.load.stock import Stock, open_stock

BACKENDS = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
PARTS = ("requests", "visit", "streams", "staff", "cap", "start")

_LONG_ROUNDS = 2


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--databases", nargs="+", choices=BACKENDS, default=list(BACKENDS))
    add("--parts", nargs="+", choices=PARTS, default=PARTS)
    add("--size", type=int, default=1_000_000, help="players on the board")
    add("--small", type=int, default=1000, help="players on the board that shows growth; 0 is none")
    add("--commit", help="measure this commit, and not the checkout")
    add("--beside", metavar="COMMIT", help="a commit since 1.1.0, to take turns with it")
    add("--rounds", type=int, default=4)
    add("--only", nargs="+", default=[""], help="the requests whose names hold one of these texts")
    add("--keep", type=Path, metavar="FOLDER", help="keep filled databases here for the day")
    add("--plot", type=Path, metavar="FILE", help="where to draw the requests' times")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    results = {}
    with TemporaryDirectory(prefix="citrusy-benchmark-") as scratch:
        folder = (options.keep or Path(scratch)).absolute()
        folder.mkdir(exist_ok=True)
        version = unpack(options.commit, folder) if options.commit else CHECKOUT
        beside = unpack(options.beside, folder) if options.beside else None
        for backend in options.databases:
            print(f"\n## {BACKENDS[backend]}, {options.size:,} players\n", flush=True)
            with open_stock(backend, folder) as stock:
                results[BACKENDS[backend]] = measure(stock, version, beside, options)
    if options.plot:
        report.plot(results, options.size, options.small, options.plot)


def measure(
    stock: Stock, version: Version, beside: Version | None, options: argparse.Namespace
) -> dict[str, Row]:
    """All servers run at once and take turns, so that they share the machine's moods."""
    with ExitStack() as stack:

        def site(version: Version | None, size: int) -> Site | None:
            return (
                stack.enter_context(open_site(stock, version, size)) if version and size else None
            )

        measured = stack.enter_context(open_site(stock, version, options.size))
        earlier, small = site(beside, options.size), site(version, options.small)
        compared = [measured, earlier] if earlier else [measured]
        print(f"On disk: {measured.stored_bytes / 1e6:,.0f} MB.\n")
        turns = [Scenarios(each) if each else None for each in (measured, earlier, small)]
        rows = {}
        if "requests" in options.parts:
            rows = take_samples(turns, options.rounds, options.only)
            report.print_table(rows, options.beside or "Beside")
            for each in compared:
                print(
                    f"Peak memory, {each.version.name}: {peak_megabytes(each.server.pid):.0f} MB."
                )
        if "visit" in options.parts:
            time_visits(list(filter(None, turns[:2])), options.rounds)
        if "streams" in options.parts:
            scenarios = Scenarios(measured)
            cost = median(
                scenarios.watchers_cost() for _ in range(min(options.rounds, _LONG_ROUNDS))
            )
            megabytes = peak_megabytes(measured.server.pid)
            print(f"{WATCHERS:,} event streams cost play {cost:.0%}. Memory: {megabytes:.0f} MB.")
        if "staff" in options.parts:
            time_staff(measured, options.rounds)
        if "cap" in options.parts and stock.pid:
            cap.measure(measured, min(options.rounds, _LONG_ROUNDS))
        if "start" in options.parts:
            time_starts(compared, options.rounds)
    return rows


def take_samples(sites: list[Scenarios | None], rounds: int, only: list[str]) -> dict[str, Row]:
    """`sites` stand in the order of a `Row`."""
    turns = [(part, scenarios) for part, scenarios in enumerate(sites) if scenarios]
    for _, scenarios in turns:
        scenarios.site.server.sign_up("Loads Unicode data ❤️")
        scenarios.site.server.http.get("/openapi.json").raise_for_status()
        scenarios.all["A whole game"]()  # opens connections, and loads what a first use loads
    names = [name for name in turns[0][1].all if any(text in name for text in only)]
    rows: dict[str, Row] = defaultdict(lambda: Row([], [], []))
    for number in range(rounds):
        print(f"Round {number + 1} of {rounds}", file=sys.stderr)
        for name in names:
            for part, scenarios in turns:
                if name in scenarios.all:
                    rows[name][part].append(scenarios.all[name]())
        turns.reverse()
    return rows


def time_visits(sites: list[Scenarios], rounds: int) -> None:
    visits = defaultdict(list)
    for scenarios in sites * rounds:
        visits[scenarios.site.version.name].append(scenarios.visit())
    browser.print_table(visits)


def time_starts(sites: list[Site], rounds: int) -> None:
    seconds = [[site.restart() for site in sites] for _ in range(rounds)]
    for site, own in zip(sites, zip(*seconds, strict=True), strict=True):
        idle = peak_megabytes(site.server.pid)
        site.server.sign_up("Has just started ❤️")
        print(
            f"Ready, {site.version.name}: after {median(own):.2f} s, in {idle:.1f} MB. "
            f"After one sign-up: {peak_megabytes(site.server.pid):.1f} MB."
        )


if __name__ == "__main__":
    main()
