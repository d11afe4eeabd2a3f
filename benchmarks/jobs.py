"""Time and peak memory of the long jobs, for a small day and for one ten times its size."""

import argparse
import asyncio
import shutil
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.fill import fill
from benchmarks.load.stage import CHECKOUT, peak_megabytes, serving
from benchmarks.load.stock import open_stock, settle
from citrusy.settings import Settings
from tests.support.servers import CITRUSY, ZONE_AT_MIDDAY, environment


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="in the small day")
    small = parser.parse_args().games
    print(f"| | {small:,} games | {10 * small:,} games |\n|---|---|---|")
    for backend in ("sqlite", "postgresql"):
        costs = [measure(backend, games) for games in (small, 10 * small)]
        for job in costs[0]:
            cells = (f"{each[job].seconds:.1f} s, {each[job].megabytes:.0f} MB" for each in costs)
            print(f"| {job}, {backend} | {' | '.join(cells)} |", flush=True)


def measure(backend: str, games: int) -> dict[str, Cost]:
    with (
        TemporaryDirectory(prefix="citrusy-benchmark-") as folder,
        open_stock(backend, Path(folder)) as stock,
        stock.empty() as full,
        stock.empty() as empty,
    ):
        CHECKOUT.migrate(full)
        settings = Settings(database_url=full, timezone=ZONE_AT_MIDDAY)
        day = asyncio.run(fill(settings, games, signed_in=0, playing=0, days_ago=2, veterans=False))
        settle(full)
        record, backup = Path(folder, "record.json"), Path(folder, "backup.db")
        with serving(CHECKOUT, full, ZONE_AT_MIDDAY) as server:
            seconds = download(f"{server.url}/v1/daily/{day.date}/record", record)
            serving_the_record = Cost(seconds, peak_megabytes(server.pid))
        return {
            "A day's record": serving_the_record,
            "`verify`": run(full, "verify", record),
            "`db check`": run(full, "db", "check"),
            "`db backup`": run(full, "db", "backup", backup),
            "`db restore`": run(empty, "db", "restore", backup),
        }


def download(url: str, target: Path) -> float:
    began = time.perf_counter()
    with urllib.request.urlopen(url) as answer, target.open("wb") as file:
        shutil.copyfileobj(answer, file)
    return time.perf_counter() - began


def run(database_url: str, *arguments: str | Path) -> Cost:
    """Reads the peak from /proc, since a child's `ru_maxrss` starts at its parent's size."""
    began, megabytes = time.perf_counter(), 0.0
    variables = environment(database_url=database_url)
    with subprocess.Popen([*CITRUSY, *arguments], env=variables, stdout=subprocess.DEVNULL) as job:
        while job.poll() is None:
            with suppress(KeyError):  # it has just ended
                megabytes = peak_megabytes(job.pid)
            time.sleep(0.02)
    if job.returncode:
        raise SystemExit(f"{arguments} failed.")
    return Cost(time.perf_counter() - began, megabytes)


if __name__ == "__main__":
    main()
