"""The fixtures that any test may use.

A test that takes `database_url`, or a server on it, runs on SQLite, and under `--full` on
PostgreSQL too.
"""

import os
import random
from contextlib import ExitStack
from itertools import count
from types import SimpleNamespace

import pytest

from citrusy.core import keys
from citrusy.features.contests import contests
from citrusy.features.players import names
from citrusy.solver.standard import trial_scores
from tests.support.databases import Databases, migrate
from tests.support.limits import set_limit
from tests.support.postgres import Postgres
from tests.support.servers import ProcessServer, ThreadServer


@pytest.fixture(autouse=True, scope="session")
def _without_the_developers_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("CITRUSY_") or name in ("DATABASE_URL", "PORT"):
                patch.delenv(name)
        yield


@pytest.fixture(autouse=True)
def _patience(request, monkeypatch):
    """Wait longer for the database than the product does, or a busy machine would give 503s."""
    if not request.node.get_closest_marker("impatient"):
        set_limit(monkeypatch, "PATIENCE_SECONDS", 30)


_trial_scores = {}


def _remembered_trial_scores(deal):
    if (key := (deal.seed, deal.variant, deal.edition.id)) not in _trial_scores:
        _trial_scores[key] = list(trial_scores(deal))
    return _trial_scores[key]


@pytest.fixture(autouse=True)
def _same_luck_every_run(monkeypatch):
    """Every test gets the same deals and made-up names, so none fails by a rare one, and what was
    worked out for a deal can be used again. Servers in other processes keep real chance."""
    deals, made_up = random.Random(1), random.Random(1)
    monkeypatch.setattr(contests, "trial_scores", _remembered_trial_scores)
    monkeypatch.setattr(keys, "new_seed", lambda: deals.randbytes(16).hex())
    chance = SimpleNamespace(choice=made_up.choice, randbelow=made_up.randrange)
    monkeypatch.setattr(names, "secrets", chance)


@pytest.fixture(scope="session")
def postgres_url():
    """A server on which the tests may create databases."""
    if url := os.environ.get("TEST_POSTGRES_URL"):
        yield url
    else:
        with Postgres() as postgres:
            yield postgres.url


@pytest.fixture(scope="session")
def _sqlite_template(tmp_path_factory):
    return migrate(f"sqlite:///{tmp_path_factory.mktemp('template')}/migrated.db")


@pytest.fixture(scope="session")
def _postgresql_template(postgres_url):
    made = Databases(None, lambda: postgres_url)
    yield migrate(made.new("postgresql"))
    made.drop_all()


@pytest.fixture
def databases(request, tmp_path):
    made = Databases(
        tmp_path,
        lambda: request.getfixturevalue("postgres_url"),
        lambda backend: request.getfixturevalue(f"_{backend}_template"),
    )
    yield made
    made.drop_all()


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def backend(request):
    return request.param


@pytest.fixture
def database_url(databases, backend):
    """Its tables are there, and empty. For a database without any, see `databases.new`."""
    return databases.migrated(backend)


def _starter(databases, make):
    with ExitStack() as stack:

        def start(*, started=True, **settings):
            if "database_url" not in settings:
                settings["database_url"] = databases.migrated("sqlite")
            server = make(**settings)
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


@pytest.fixture
def serve_here(serve, database_url):
    """`serve` on the test's `database_url`. A second call gives a second server on the same."""
    return lambda **settings: serve(database_url=database_url, **settings)


@pytest.fixture
def server(serve_here):
    """A server at noon on 2026-12-25, its first day."""
    return serve_here()
