"""PostgreSQL URLs as hosts hand them out, against a server with a password and a certificate."""

import shutil
import socket
import subprocess
from urllib.parse import quote

import pytest

from citrusy.db.postgres.hosts import Hosts
from citrusy.db.session import DatabaseUnavailable
from citrusy.errors import CitrusyError
from citrusy.settings.database_url import database_url_warnings, normalise_database_url
from citrusy.settings.postgres_url import read_postgres_url
from tests.support.databases import run_async, sql
from tests.support.opened import with_database
from tests.support.postgres import Postgres, unprivileged
from tests.support.system import free_port, program

PASSWORD = "p@ss:w[ö]+rd"


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ("ssl=require", "require"),
        ("ssl=true", "require"),
        ("requiressl=1", "require"),
        ("sslmode=no-verify", "require"),
        ("ssl=false", "disable"),
        ("sslmode=disable&ssl=true", "require"),
        ("sslMode=verify-full&ssl=false", "verify-full"),
        ("sslrootcert=system", "verify-full"),
        ("sslrootcert=system&sslmode=require", "verify-full"),
        ("sslaccept=strict", "verify-full"),
        ("sslmode=require&channel_binding=require", "verify-full"),
        ("sslmode=disable&channel_binding=REQUIRE", "verify-full"),
        ("sslmode=require&channel_binding=prefer", "require"),
        ("sslmode=verify-full&sslmode=prefer", "verify-full"),
        ("password=a#b&sslmode=require", "require"),
        ("sslrootcert=ca.crt", "verify-ca"),
        ("sslmode=prefer&sslcrl=revoked.crl", "verify-ca"),
    ],
)
def test_the_strictest_wish_for_tls_wins(options, mode):
    assert read_postgres_url(f"postgresql://h/d?{options}").options["sslmode"] == mode


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("h/d?sslmode=always", "sslmode must be one of"),
        ("h/d?gssencmode=require", "gssencmode"),
        ("h/d?require_auth=scram-sha-256", "require_auth"),
        ("h/d?sslcrldir=/etc/crl", "sslcrldir"),
        ("h/d?channel_binding=required", "channel_binding must be one of"),
        ("/d?host=/run/postgresql&channel_binding=require", "channel_binding needs a host name"),
        ("%2Ftmp/d?channel_binding=require", "channel_binding needs a host name"),
        ("h/d?hostaddr=192.0.2.1", "hostaddr"),
        ("h/d?sslsni=0", "sslsni"),
        ("h/d?schema=private", "remove schema"),
        ("h/d?ssl", "name=value"),
        ("h/d?pgbouncer=true?sslmode=require", "name=value"),
        ("h/d#x?sslmode=require", "unreadable"),
        ("h/d?connect_timeout=soon", "connect_timeout"),
        ("h:0/d", "unreadable"),
        ("h1:5432,h2:99999/d", "unreadable"),
        ("u:hunter2", "unreadable"),
        *((f"u:123{mark}hunter2@h/d", "percent-encode") for mark in ("/", "?", "#", "?a=", "@b/")),
    ],
)
def test_what_cannot_be_honoured_or_read_is_refused(rest, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        normalise_database_url(f"postgres://{rest}")
    assert "hunter2" not in str(refusal.value)


def test_only_options_that_would_have_mattered_get_a_warning():
    def warned_of(options):
        return [each.split()[1] for each in database_url_warnings(f"postgresql://h/d?{options}")]

    assert warned_of("pgbouncer=true&schema=public&gssencmode=disable&user=me@server") == []
    assert warned_of("keepalives=1&connection_limit=5") == ["keepalives", "connection_limit"]
    assert warned_of("workaround=supabase-pooler.vercel&supa=base-pooler.x") == []


@pytest.fixture(params=["environment", "service in the URL", "service in the environment"])
def wish(request, monkeypatch, tmp_path):
    """Sets an option outside the URL. Gives the URL's query, and what a refusal must name."""

    def wish(variable, option):
        name, _, value = option.partition("=")
        if request.param == "environment":
            monkeypatch.setenv(variable, f'"{value}"\r')
            return "", variable
        (tmp_path / "services").write_bytes(f"\ufeff[site]\r\n{name}='{value}'\r\n".encode())
        monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
        if request.param == "service in the environment":
            monkeypatch.setenv("PGSERVICE", "site")
        return "service=site" * ("URL" in request.param), name

    return wish


@pytest.mark.parametrize(
    ("variable", "option", "mode"),
    [
        ("PGCHANNELBINDING", "channel_binding=require", "verify-full"),
        ("PGSSLMODE", "sslmode=verify-full", "verify-full"),
        ("PGSSLROOTCERT", "sslrootcert=system", "verify-full"),
        ("PGSSLCRL", "sslcrl=revoked.crl", "verify-ca"),
        ("PGREQUIRESSL", "requiressl=1", "require"),
        ("PGGSSENCMODE", "gssencmode=disable", "prefer"),
    ],
)
def test_a_wish_for_tls_counts_wherever_libpq_would_find_it(wish, variable, option, mode):
    query, _ = wish(variable, option)
    assert read_postgres_url(f"postgresql://h/d?sslmode=prefer&{query}").options["sslmode"] == mode


@pytest.mark.parametrize(
    ("variable", "option"),
    [
        ("PGREQUIREAUTH", "require_auth=scram-sha-256"),
        ("PGREQUIREPEER", "requirepeer=postgres"),
        ("PGGSSENCMODE", "gssencmode=require"),
        ("PGSSLCERTMODE", "sslcertmode=require"),
        ("PGSSLCRLDIR", "sslcrldir=/etc/crl"),
        ("PGSSLSNI", "sslsni=0"),
        ("PGHOSTADDR", "hostaddr=192.0.2.1"),
        ("PGMINPROTOCOLVERSION", "min_protocol_version=3.2"),
    ],
)
def test_a_protection_that_is_lacking_is_refused_wherever_it_is_asked_for(wish, variable, option):
    query, name = wish(variable, option)
    with pytest.raises(ValueError, match=f"protection that {name}"):
        normalise_database_url(f"postgresql://h/d?{query}")


@pytest.mark.parametrize(
    ("text", "cause"), [("[other]\n", "is not in"), ("password=hunter2\n", "must hold")]
)
def test_a_service_that_cannot_be_read_is_refused(monkeypatch, tmp_path, text, cause):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".pg_service.conf").write_text(text)
    with pytest.raises(ValueError, match=cause) as refusal:
        normalise_database_url("postgresql://h/d?service=site")
    assert "hunter2" not in str(refusal.value)


