"""What one connection may do to a server: pipeline, offer an upgrade, break off or stall."""

import json
import socket
from contextlib import suppress
from http.client import HTTPResponse
from types import SimpleNamespace

import pytest
from fastapi import WebSocket
from websockets.sync.client import connect as open_websocket

from citrusy.features.boards import public_pages
from citrusy.server import protocol
from citrusy.server.protocol import MAX_HEAD_BYTES
from tests.operations.helpers import connect, status_of
from tests.support.client import ok
from tests.support.databases import sql
from tests.support.processes import peak_bytes
from tests.support.system import eventually

GET = b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n"
WATCH = b"GET /v1/leaderboards/today/events HTTP/1.1\r\nHost: test\r\n\r\n"
POST = b"POST /v1/games HTTP/1.1\r\nHost: test\r\n"
H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
BODY = b'{"mode":"free","seed":"lemon"}'
SIZED = b"Content-Length: %d\r\n\r\n" % len(BODY)
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(BODY), BODY)


@pytest.fixture
def server(serve):
    return serve()


def answers(connection):
    """Each answer's status, headers and JSON, until the server closes the connection."""
    with connection.makefile("rb") as file:
        lent = SimpleNamespace(readline=file.readline, read=file.read, flush=list, close=list)
        while file.peek(1):
            answer = HTTPResponse(SimpleNamespace(makefile=lambda _: lent))
            answer.begin()
            yield answer.status, answer.headers, json.loads(answer.read())


def test_an_offer_to_upgrade_loses_neither_the_body_nor_the_next_request(server):
    with connect(server.port) as connection:
        answered = answers(connection)
        for request in (POST + H2C + SIZED + BODY, POST + H2C + CHUNKED):
            for cut in (len(request), request.index(b"\r\n\r\n") + 4, len(request) - 3):
                connection.sendall(request[:cut])
                ok(server.nobody.get("/healthz"))  # so that the two parts are read apart
                connection.sendall(request[cut:] + GET)
                assert next(answered)[2]["seed"] == "lemon"
                assert next(answered)[0] == 200
        connection.sendall(POST + b"Connection: Upgrade, close\r\nUpgrade: h2c\r\n" + SIZED + BODY)
        assert [game["seed"] for _, _, game in answered] == ["lemon"]


def test_a_hosts_websocket_is_still_handed_its_connection(serve):
    async def shout(websocket: WebSocket):
        await websocket.accept()
        async for text in websocket.iter_text():
            await websocket.send_text(text.upper())

    server = serve(extend=lambda app: app.websocket("/chat")(shout), ws="websockets-sansio")
    with open_websocket(f"ws://127.0.0.1:{server.port}/chat", proxy=None, open_timeout=60) as chat:
        for text in ("lemon", "lime" * MAX_HEAD_BYTES):
            chat.send(text)
            assert chat.recv(60) == text.upper()


@pytest.mark.parametrize("offer", [b"", H2C], ids=["plain", "h2c"])
def test_a_body_that_breaks_off_starts_nothing(server, offer):
    for framing in (SIZED, SIZED + b"{}", CHUNKED[:30], CHUNKED[:-5]):
        with connect(server.port) as connection:
            connection.sendall(POST + offer + framing)
            ok(server.nobody.get("/healthz"))
            connection.shutdown(socket.SHUT_WR)
            assert not list(answers(connection))
    kept = server.nobody.start("free")
    assert sql(server.database_url, "SELECT id FROM games") == [(kept["id"],)]


def test_pipelined_requests_are_all_answered_in_their_order(server):
    padding = b"Cookie: " + b"a" * 500 + b"\r\n\r\n"
    ids = [f"request-{number}" for number in range(200)]
    requests = [GET[:-2] + b"X-Request-Id: %b\r\n" % each.encode() + padding for each in ids]
    with connect(server.port) as connection:
        connection.sendall(b"".join(requests) + POST + b"Connection: close\r\n" + SIZED + BODY)
        *first, (_, _, game) = answers(connection)
    assert [headers["X-Request-Id"] for _, headers, _ in first] == ids
    assert game["seed"] == "lemon"


def test_a_broken_request_is_refused_only_after_those_before_it_are_answered(server):
    broken = {
        b"nonsense\r\n\r\n": (400, "http_error"),
        b"CONNECT localhost:1 HTTP/1.1\r\n\r\n": (400, "http_error"),
        POST + b"Transfer-Encoding: chunked\r\n\r\nnonsense\r\n": (400, "http_error"),
        b"GET /" + b"a" * (MAX_HEAD_BYTES + 4096): (413, "too_large"),
    }
    for request, refusal in broken.items():
        with connect(server.port) as connection:
            connection.sendall(POST + SIZED + BODY + request)
            (created, _, _), (status, _, problem) = answers(connection)
        assert (created, (status, problem["code"])) == (201, refusal)


@pytest.mark.slow
def test_a_request_behind_an_event_stream_neither_ends_it_nor_hides_a_hang_up(server, monkeypatch):
    monkeypatch.setattr(protocol, "REQUEST_SECONDS", 0.5)
    watchers = public_pages.watchers(server.context)
    with connect(server.port) as connection:
        connection.sendall(WATCH + GET + POST + SIZED)
        assert status_of(connection) == 200
        for name in ("Clementine", "Satsuma"):
            server.sign_up(name).finish_daily()
            with connection.makefile("rb") as events:
                assert any(name.encode() in line for line in events)
        assert watchers.open == 1
    eventually(lambda: not watchers.open)


def test_an_answer_before_a_promised_body_closes_the_connection(server):
    expect = b"Expect: 100-continue\r\n"
    with connect(server.port) as connection:
        answered = answers(connection)
        connection.sendall(POST + expect + SIZED)
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(BODY)
        assert next(answered)[2]["seed"] == "lemon"
        connection.sendall(b"POST /v1/nothing HTTP/1.1\r\nHost: test\r\n" + expect + SIZED)
        [(status, headers, _)] = answered
    assert (status, headers["Connection"]) == (404, "close")


@pytest.mark.slow
def test_a_flood_of_pipelined_requests_takes_little_memory(serve_process):
    server = serve_process(log_level="warning")
    ok(server.nobody.get("/v1/leaderboards/today"))
    before = peak_bytes(server.pid)
    for first in (GET, WATCH):
        with connect(server.port) as connection, suppress(TimeoutError):
            connection.settimeout(2)
            connection.sendall(first + GET * 2**20)
        ok(server.nobody.get("/v1"))
        assert peak_bytes(server.pid) - before < 20 * 2**20
