"""Past a stated size or number, a clear refusal in little memory."""

from contextlib import ExitStack, suppress
from itertools import islice

import pytest

from citrusy.features.boards.public_pages import MAX_EVENT_STREAMS
from citrusy.features.challenges.challenges import MAX_OPEN_CHALLENGES
from citrusy.features.leagues.membership import MAX_LEAGUES, MAX_MEMBERS
from citrusy.http.requests import MAX_BODY_BYTES
from citrusy.server.protocol import MAX_HEAD_BYTES
from citrusy.settings import rates
from tests.operations.helpers import connect, event_stream, status_of
from tests.support.client import ok, refused
from tests.support.limits import set_limit
from tests.support.processes import peak_bytes
from tests.support.system import each_at_once, eventually

POST = b"POST /v1/games HTTP/1.1\r\nHost: test\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
HEADER = b"A: " + b"b" * 59 + b"\r\n"
ENDLESS = {
    "url": (b"GET /", b"a"),
    "header": (POST + b"Cookie: ", b"a"),
    "headers": (POST, HEADER),
    "trailers": (CHUNKED + b"0\r\n", HEADER),
    "body": (CHUNKED + b"fffffff\r\n", b" "),
}
FLOOD_MEGABYTES = 64


def statuses(answers):
    return sorted(answer.status_code for answer in answers)


@pytest.mark.parametrize("frame", [bytes, lambda body: iter([body])], ids=["sized", "chunked"])
def test_a_body_may_have_its_limit_and_no_more(serve, frame):
    http = serve().http
    ok(http.post("/v1/games", content=frame(b"{}".ljust(MAX_BODY_BYTES))), 201)
    too_long = http.post("/v1/games", content=frame(b"{}".ljust(MAX_BODY_BYTES + 1)))
    assert str(MAX_BODY_BYTES) in refused(too_long, 413, "too_large")["detail"]


@pytest.mark.parametrize(
    "beginning",
    [
        b"Content-Length: 1000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + b" " * 2 * MAX_BODY_BYTES,
    ],
    ids=["sized", "chunked"],
)
def test_a_huge_body_is_refused_before_it_has_arrived(serve, beginning):
    with connect(serve().port) as connection:
        connection.sendall(POST + beginning)
        assert status_of(connection) == 413


def test_deep_nesting_and_huge_numbers_are_refused(serve):
    http = serve().http
    for body in (b"[" * 8000 + b"]" * 8000, b'{"seed":' * 1500 + b"1" + b"}" * 1500):
        refused(http.post("/v1/games", content=body), 400, "malformed_json")
    for number in (b"9" * 16000, b"1e999"):
        assert http.post("/v1/games", content=b'{"seed":%b}' % number).status_code in (400, 422)


@pytest.mark.slow
def test_an_endless_request_takes_little_memory(serve_process):
    server = serve_process()
    before = peak_bytes(server.pid) // 2**20
    for part, (beginning, filler) in ENDLESS.items():
        with connect(server.port) as connection, suppress(ConnectionError):
            connection.sendall(beginning)
            for _ in range(FLOOD_MEGABYTES):
                connection.sendall(filler * (2**20 // len(filler)))
        ok(server.nobody.get("/v1"))
        assert peak_bytes(server.pid) // 2**20 - before < FLOOD_MEGABYTES / 4, part


@pytest.mark.slow
def test_a_head_past_its_limit_is_refused_and_a_stalled_request_is_dropped(serve, monkeypatch):
    set_limit(monkeypatch, "REQUEST_SECONDS", 3)
    server = serve()
    with connect(server.port) as silent, connect(server.port) as stalled:
        stalled.sendall(POST + b"Content-Length: 2\r\n\r\n{")
        for _ in range(3):  # the limit is a request's, not its connection's
            ok(server.http.get("/v1", headers={"Cookie": "a" * (MAX_HEAD_BYTES - 1000)}))
        refused(server.http.get("/" + "a" * MAX_HEAD_BYTES), 413, "too_large")
        with server.http.stream("GET", "/v1/leaderboards/today/events") as stream:
            assert silent.recv(1) == stalled.recv(1) == b""
            server.sign_up("Clementine").finish_daily()
            assert any("Clementine" in line for line in islice(stream.iter_lines(), 30))


def test_one_address_cannot_take_every_event_stream(serve):
    server = serve(rate_limits="on")
    with ExitStack() as streams:
        for _ in range(rates.EVENT_STREAMS.most):
            assert streams.enter_context(event_stream(server.port)) == 200
        refused(server.nobody.get("/v1/leaderboards/today/events"), 429, "rate_limited")

    def has_room():
        with event_stream(server.port) as status:
            return status == 200

    eventually(has_room)


@pytest.mark.slow
def test_a_worker_full_of_event_streams_refuses_more_and_plays_on(serve_process):
    resource = pytest.importorskip("resource")
    server = serve_process()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, MAX_EVENT_STREAMS + 1000), hard))
    with ExitStack() as streams:
        for _ in range(MAX_EVENT_STREAMS):
            assert streams.enter_context(event_stream(server.port)) == 200
        refused(server.nobody.get("/v1/leaderboards/today/events"), 503, "unavailable")
        server.sign_up().start()


@pytest.mark.parametrize(
    ("path", "body", "most"),
    [("/v1/leagues", {"name": "Grove"}, MAX_LEAGUES), ("/v1/challenges", {}, MAX_OPEN_CHALLENGES)],
)
def test_a_player_cannot_race_past_their_limit(server, path, body, most):
    player = server.sign_up()
    answers = each_at_once(lambda _: player.post(path, body), range(most + 4))
    assert statuses(answers) == [201] * most + [409] * 4
    assert str(most) in refused(player.post(path, body), 409, "limit_reached")["detail"]


def test_players_cannot_race_into_a_full_league(server):
    league = ok(server.sign_up().post("/v1/leagues", {"name": "Grove"}), 201)

    def join(_):
        return server.sign_up().post("/v1/leagues/join", {"invite_code": league["invite_code"]})

    assert statuses(map(join, range(MAX_MEMBERS - 4))) == [200] * (MAX_MEMBERS - 4)
    assert statuses(each_at_once(join, range(8))) == [200] * 3 + [409] * 5
    refused(join(None), 409, "league_full")
