"""A board's stream of server-sent events."""

import json
import time
from contextlib import ExitStack

import pytest

from citrusy.features.boards import leaderboards
from tests.support.client import ok, places, refused


@pytest.fixture
def watch(server):
    """`watch(path)` opens a stream, and gives an iterator over its boards."""

    def boards(lines):
        for line in lines:
            if line.startswith("event:"):
                assert line == "event: leaderboard"
                yield json.loads(next(lines).removeprefix("data: "))

    with ExitStack() as streams:

        def open_stream(path="/v1/leaderboards/today", **headers):
            answer = streams.enter_context(
                server.http.stream("GET", f"{path}/events", headers=headers)
            )
            assert answer.status_code == 200
            assert answer.headers["Content-Type"].startswith("text/event-stream")
            return boards(answer.iter_lines())

        yield open_stream


def test_the_stream_shows_a_result_that_reached_another_server(server, serve_here, watch):
    other = serve_here(clock=server.clock)
    [ann] = server.finishers(20)
    events = watch(Authorization=f"Bearer {ann.token}")
    assert next(events) == ann.board() | {"me": None}
    [bob] = other.finishers(30)
    assert places(next(events)) == [(1, bob.id), (2, ann.id)]


def test_watchers_share_one_query_a_second_and_hear_only_of_changes(server, watch, monkeypatch):
    [ann] = server.finishers(20)
    reads, read = [], leaderboards.page
    began = time.monotonic()
    with monkeypatch.context() as patch:
        patch.setattr(leaderboards, "page", lambda *args: reads.append(args) or read(*args))
        watchers = [watch() for _ in range(20)]
        assert [places(next(events)) for events in watchers] == [[(1, ann.id)]] * 20
        time.sleep(1.5)  # a span in which nothing changes
    assert 1 <= len(reads) <= 1 + time.monotonic() - began
    ann.erase()
    assert [next(events)["entries"] for events in watchers] == [[]] * 20


def test_a_burst_of_changes_gives_one_event_a_second_at_most(server, watch):
    [ann] = server.finishers(20)
    began = time.monotonic()
    events = watch()
    for number in range(30):
        ok(ann.patch("/v1/players/me", {"name": f"Ann {number}"}))
    names = []
    while "Ann 29" not in names:
        names.append(next(events)["entries"][0]["player"]["name"])
    assert len(names) <= 1.1 + time.monotonic() - began


def test_a_stream_of_today_follows_it_past_midnight(server, watch):
    events = watch()
    assert next(events)["period"] == "2026-12-25"
    server.end_day()
    assert next(events)["period"] == "2026-12-26"


def test_a_challenge_has_a_stream_too(server, watch):
    id_ = server.sign_up().challenge()["id"]
    [ann] = server.finishers(20, mode="challenge", challenge_id=id_)
    assert places(next(watch(f"/v1/challenges/{id_}/leaderboard"))) == [(1, ann.id)]
    refused(ann.get("/v1/challenges/none/leaderboard/events"), 404, "not_found")
