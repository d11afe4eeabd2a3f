"""The fixtures that any test may use. One that takes `database_url` runs on both databases."""

import os
import shutil
from contextlib import ExitStack
from itertools import count

import pytest

from citrusy.store.migration import migrate_file
from tests.support.databases import Databases, sqlite_file
from tests.support.postgres import Postgres
from tests.support.servers import ProcessServer, ThreadServer


@pytest.fixture(autouse=True, scope="session")
def _without_the_developers_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("CITRUSY_") or name in ("DATABASE_URL", "PORT"):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def postgres_url():
    """A server on which the tests may create databases."""
    if url := os.environ.get("TEST_POSTGRES_URL"):
        yield url
    else:
        with Postgres() as postgres:
            yield postgres.url


@pytest.fixture
def databases(request, tmp_path):
    made = Databases(tmp_path, lambda: request.getfixturevalue("postgres_url"))
    yield made
    made.drop_all()


@pytest.fixture(params=["sqlite", "postgresql"])
def backend(request):
    return request.param


@pytest.fixture
def database_url(databases, backend):
    return databases.new(backend)


def _starter(databases, make):
    with ExitStack() as stack:

        def start(*, started=True, **settings):
            server = make(**{"database_url": databases.new("sqlite")} | settings)
            stack.callback(server.http.close)
            stack.callback(server.stop)
            if started:
                server.start()
            return server

        yield start


@pytest.fixture
def serve(databases):
    """`serve(**settings)` starts a `ThreadServer`, by default on a new SQLite file."""
    yield from _starter(databases, ThreadServer)


@pytest.fixture
def serve_process(databases, tmp_path):
    """`serve_process(**settings)` starts a `ProcessServer`, by default on a new SQLite file."""
    logs = (tmp_path / f"server-{number}.log" for number in count())
    yield from _starter(databases, lambda **settings: ProcessServer(next(logs), **settings))


@pytest.fixture(scope="session")
def _migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "migrated.db"
    path.touch(0o600)
    migrate_file(path)
    return path


@pytest.fixture
def serve_here(serve, database_url, _migrated_file):
    """`serve` on the test's `database_url`. A second call gives a second server on the same."""
    path = sqlite_file(database_url)
    if database_url.startswith("sqlite") and not path.exists():
        shutil.copy(_migrated_file, path)
    return lambda **settings: serve(database_url=database_url, **settings)


@pytest.fixture
def server(serve_here):
    """A server at noon on 2026-12-25, its first day."""
    return serve_here()
