"""Slow and stalled readers of a large record hold up neither the database nor other readers."""

import json
import socket
import time
from contextlib import ExitStack, asynccontextmanager
from http.client import HTTPResponse

import httpx
import pytest

from benchmarks.load.fill import fill
from citrusy.asgi import Settings
from citrusy.clock import system_clock
from citrusy.http import downloads
from citrusy.server import stalls
from tests.support.client import ok, refused
from tests.support.databases import run_async
from tests.support.system import eventually

pytestmark = pytest.mark.slow

PLAYERS = 3000


class Site:
    """A server with a record of a few megabytes, whose open snapshots are counted."""

    def __init__(self, serve, database_url):
        options = {"signed_in": 0, "playing": 0, "days_ago": 2, "veterans": False}
        day = run_async(fill(Settings(database_url=database_url), PLAYERS, **options))
        self.path = f"/v1/daily/{day.date}/record"
        self.server = serve(
            database_url=database_url,
            clock=system_clock,
            rate_limits="on",
            trusted_proxies="127.0.0.1",
        )
        self.snapshots = 0
        db = self.server.context.db
        self._read, db.long_read = db.long_read, self._counted

    @asynccontextmanager
    async def _counted(self):
        self.snapshots += 1
        try:
            async with self._read() as snapshot:
                yield snapshot
        finally:
            self.snapshots -= 1

    def download(self, stack):
        """An answer whose head has been read, and its socket, which buffers little."""
        connection = stack.enter_context(socket.socket())
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
        connection.settimeout(60)
        connection.connect(("127.0.0.1", self.server.port))
        connection.sendall(f"GET {self.path} HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        answer = stack.enter_context(HTTPResponse(connection))
        answer.begin()
        return answer, connection

    def record(self):
        """As read from another address."""
        return ok(self.server.http.get(self.path, headers={"X-Forwarded-For": "192.0.2.1"}))


@pytest.fixture
def site(serve, databases, backend, monkeypatch):
    monkeypatch.setattr(downloads, "_BYTES_IN_MEMORY", 1024)
    return Site(serve, databases.new(backend))


def test_stalled_readers_keep_no_snapshot_and_take_only_their_addresss_seats(site):
    with ExitStack() as stack:
        stalled = [site.download(stack)[0] for _ in range(downloads.MAX_DOWNLOADS_BY_ADDRESS + 1)]
        assert [each.status for each in stalled] == [200] * downloads.MAX_DOWNLOADS_BY_ADDRESS + [
            429
        ]
        export = site.server.sign_up().get("/v1/players/me/export")
        refused(export, 429, "rate_limited")
        record = site.record()
        assert len(record["entries"]) == PLAYERS
        eventually(lambda: not site.snapshots)
        assert json.loads(stalled[0].read()) == record


def test_a_stalled_reader_is_aborted_and_a_slow_one_is_kept(site, monkeypatch):
    monkeypatch.setattr(stalls, "STALL_SECONDS", 1.5)
    with ExitStack() as stack:
        (slow, _), (_, stalled) = site.download(stack), site.download(stack)
        content = bytearray()

        def is_reset():
            content.extend(slow.read(4096))
            time.sleep(0.02)
            return stalled.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)

        eventually(is_reset)
        for _ in range(30):
            is_reset()
        assert len(json.loads(content + slow.read())["entries"]) == PLAYERS


def test_a_download_that_cannot_be_finished_is_visibly_broken_and_frees_its_snapshot(
    site, monkeypatch, tmp_path
):
    for fault in [(downloads, "READING_SECONDS", 0), ("tempfile.tempdir", str(tmp_path / "gone"))]:
        with monkeypatch.context() as patch:
            patch.setattr(*fault)
            try:
                assert site.server.http.get(site.path).status_code == 503
            except httpx.RemoteProtocolError as error:
                assert "incomplete" in str(error)  # noqa: PT017
        eventually(lambda: not site.snapshots)
    assert len(site.record()["entries"]) == PLAYERS
