"""Starting: together, on a schema from the future, and with a wrong setting."""

import re
import socket
import subprocess
import sys

import pytest

from citrusy.settings import BadSetting, load_settings
from tests.operations.helpers import failed, succeeded
from tests.support.client import ok, refused
from tests.support.databases import sql, sqlite_file
from tests.support.servers import citrusy, environment
from tests.support.system import each_at_once, free_port

BAD_SETTINGS = [
    ("database_url", "mysql://localhost/citrusy", "must start with"),
    ("database_url", "sqlite:///:memory:", "names a file"),
    ("database_url", "postgresql://citrusy:pass/word@localhost/citrusy", "percent-encode"),
    ("database_connections", "1", "greater than or equal to 4"),
    ("timezone", "Europe/Atlantis", "no IANA time zone"),
    ("grace_minutes", "soon", "valid integer"),
    ("grace_minutes", "-1", "greater than or equal to 0"),
    ("edition", "no-such-edition.toml", "No such file"),
    ("edition", __file__, "TOML"),
    ("par_width", "1e9", "integer"),
    ("cors_origins", "example.org", "no origin"),
    ("rate_limits", "maybe", "boolean"),
    ("root_path", "/a b", "plain path"),
    ("trusted_proxies", "127.0.0.1, proxy", "'proxy' is neither"),
    ("log_level", "loud", "'info', 'warning' or 'error'"),
]


@pytest.mark.parametrize(("name", "value", "cause"), BAD_SETTINGS, ids=[s[0] for s in BAD_SETTINGS])
def test_a_bad_setting_is_named_with_its_cause(monkeypatch, name, value, cause):
    monkeypatch.setenv(f"CITRUSY_{name.upper()}", value)
    with pytest.raises(BadSetting, match=f"^CITRUSY_{name.upper()}: .*{re.escape(cause)}"):
        load_settings().load_edition()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["timezone", "edition"])
def test_a_bad_setting_stops_the_start_before_a_database_is_made(tmp_path, name):
    settings = {"database_url": f"sqlite:///{tmp_path}/citrusy.db", name: "lemon"}
    assert f"CITRUSY_{name.upper()}" in failed(citrusy("serve", "--port", 0, **settings))
    uvicorn = subprocess.run(
        [sys.executable, "-m", "uvicorn", "citrusy.asgi:app", "--port", "0"],
        env=environment(**settings),
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert uvicorn.returncode != 0
    assert f"CITRUSY_{name.upper()}" in uvicorn.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_servers_that_start_together_share_one_schema_and_one_seed(
    serve_process, databases, backend
):
    database_url = databases.new(backend)
    servers = [serve_process(database_url=database_url, started=False) for _ in range(4)]
    for server in servers:
        server.launch()
    for server in servers:
        server.wait_until_ready()
    for variant in ("classic", "recipes"):
        urls = [f"{server.url}/v1/daily/today?variant={variant}" for server in servers]
        days = each_at_once(servers[0].http.get, urls * 3)
        assert len({ok(day)["commitment"] for day in days}) == 1
    for table, rows in {"alembic_version": 1, "site": 1, "editions": 1, "contests": 2}.items():
        assert sql(database_url, f"SELECT count(*) FROM {table}") == [(rows,)]


@pytest.mark.slow
def test_a_newer_schema_is_refused_in_plain_words(server):
    url = server.database_url
    sql(url, "UPDATE alembic_version SET version_num = '9999'")
    refused(server.nobody.get("/readyz"), 503, "unavailable")
    for command in (["serve", "--port", 0], ["db", "migrate"], ["db", "check"]):
        assert "from a newer Citrusy" in failed(citrusy(*command, database_url=url))
    assert sql(url, "SELECT version_num FROM alembic_version") == [("9999",)]


@pytest.mark.slow
def test_another_time_zone_is_refused_with_the_stored_one(serve):
    url = serve(timezone="Europe/Prague").database_url
    assert "Set it to Europe/Prague" in failed(citrusy("serve", "--port", 0, database_url=url))


@pytest.mark.slow
def test_a_database_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("These are no database.\n" * 100)
    for url, cause in {
        f"sqlite:///{tmp_path}/notes.txt": "not a database",
        f"sqlite:///{tmp_path}/missing/citrusy.db": "No such file",
        f"sqlite:///{tmp_path}": "unable to open",
        f"postgresql://citrusy@127.0.0.1:{free_port()}/citrusy": "PostgreSQL at 127.0.0.1",
    }.items():
        assert cause in failed(citrusy("serve", "--port", 0, database_url=url))


@pytest.mark.slow
def test_a_port_in_use_is_named(databases):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refusal = failed(citrusy("serve", "--port", port, database_url=databases.new("sqlite")))
    assert f"port {port}" in refusal


@pytest.mark.slow
def test_only_migrate_makes_a_database_and_keeps_it_private(databases):
    url = databases.new("sqlite")
    file = sqlite_file(url)
    assert "no Citrusy data" in failed(citrusy("db", "check", database_url=url))
    assert not file.exists()
    succeeded(citrusy("db", "migrate", database_url=url))
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_the_address_that_is_printed_is_one_where_passkeys_work(serve_process):
    server = serve_process(public_url="https://example.org")
    own = f"http://localhost:{server.port}/"
    assert f"Citrusy is at {own}, and for players at https://example.org/" in server.log
