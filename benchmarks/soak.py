"""Kill the server again and again while people play, then look for anything that was lost.

python -m benchmarks.soak [--seconds 120] [--players 16] [--database-url postgresql://...]
"""

import argparse
import os
import random
import socket
import subprocess
import sys
import time
from datetime import UTC, datetime
from tempfile import TemporaryDirectory

from tests.operations.crowd import Crowd

CITRUSY = (sys.executable, "-m", "citrusy")
MOVES_BETWEEN_KILLS = (20, 300)


def soak(database_url: str, seconds: float, players: int) -> None:
    settings = os.environ | {
        "CITRUSY_DATABASE_URL": database_url,
        "CITRUSY_TIMEZONE": f"Etc/GMT{datetime.now(UTC).hour - 12:+}",  # far from midnight
        "CITRUSY_RATE_LIMITS": "off",
        "CITRUSY_LOG_LEVEL": "warning",
    }
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def start() -> subprocess.Popen[bytes]:
        command = [*CITRUSY, "serve", "--port", str(port)]
        return subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL)

    chance, kills, end = random.Random(1), 0, time.monotonic() + seconds
    server = start()
    try:
        with Crowd(port, size=players) as crowd:
            while time.monotonic() < end:
                crowd.wait_for(chance.randint(*MOVES_BETWEEN_KILLS))
                server.kill()
                server.wait()
                kills += 1
                server = start()
    finally:
        server.terminate()
        server.wait()
    print(
        f"{kills} kills broke {crowd.tally['broken']:,} requests, and every retry succeeded.\n"
        f"All {crowd.tally['moves']:,} answered moves are there, "
        f"and all {len(crowd.memories):,} games have their place on the board.",
        flush=True,
    )
    subprocess.run([*CITRUSY, "db", "check"], env=settings, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--players", type=int, default=16, help="how many play at once")
    parser.add_argument("--database-url", help="an empty database; by default a new SQLite file")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="citrusy-soak-") as folder:
        soak(
            options.database_url or f"sqlite:///{folder}/soak.db", options.seconds, options.players
        )


if __name__ == "__main__":
    main()
