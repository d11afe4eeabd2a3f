"""What game engines, proxies and clipboards really send gives the same answer as clean input."""

import json
import re
import socket
from datetime import timedelta

import pytest
from fastapi import Response

from citrusy.clock import to_instant
from citrusy.features.boards import public_pages
from tests.support.client import invalid, ok, refused
from tests.support.servers import FIRST_NOON
from tests.support.system import eventually


@pytest.fixture
def server(serve):
    """Nothing here depends on the kind of database."""
    return serve()


def operations(server, method):
    for path, methods in ok(server.http.get("/openapi.json"))["paths"].items():
        if method in methods:
            yield path, methods[method]


def test_a_number_without_a_fraction_is_whole_however_it_is_written(server):
    game = server.nobody.start("free", seed="lemon")
    move = server.nobody.choose(game)
    as_godot_writes_it = json.loads(json.dumps(move), parse_int=float)
    as_godot_writes_it["prefer"] = [{"x": 1.0, "y": -0.0}]
    assert ok(server.nobody.move(game, as_godot_writes_it))["score"] == move["preview"]["score"]
    exact = "12345678901234567891"
    seeds = {"42.0": "42", "4.2e1": "42", "4200E-2": "42", "-0.0": "0", f"{exact}.0": exact}
    for written, seed in (seeds | {'"42.0"': "42.0", "42": "42"}).items():
        answer = server.http.post("/v1/games", content=f'{{"seed": {written}}}')
        assert ok(answer, 201)["seed"] == seed
    assert server.nobody.board(limit="10.0")["entries"] == []


def test_any_other_number_is_refused_by_its_field(server):
    path = f"/v1/games/{server.nobody.start('free')['id']}/moves"
    for field in ("card", "x", "rotation", "turn"):
        for written in ("2.5", "1.0000000000000000001", "1e-999", "1e300", "false", '"0"'):
            body = json.dumps({"card": 1, "x": 0, "y": 0} | {field: "?"}).replace('"?"', written)
            invalid(server.http.post(path, content=body), field)
    for written in ("2.5", "1e999999999", "1e99999999999999999999999"):
        assert server.http.post("/v1/games", content=f'{{"seed": {written}}}').is_client_error


def test_an_empty_optional_field_and_turn_0_are_left_out(server):
    ann = server.sign_up("")
    assert ok(ann.patch("/v1/players/me", {"name": ""}))["name"] == ann.name != ""
    game = ann.start("daily", seed="", date="", challenge_id="", variant="")
    assert game["ranked"]
    assert ok(ann.move(game, ann.choose(game) | {"turn": 0, "prefer": ""}))["turn"] == 2
    assert invalid(ann.post("/v1/leagues", {"name": ""}), "name")["code"] == "length"
    invalid(ann.move(game, {"card": "", "x": 0, "y": 0}), "card")
    invalid(ann.post("/v1/games", {"colour": ""}), "colour")


@pytest.mark.slow
def test_an_empty_parameter_is_left_out_on_every_route(serve):
    server = serve(clock=lambda: to_instant(FIRST_NOON))
    ann = server.sign_up()
    ids = {"games": ann.start()["id"], "challenges": ann.challenge()["id"]}
    compared = 0
    for path, operation in operations(server, "get"):
        parameters = operation.get("parameters", [])
        empty = {p["name"]: "" for p in parameters if p["in"] == "query" and not p["required"]}
        if empty and not path.endswith("/events"):
            url = re.sub(r"\{\w+\}", ids.get(path.split("/")[2], "today"), path)
            plain = ann.get(url)
            assert ann.get(url, **empty).json() == plain.json(), path
            compared += plain.is_success
    assert compared >= 10
    invalid(ann.get("/v1/games", colour=""), "colour")


@pytest.mark.slow
def test_head_gives_the_head_of_get_on_every_route(serve):
    server = serve(clock=lambda: to_instant(FIRST_NOON), metrics_token="scraper")
    ann = server.sign_up()
    ids = {"games": ann.start()["id"], "challenges": ann.challenge()["id"]}
    paths = [path for path, _ in operations(server, "get") if path != "/metrics"]
    for path in [*paths, "/openapi.json", "/docs", "/", "/v1/nothing"]:
        url = re.sub(r"\{\w+\}", ids.get([*path.split("/"), ""][2], "today"), path)
        head = ann.request("HEAD", url)
        with server.http.stream("GET", url, headers=head.request.headers) as get:
            assert (head.status_code, head.content) == (get.status_code, b""), path
            for name in ("Content-Type", "Content-Length", "Content-Encoding", "ETag"):
                assert head.headers.get(name) == get.headers.get(name), (path, name)
    refused_head = ann.request("HEAD", "/v1/games/x/moves")
    assert (refused_head.status_code, refused_head.headers["Allow"]) == (405, "POST")
    assert ann.request("PUT", "/v1").headers["Allow"] == "GET, HEAD"
    metrics = server.http.get("/metrics", headers={"Authorization": "Bearer scraper"})
    assert 'method="HEAD",route="/v1/players/me"' in metrics.text