def test_no_piece_of_an_unescaped_password_is_shown():
    with pytest.raises(CitrusyError, match=r"PostgreSQL at 127\.0\.0\.1") as refusal:
        with_database(f"postgresql://u:hunter@two:three@127.0.0.1:{free_port()}/d")
    assert not any(piece in str(refusal.value) for piece in ("hunter", "two", "three"))


def certify(folder, name, *options):
    command = [program("openssl"), "req", "-x509", "-nodes", "-days", "2", "-newkey", "ec"]
    command += ["-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", f"{name}.key"]
    command += ["-out", f"{name}.crt", "-subj", f"/CN={name}", *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, **unprivileged())


@pytest.fixture(scope="module")
def secure():
    """Its certificate is for `localhost`. `player` has a password, and `robot` a certificate."""
    postgres = Postgres(options="-c ssl=on -c ssl_ca_file=authority.crt")
    signed = ("-CA", "authority.crt", "-CAkey", "authority.key")
    for name in ("authority", "stranger"):
        certify(postgres.data, name, "-addext", "keyUsage=keyCertSign")
    certify(postgres.data, "server", *signed, "-addext", "subjectAltName=DNS:localhost")
    certify(postgres.data, "robot", *signed)
    (postgres.data / "pg_hba.conf").write_text(
        "host all citrusy all trust\n"
        "hostssl all robot all cert\n"
        "host all player all scram-sha-256\n"
    )
    with postgres:
        sql(postgres.url, f"CREATE ROLE player SUPERUSER LOGIN PASSWORD '{PASSWORD}'")
        sql(postgres.url, "CREATE ROLE robot LOGIN")
        yield postgres


