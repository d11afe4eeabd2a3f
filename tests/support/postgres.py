"""A throwaway PostgreSQL, started from the installed binaries."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.processes import descendants, listening, send
from tests.support.system import free_port, program

_USUAL_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")
_THROWAWAY = "-c fsync=off -c full_page_writes=off -c shared_buffers=32MB"


def postgres_binaries():
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    installed = [
        folder for place in _USUAL_PLACES for folder in sorted(Path("/").glob(place))[::-1]
    ]
    for folder in on_path + installed:
        if shutil.which("pg_ctl", path=folder):
            return folder
    pytest.skip("needs PostgreSQL: install it (initdb), or set TEST_POSTGRES_URL")


def unprivileged():
    """Arguments for `subprocess`: PostgreSQL and PgBouncer refuse to run as root."""
    return {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}


def scratch_folder(prefix):
    """A folder that an `unprivileged` process may write to."""
    folder = Path(tempfile.mkdtemp(prefix=prefix))
    if unprivileged():
        shutil.chown(folder, "nobody")
    return folder


class Postgres:
    """With `durable=False` it skips fsync, which only a crash of the machine would show."""

    def __init__(self, *, durable=False, options=""):
        self._binaries = postgres_binaries()
        self._folder = scratch_folder("citrusy-postgres-")
        self.data = self._folder / "data"
        self._options = options if durable else f"{_THROWAWAY} {options}"
        self.port = free_port()
        self.url = f"postgresql://citrusy:{self.password}@127.0.0.1:{self.port}/postgres"
        self._run(
            "initdb", "-U", "citrusy", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )

    password = "not-for-the-logs"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if (self.data / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= {self._options}"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    @contextmanager
    def frozen(self):
        """Connections stay open and nothing answers, as when the network drops every packet."""
        postmaster = int((self.data / "postmaster.pid").read_text().split()[0])
        send(signal.SIGSTOP, [postmaster])
        backends = descendants(postmaster)
        send(signal.SIGSTOP, backends)
        try:
            yield
        finally:
            send(signal.SIGCONT, [postmaster, *backends])

    def _run(self, program, *arguments):
        subprocess.run(
            [self._binaries / program, "-D", "data", *arguments],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **unprivileged(),
        )


@contextmanager
def pgbouncer(url, settings, pool_size):
    """Gives the URL of the same database through a PgBouncer. `settings` is its own section."""
    command, port, target = (
        [program("pgbouncer"), "-q", "pgbouncer.ini"],
        free_port(),
        urlsplit(url),
    )
    folder = scratch_folder("citrusy-pgbouncer-")
    (folder / "pgbouncer.ini").write_text(
        f"""
[databases]
citrusy = host={target.hostname} port={target.port} dbname={target.path[1:]} \
user={target.username} password={target.password} pool_size={pool_size}
{settings}
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
"""
    )
    try:
        with listening(command, port, cwd=folder, **unprivileged()):
            yield f"postgresql://citrusy@127.0.0.1:{port}/citrusy"
    finally:
        shutil.rmtree(folder)