def test_head_on_a_stream_keeps_no_place_among_the_watchers(server):
    answer = server.http.head("/v1/leaderboards/today/events")
    assert answer.headers["Content-Type"].startswith("text/event-stream")
    eventually(lambda: public_pages.watchers(server.context).open == 0)
    ok(server.http.get("/v1"))


@pytest.mark.parametrize("prefix", ["", "/citrusy"])
def test_one_trailing_slash_is_ignored(serve, prefix):
    server = serve(root_path=prefix)
    made = server.nobody.post(f"{prefix}/v1/players/", {"name": "Ann"})
    assert ok(made, 201)["name"] == "Ann"
    for path in ("/v1", "/v1/leaderboards/today", "/c/anything", "/docs", "/healthz"):
        answer = server.http.get(f"{prefix}{path}/")
        assert (answer.status_code, answer.text) == (200, server.http.get(prefix + path).text)
        ok(server.http.head(f"{prefix}{path}/"))
    refused(server.http.get(f"{prefix}/v1//"), 404, "not_found")
    refused(server.http.put(f"{prefix}/v1/"), 405, "method_not_allowed")


def test_a_hosts_own_head_and_slash_are_left_to_it(serve):
    def extend(app):
        app.get("/shop")(lambda: "without")
        app.get("/shop/")(lambda: "with")
        app.head("/shop")(lambda: Response(status_code=204))

    http = serve(extend=extend).http
    assert [ok(http.get(path)) for path in ("/shop", "/shop/")] == ["without", "with"]
    ok(http.head("/shop"), 204)


@pytest.mark.parametrize(
    "framing",
    [b"Content-Length: 2\r\n\r\n{}", b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n"],
)
def test_a_body_that_the_asgi_server_drops_is_not_taken_for_an_empty_one(serve, framing):
    """Plain uvicorn passes on no body after an offer to upgrade."""
    server = serve(http="httptools")
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        head = b"POST /v1/games HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n"
        connection.sendall(head + framing)
        assert connection.recv(4096).startswith(b"HTTP/1.1 400")


def test_a_body_that_is_cut_short_is_refused_though_the_rest_is_json(serve):
    def losing_the_end(app):
        async def call(scope, receive, send):
            async def receive_less():
                return await receive() | {"body": b"{}", "more_body": False}

            await app(scope, receive_less if scope["type"] == "http" else receive, send)

        return call

    http = serve(extend=lambda app: app.add_middleware(losing_the_end)).http
    ok(http.post("/v1/games", content=b"{}"), 201)
    problem = refused(http.post("/v1/games", content=b"{}  "), 400, "malformed_json")
    assert "whole" in problem["detail"]


def times_in(answer):
    if isinstance(answer, list):
        return [found for each in answer for found in times_in(each)]
    if not isinstance(answer, dict):
        return []
    own = [(k, v) for k, v in answer.items() if re.match(r"[\d-]{10}T", str(v))]
    return own + times_in(list(answer.values()))


@pytest.mark.parametrize("microseconds", [0, 120_000])
def test_a_time_has_the_form_of_its_field_whatever_the_clock_says(serve, microseconds):
    server = serve(clock=lambda: to_instant(FIRST_NOON + timedelta(microseconds=microseconds)))
    [ann] = server.finishers(30)
    challenge = ann.challenge()
    ann.start("challenge", challenge_id=challenge["id"])
    export = ok(ann.get("/v1/players/me/export"))
    times = times_in([ann.found_league(), ann.day(), ann.board(), challenge, export])
    deadlines = {"opens_at", "closes_at", "final_at", "ranked_until"}
    assert {name for name, _ in times} > deadlines | {"server_time", "finished_at"}
    for name, time in times:
        assert time[19:] == ("Z" if name in deadlines else f".{microseconds:06}Z"), name


@pytest.mark.slow
def test_a_day_a_preview_and_a_hint_can_be_text(server):
    [ann] = server.finishers(30)
    day = ann.get("/v1/daily/today", format="text")
    assert day.headers["Content-Type"] == "text/plain; charset=utf-8"
    for fact in ("day 1, 2026-12-25: 1 player\n", "2026-12-26 01:00", "score 30, rank 1", "secret"):
        assert fact in day.text
    server.end_day()
    assert ann.day("yesterday")["seed"] in ann.get("/v1/daily/yesterday", format="text").text

    game = f"/v1/games/{ann.start('free', seed='lemon')['id']}"
    move = ok(ann.get(f"{game}/hint"))["move"]
    preview = ann.post(f"{game}/preview", move, format="text").text
    assert f"Score then: {move['preview']['score']}\n" in preview
    hint = ann.get(f"{game}/hint", format="text").text
    assert "card {card} to {x},{y} at rotation {rotation}".format(**move) in hint
    assert hint.endswith(preview)


def test_a_problem_is_ascii_so_that_any_decoding_reads_it(server):
    answer = server.nobody.post("/v1/games", {"žluťoučký": 1})
    invalid(answer, "žluťoučký")
    assert answer.content.isascii()
