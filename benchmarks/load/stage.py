"""A filled database with the real `citrusy serve` on it."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from citrusy.settings import Settings
from tests.support.databases import Databases, sql, sqlite_file
from tests.support.postgres import Postgres
from tests.support.processes import peak_bytes
from tests.support.servers import ZONE_AT_MIDDAY, ProcessServer

_POSTGRES_OPTIONS = "-c shared_buffers=1GB -c max_wal_size=16GB"


@contextmanager
def empty_databases(backend: str, count: int) -> Iterator[tuple[Path, list[Settings]]]:
    """A scratch folder, and the settings of databases that write durably."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="citrusy-benchmark-")))
        if backend == "postgresql":
            postgres = stack.enter_context(Postgres(durable=True, options=_POSTGRES_OPTIONS))
        databases = Databases(folder, lambda: postgres.url)
        urls = [databases.new(backend) for _ in range(count)]
        yield folder, [Settings(database_url=url, timezone=ZONE_AT_MIDDAY) for url in urls]


def settle(settings: Settings) -> int:
    """Finish the work that a bulk load leaves, so that it is not timed. Gives the size in bytes."""
    url = settings.database_url
    if url.startswith("sqlite"):
        return int(sqlite_file(url).stat().st_size)
    sql(url, "VACUUM ANALYZE")
    sql(url, "CHECKPOINT")
    return int(sql(url, "SELECT pg_database_size(current_database())")[0][0])


@contextmanager
def serving(settings: Settings, log: Path) -> Iterator[ProcessServer]:
    server = ProcessServer(log, database_url=settings.database_url, timezone=settings.timezone)
    server.start()
    try:
        yield server
    finally:
        server.stop()


def seconds_to_start(server: ProcessServer) -> float:
    server.stop()
    began = time.perf_counter()
    server.start()
    server.http.get("/readyz").raise_for_status()
    return time.perf_counter() - began


def peak_megabytes(pid: int) -> float:
    return float(peak_bytes(pid)) / 1e6