@pytest.fixture
def ask(secure, monkeypatch, tmp_path):
    """Connects, and gives the answer to a question: by default, whether TLS is in use."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.data / "authority.crt"))

    async def connect(url, question):
        driver = await Hosts(normalise_database_url(url)).connect(statement_seconds=60)
        try:
            return await driver.fetchval(question)
        finally:
            await driver.close()

    def ask(options="", at=f"player:{PASSWORD}@localhost", question=None):
        url = f"postgres://{at}:{secure.port}/postgres?{options.format(files=secure.data)}"
        question = question or "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
        return run_async(connect(url, question))

    return ask


def unavailable(cause):
    return pytest.raises(DatabaseUnavailable, check=lambda error: cause in error.cause)


VERIFYING = [
    "sslmode=verify-full",
    "sslrootcert=system",
    "sslmode=require&channel_binding=require",
    "sslmode=verify-full&sslrootcert={files}/authority.crt",
]


@pytest.mark.slow
@pytest.mark.parametrize("options", VERIFYING)
def test_verify_full_takes_only_the_right_name(ask, options):
    assert ask(options) is True
    assert ask(options + "&sslcert={files}/robot.crt&sslkey={files}/robot.key", "robot@localhost")
    with unavailable("mismatch"):
        ask(options, f"player:{PASSWORD}@127.0.0.1")


@pytest.mark.slow
def test_verify_full_takes_only_the_right_authority(ask, secure, monkeypatch, tmp_path):
    def is_refused(options):
        with unavailable("certificate verify failed"):
            ask(options)

    is_refused("sslmode=verify-full&sslrootcert={files}/stranger.crt")
    is_refused("sslrootcert={files}/stranger.crt")
    (tmp_path / ".postgresql").mkdir()
    shutil.copy(secure.data / "stranger.crt", tmp_path / ".postgresql" / "root.crt")
    is_refused("sslmode=verify-full")
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.data / "stranger.crt"))
    is_refused("sslrootcert=system")
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    is_refused("sslmode=require")
    with unavailable("sslrootcert names /no/such.crt"):
        ask("sslmode=verify-full&sslrootcert=/no/such.crt")


@pytest.mark.slow
def test_tls_that_is_asked_for_is_never_given_up(postgres_url):
    if sql(postgres_url, "SHOW ssl") == [("on",)]:
        pytest.skip("needs a PostgreSQL without TLS")
    for options in ("ssl=true", "ssl=require", "sslmode=verify-full", "sslrootcert=system"):
        with pytest.raises(CitrusyError, match="rejected SSL"):
            with_database(f"{postgres_url}?{options}")


@pytest.mark.slow
def test_options_reach_the_server_or_do_no_harm(ask):
    assert ask("ssl=require&keepalives=1&keepalives_idle=30&connection_limit=5") is True
    assert ask("ssl=false&connect_timeout=10", f"player:{quote(PASSWORD)}@localhost") is False
    assert ask("sslmode=require&workaround=supabase-pooler.vercel") is True
    assert ask("fallback_application_name=grove", question="SHOW application_name") == "grove"
    assert ask("options=-c%20work_mem%3D7MB", question="SHOW work_mem") == "7MB"
    assert ask("search_path=grove", question="SHOW search_path") == "grove"
    version = "SELECT version FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    assert ask("sslrootcert=system&ssl_max_protocol_version=TLSv1.2", question=version) == "TLSv1.2"
    with unavailable("sslmod"):
        ask("sslmod=require")


@pytest.mark.slow
def test_a_password_arrives_from_the_query_the_environment_or_a_service(ask, wish):
    assert ask(f"password={PASSWORD}", "player@localhost")
    query, _ = wish("PGPASSWORD", f"password={PASSWORD}")
    assert ask(query, "player@localhost")


@pytest.mark.slow
def test_hosts_that_are_down_silent_or_standing_by_are_passed_over(ask, secure):
    standby = Postgres()
    (standby.data / "standby.signal").touch()
    with standby, socket.create_server(("127.0.0.1", 0)) as silent:
        ports = free_port(), silent.getsockname()[1], standby.port
        at = "citrusy@" + "".join(f"127.0.0.1:{port}," for port in ports) + "localhost"
        assert ask("connect_timeout=2", at, "SELECT inet_server_port()") == secure.port


@pytest.mark.slow
def test_a_server_starts_and_serves_over_verified_tls(serve, secure, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.data / "authority.crt"))
    url = f"postgres://player:{PASSWORD}@localhost:{secure.port}/postgres?sslmode=verify-full"
    serve(database_url=url).sign_up().start()
