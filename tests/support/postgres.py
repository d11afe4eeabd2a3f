"""A throwaway PostgreSQL, started from the installed binaries."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.system import free_port

_USUAL_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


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
        self._options = options if durable else f"-c fsync=off {options}"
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
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= {self._options}"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def _run(self, program, *arguments):
        subprocess.run(
            [self._binaries / program, "-D", "data", *arguments],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **unprivileged(),
        )
