"""Filled databases, which are kept in a folder between runs. Each server gets a copy."""

import asyncio
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple, Protocol

from benchmarks.load.counts import has_ratings, spread_ratings
from benchmarks.load.fill import Day, fill
from citrusy.clock import HOUR, system_clock
from citrusy.settings import Settings
from tests.support.databases import sql, sqlite_file
from tests.support.postgres import postgres_binaries, unprivileged
from tests.support.servers import ZONE_AT_MIDDAY
from tests.support.system import free_port

READERS = 5000
"""So many of those who have finished are signed in."""
MOVERS = 6000
"""So many more players have only begun their game."""

_POSTGRES_OPTIONS = "-c shared_buffers=1GB -c max_wal_size=16GB -c max_connections=200"


class Filled(NamedTuple):
    """A database with `size` players on today's board."""

    url: str
    timezone: str
    day: Day
    size: int


class Store(Protocol):
    """Holds databases by name."""

    pid: int | None
    """The database server's, if there is one."""

    def url(self, name: str) -> str: ...
    def has(self, name: str) -> bool: ...
    def create(self, name: str, original: str | None = None) -> None: ...
    def rename(self, name: str, new_name: str) -> None: ...
    def drop(self, name: str) -> None: ...


class _Files:
    pid: int | None = None

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def url(self, name: str) -> str:
        return f"sqlite:///{self._folder / name}"

    def has(self, name: str) -> bool:
        return (self._folder / name).exists()

    def create(self, name: str, original: str | None = None) -> None:
        if original:
            shutil.copyfile(self._folder / original, self._folder / name)

    def rename(self, name: str, new_name: str) -> None:
        (self._folder / name).rename(self._folder / new_name)

    def drop(self, name: str) -> None:
        for suffix in ("", "-wal", "-shm", "-journal"):
            (self._folder / f"{name}{suffix}").unlink(missing_ok=True)


class _Cluster:
    def __init__(self, port: int, pid: int) -> None:
        self._port = port
        self.pid: int | None = pid
        self._admin = self.url("postgres")

    def url(self, name: str) -> str:
        return f"postgresql://citrusy@127.0.0.1:{self._port}/{name}"

    def has(self, name: str) -> bool:
        return (name,) in sql(self._admin, "SELECT datname FROM pg_database")

    def create(self, name: str, original: str | None = None) -> None:
        template = original or "template1"
        sql(self._admin, f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")

    def rename(self, name: str, new_name: str) -> None:
        sql(self._admin, f"ALTER DATABASE {name} RENAME TO {new_name}")

    def drop(self, name: str) -> None:
        sql(self._admin, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


class Stock:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._copies = count()
        self.pid = store.pid

    @contextmanager
    def copy(self, size: int, migrate: Callable[[str], object]) -> Iterator[Filled]:
        """Commits with the same schema share one filled and migrated database."""
        with self.empty() as url:
            migrate(url)
            [(schema,)] = sql(url, "SELECT version_num FROM alembic_version")
        filled = self._prepare(size, name := f"filled_{size}_{schema}", migrate)
        with self._scratch(name) as url:
            yield filled._replace(url=url)

    @contextmanager
    def empty(self) -> Iterator[str]:
        with self._scratch(None) as url:
            yield url

    def _prepare(self, size: int, name: str, migrate: Callable[[str], object]) -> Filled:
        """Fill a database, unless one was kept whose day has an hour left."""
        store = self._store
        if store.has(name) and system_clock() < self._read(name, size).day.opens_at + 23 * HOUR:
            return self._read(name, size)
        print(f"Filling a database with {size:,} players", file=sys.stderr)
        store.drop(name)
        with self.empty() as url:
            settings = Settings(database_url=url, timezone=ZONE_AT_MIDDAY)
            asyncio.run(
                fill(settings, size, signed_in=READERS, playing=MOVERS, days_ago=0, veterans=True)
            )
            settle(url)
            print(f"Migrating {size:,} players to {name[-4:]}: {migrate(url)}.", flush=True)
            if has_ratings(url):
                spread_ratings(url)
            if not url.startswith("sqlite"):
                sql(url, "VACUUM (FREEZE, ANALYZE)")
            store.rename(url.rpartition("/")[2], name)
        return self._read(name, size)

    @contextmanager
    def _scratch(self, original: str | None) -> Iterator[str]:
        name = f"scratch_{next(self._copies)}"
        self._store.drop(name)  # a run that was killed may have left it
        self._store.create(name, original)
        try:
            yield self._store.url(name)
        finally:
            self._store.drop(name)

    def _read(self, name: str, size: int) -> Filled:
        url = self._store.url(name)
        [(timezone, *day)] = sql(
            url,
            "SELECT timezone, contests.id, date, opens_at FROM site, contests "
            "WHERE variant = 'classic'",
        )
        return Filled(url, timezone, Day(*day), size)


@contextmanager
def open_stock(backend: str, folder: Path) -> Iterator[Stock]:
    """Both kinds of database write durably."""
    folder.chmod(0o755)
    home = folder / backend
    home.mkdir(exist_ok=True)
    if backend == "sqlite":
        yield Stock(_Files(home))
        return

    def run(program: str, *arguments: str) -> None:
        command = [postgres_binaries() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=home, stdout=subprocess.DEVNULL, check=True, **unprivileged())

    if not (home / "data").exists():
        if unprivileged():
            shutil.chown(home, unprivileged()["user"])
        run("initdb", "-U", "citrusy", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
    port = free_port()
    options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= {_POSTGRES_OPTIONS}"
    run("pg_ctl", "start", "-w", "-l", "log", "-o", options)
    try:
        pid = int((home / "data" / "postmaster.pid").read_text(encoding="utf-8").split()[0])
        yield Stock(_Cluster(port, pid))
    finally:
        run("pg_ctl", "stop", "-w", "-t", "600", "-m", "fast")


def settle(url: str) -> int:
    """Finish the work that a bulk load leaves, so that it is not timed. Gives the size in bytes."""
    if url.startswith("sqlite"):
        return int(sqlite_file(url).stat().st_size)
    sql(url, "VACUUM ANALYZE")
    sql(url, "CHECKPOINT")
    return int(sql(url, "SELECT pg_database_size(current_database())")[0][0])
