"""The real `citrusy serve` of some commit, on its own copy of a filled database."""

import io
import subprocess
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.counts import spread_counts
from benchmarks.load.stock import Filled, Stock, settle
from tests.support.processes import descendants, peak_bytes
from tests.support.servers import CITRUSY, ProcessServer, environment

ROOT = Path(__file__).parents[2]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


class Version(NamedTuple):
    """Some commit's code. Python finds it when it is started in `folder`."""

    name: str
    folder: Path

    def run(self, database_url: str, *arguments: str | Path) -> Cost:
        """Reads the peak from /proc, since a child's `ru_maxrss` starts at its parent's size."""
        began, megabytes = time.perf_counter(), 0.0
        command, variables = [*CITRUSY, *arguments], environment(database_url=database_url)
        with subprocess.Popen(command, cwd=self.folder, env=variables, stdout=DEVNULL) as job:
            while job.poll() is None:
                with suppress(KeyError):  # it has just ended
                    megabytes = peak_megabytes(job.pid)
                time.sleep(0.02)
        if job.returncode:
            raise SystemExit(f"{arguments} failed.")
        return Cost(time.perf_counter() - began, megabytes)

    def migrate(self, database_url: str) -> Cost:
        return self.run(database_url, "db", "migrate")


CHECKOUT = Version("the checkout", ROOT / "app")


def unpack(commit: str, folder: Path) -> Version:
    """It runs on the libraries that are installed now, so only Citrusy's own code differs."""
    folders = ("app", "benchmarks", "migrations")
    archive = subprocess.check_output(["git", "archive", commit, *folders], cwd=ROOT)
    target = folder / "commits" / commit
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in files:
            if member.isfile() and (content := files.extractfile(member)):
                (target / member.name).parent.mkdir(parents=True, exist_ok=True)
                (target / member.name).write_bytes(content.read())
    return Version(commit, target / "app")


class Site(NamedTuple):
    version: Version
    server: ProcessServer
    database: Filled
    database_pid: int | None
    stored_bytes: int

    def cpu_seconds(self) -> float:
        """What the server and PostgreSQL have used so far, in the processes that still run."""
        parents = filter(None, (self.server.pid, self.database_pid))
        nanoseconds = 0
        for pid in (pid for parent in parents for pid in (parent, *descendants(parent))):
            with suppress(OSError):
                for thread in Path(f"/proc/{pid}/task").iterdir():
                    nanoseconds += int((thread / "schedstat").read_bytes().split()[0])
        return nanoseconds / 1e9

    def restart(self) -> float:
        """Gives the seconds from the start until it is ready."""
        self.server.stop()
        began = time.perf_counter()
        self.server.start(cwd=self.version.folder)
        self.server.http.get("/readyz").raise_for_status()
        return time.perf_counter() - began


@contextmanager
def open_site(stock: Stock, version: Version, size: int) -> Iterator[Site]:
    with stock.copy(size, version.migrate) as database:
        spread_counts(database.url)
        stored_bytes = settle(database.url)
        with serving(version, database.url, database.timezone) as server:
            yield Site(version, server, database, stock.pid, stored_bytes)


@contextmanager
def serving(
    version: Version, url: str, timezone: str, **settings: object
) -> Iterator[ProcessServer]:
    with TemporaryDirectory() as folder:
        log = Path(folder, "server.log")
        server = ProcessServer(log, database_url=url, timezone=timezone, **settings)
        server.start(cwd=version.folder)
        try:
            yield server
        finally:
            server.stop()


def peak_megabytes(pid: int) -> float:
    return float(peak_bytes(pid)) / 1e6
