"""Time and peak memory of the long jobs, for a small day and for one ten times its size."""

import argparse
import asyncio
import shutil
import time
import urllib.request
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.fill import fill
from benchmarks.load.stage import CHECKOUT, Cost, peak_megabytes, serving
from benchmarks.load.stock import open_stock, settle
from citrusy.settings import Settings
from tests.support.servers import ZONE_AT_MIDDAY


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="in the small day")
    small = parser.parse_args().games
    print(f"| | {small:,} games | {10 * small:,} games |\n|---|---|---|")
    for backend in ("sqlite", "postgresql"):
        costs = [measure(backend, games) for games in (small, 10 * small)]
        for job in costs[0]:
            cells = (str(each[job]) for each in costs)
            print(f"| {job}, {backend} | {' | '.join(cells)} |", flush=True)


def measure(backend: str, games: int) -> dict[str, Cost]:
    with (
        TemporaryDirectory(prefix="citrusy-benchmark-") as folder,
        open_stock(backend, Path(folder)) as stock,
        stock.empty() as full,
        stock.empty() as empty,
    ):
        settings = Settings(database_url=full, timezone=ZONE_AT_MIDDAY)
        day = asyncio.run(fill(settings, games, signed_in=0, playing=0, days_ago=2, veterans=False))
        CHECKOUT.migrate(full)
        settle(full)
        record, backup = Path(folder, "record.json"), Path(folder, "backup.db")
        with serving(CHECKOUT, full, ZONE_AT_MIDDAY) as server:
            seconds = download(f"{server.url}/v1/daily/{day.date}/record", record)
            serving_the_record = Cost(seconds, peak_megabytes(server.pid))
        return {
            "A day's record": serving_the_record,
            "`verify`": CHECKOUT.run(full, "verify", record),
            "`db check`": CHECKOUT.run(full, "db", "check"),
            "`db backup`": CHECKOUT.run(full, "db", "backup", backup),
            "`db restore`": CHECKOUT.run(empty, "db", "restore", backup),
        }


def download(url: str, target: Path) -> float:
    began = time.perf_counter()
    with urllib.request.urlopen(url) as answer, target.open("wb") as file:
        shutil.copyfileobj(answer, file)
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
