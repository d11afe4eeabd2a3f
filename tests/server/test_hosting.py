"""Citrusy is an ordinary FastAPI app to those who add routes, handlers and reporters to it."""

import json
import logging
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, get_args

import httpx
import pytest
from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request, Response

from citrusy.features.access.guards import Anyone, SignedIn, SignedInEvenIfBanned
from citrusy.http.routing import api_router
from tests.support.client import Client, invalid, ok, refused
from tests.support.databases import sql
from tests.support.processes import listening
from tests.support.servers import environment
from tests.support.system import free_port

SECRET = "the-seed-of-tomorrow"


def fruit_of_the_day():
    return "lemon"


def with_habits(router):
    """Routes as FastAPI's tutorial writes them."""

    @router.get("/fruit")
    async def get_fruit(fruit: Annotated[str, Depends(fruit_of_the_day)]):
        return fruit

    @router.get("/header")
    async def get_header(x_fruit: Annotated[str | None, Header()] = None):
        return {"fruit": x_fruit}

    @router.get("/double")
    async def get_double(number: int):
        return 2 * number

    def page_size(size: Annotated[int, Query(alias="page-size")] = 10):
        return size

    @router.get("/size")
    async def get_size(size: Annotated[int, Depends(page_size)]):
        return size

    @router.get("/thread")
    def get_thread():
        return threading.get_ident()

    @router.get("/loop-thread")
    async def get_loop_thread():
        return threading.get_ident()

    @router.post("/baskets", status_code=201)
    async def make_basket(response: Response):
        response.headers["Location"] = "/baskets/1"
        return {"id": 1}

    @router.get("/forbidden")
    async def get_forbidden():
        raise HTTPException(403, "Gardeners only.", headers={"X-Ask": "the gardener"})

    @router.get("/anyone")
    async def get_anyone(caller: Anyone):
        return {"name": caller.player and caller.player.name}

    @router.get("/signed-in")
    async def get_signed_in(caller: SignedIn):
        return {"name": caller.player.name}

    @router.get("/even-if-banned")
    async def get_even_if_banned(caller: SignedInEvenIfBanned):
        return {"name": caller.player.name}

    @router.get("/crash")
    async def get_crash():
        raise RuntimeError(SECRET)

    return router


@pytest.fixture(params=["the host's router", "our router"])
def router(request):
    ours = request.param == "our router"
    return with_habits(api_router("Orchard") if ours else APIRouter(prefix="/v1"))


@pytest.fixture
def host(serve, router):
    return serve(extend=lambda app: app.include_router(router))


def test_a_dependency_is_called_and_can_be_overridden(host):
    assert ok(host.nobody.get("/v1/fruit")) == "lemon"
    host.app.dependency_overrides[fruit_of_the_day] = lambda: "lime"
    assert ok(host.nobody.get("/v1/fruit")) == "lime"


def test_the_caller_can_be_overridden(host):
    _, depends = get_args(SignedIn)
    stand_in = SimpleNamespace(player=SimpleNamespace(name="Stand-in"))
    host.app.dependency_overrides[depends.dependency] = lambda: stand_in
    assert ok(host.nobody.get("/v1/signed-in")) == {"name": "Stand-in"}


def test_a_header_is_read(host):
    assert ok(host.nobody.get("/v1/header", headers={"X-Fruit": "lime"})) == {"fruit": "lime"}
    assert ok(host.nobody.get("/v1/header")) == {"fruit": None}


def test_a_required_query_parameter_is_required(host):
    assert ok(host.nobody.get("/v1/double", number=4)) == 8
    invalid(host.nobody.get("/v1/double"), "number")
    invalid(host.nobody.get("/v1/double", number="four"), "number")


def test_a_dependency_may_declare_a_query_parameter(host):
    assert ok(host.nobody.get("/v1/size")) == 10
    assert ok(host.http.get("/v1/size?page-size=3")) == 3


def test_a_plain_function_runs_beside_the_event_loop(host):
    assert ok(host.nobody.get("/v1/thread")) != ok(host.nobody.get("/v1/loop-thread"))


def test_a_route_sets_its_status_and_headers(host):
    answer = host.nobody.post("/v1/baskets")
    assert (ok(answer, 201), answer.headers["Location"]) == ({"id": 1}, "/baskets/1")


def test_an_http_exception_keeps_its_status_detail_and_headers(host):
    answer = host.nobody.get("/v1/forbidden")
    assert ok(answer, 403)["detail"] == "Gardeners only."
    assert answer.headers["X-Ask"] == "the gardener"


@pytest.mark.parametrize("prefix", ["", "/orchard"])
def test_an_included_router_checks_each_kind_of_caller(serve, router, prefix):
    server = serve(extend=lambda app: app.include_router(router, prefix=prefix))
    paths = [f"{prefix}/v1/{kind}" for kind in ("anyone", "signed-in", "even-if-banned")]
    anyone, signed_in, even_if_banned = paths
    ann = server.sign_up("Ann")
    for path in paths:
        assert ok(ann.get(path)) == {"name": "Ann"}
        refused(Client(server.http, "wrong").get(path), 401, "unauthorized")
    assert ok(server.nobody.get(anyone)) == {"name": None}
    for path in (signed_in, even_if_banned):
        refused(server.nobody.get(path), 401, "unauthorized")

    server.ban(ann)
    for path in (anyone, signed_in):
        refused(ann.get(path), 403, "banned")
    assert ok(ann.get(even_if_banned)) == {"name": "Ann"}


def test_the_openapi_document_says_which_routes_need_a_token(host):
    paths = ok(host.nobody.get("/openapi.json"))["paths"]
    assert paths["/v1/signed-in"]["get"]["security"] == paths["/v1/players/me"]["get"]["security"]
    assert "security" not in paths["/v1/fruit"]["get"]


def test_our_router_refuses_an_unknown_parameter(serve):
    server = serve(extend=lambda app: app.include_router(with_habits(api_router("Orchard"))))
    invalid(server.nobody.get("/v1/double", number=4, nubmer=5), "nubmer")


@pytest.mark.parametrize(
    ("label", "body"),
    [("application/x-www-form-urlencoded", b"fruit=lime&n=2"), ("image/png", b"\x89PNG\r\n")],
)
def test_a_hosts_own_route_gets_the_request_as_it_was_sent(serve, label, body):
    def extend(app):
        @app.post("/echo")
        async def echo(request: Request, caller: Anyone):
            return Response(await request.body(), media_type=request.headers["Content-Type"])

    server = serve(extend=extend)
    answer = server.http.post("/echo?utm_source=x", content=body, headers={"Content-Type": label})
    assert answer.status_code == 200
    assert (answer.headers["Content-Type"], answer.content) == (label, body)


def test_a_crash_is_a_problem_with_the_request_id_and_cors_headers(host):
    answer = host.nobody.get("/v1/crash", headers={"Origin": "https://example.org"})
    assert answer.headers["X-Request-Id"] in refused(answer, 500, "internal_error")["detail"]
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert "X-Request-Id" in answer.headers["Access-Control-Expose-Headers"]
    assert SECRET not in answer.text


def test_a_hosts_log_handler_sees_requests_and_crashes_but_no_secret(host, caplog):
    request_id = host.nobody.get("/v1/games/any").headers["X-Request-Id"]
    refused(host.nobody.get("/v1/crash"), 500, "internal_error")
    host.stop()
    first, second = [record for record in caplog.records if record.name == "citrusy.requests"]
    assert (first.request_id, first.route, first.status) == (request_id, "/v1/games/{id}", 404)
    assert (second.route, second.status) == ("/v1/crash", 500)
    assert [record for record in caplog.records if record.levelno == logging.ERROR]
    assert "RuntimeError" in caplog.text
    assert "get_crash" in caplog.text
    assert SECRET not in caplog.text


def crash_on_the_seed(nobody, database_url):
    """Damages a game, so that reading it raises an error that quotes the seed. Gives the seed."""
    ann = nobody.sign_up()
    ann.start()
    [(seed,)] = sql(database_url, "SELECT seed FROM contests")
    sql(database_url, f"UPDATE games SET moves = '{seed} 0 0 0'")
    refused(ann.get("/v1/games"), 500, "internal_error")
    return seed


@pytest.mark.slow
def test_citrusy_serve_logs_a_crash_without_its_text(serve_process):
    server = serve_process()
    seed = crash_on_the_seed(server.nobody, server.database_url)
    server.stop()
    assert "ValueError" in server.log
    assert seed not in server.log


@pytest.mark.slow
def test_plain_uvicorn_logs_a_crash_without_its_text(databases, tmp_path):
    port, database_url, log_path = free_port(), databases.new("sqlite"), tmp_path / "uvicorn.log"
    command = [sys.executable, "-m", "uvicorn", "citrusy.asgi:app", "--port", str(port)]
    settings = environment(database_url=database_url, par_width=0)
    with (
        log_path.open("wb") as log,
        listening(command, port, env=settings, stdout=log, stderr=log),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http,
    ):
        seed = crash_on_the_seed(Client(http), database_url)
    logged = log_path.read_text(encoding="utf-8")
    assert "ValueError" in logged
    assert seed not in logged


HOST_WITH_SENTRY = """
import json, sys
import sentry_sdk
from sentry_sdk.transport import Transport
from tests.server.test_hosting import crash_on_the_seed
from tests.support.client import refused
from tests.support.servers import ThreadServer

events = []

class InProcess(Transport):
    def capture_envelope(self, envelope):
        events.extend(filter(None, [envelope.get_event()]))

sentry_sdk.init(dsn="http://key@sentry.invalid/1", transport=InProcess)
server = ThreadServer(database_url=sys.argv[1])
server.start()
refused(server.nobody.get("/v1/players/me"), 401, "unauthorized")
seed = crash_on_the_seed(server.nobody, server.database_url)
server.stop()
sentry_sdk.flush()
print(json.dumps({"seed": seed, "events": events}, default=str))
"""


@pytest.mark.slow
def test_sentry_with_its_defaults_reports_a_crash_and_no_refusal(databases):
    """In a process of its own, since Sentry patches Starlette and `logging` for good."""
    command = [sys.executable, "-c", HOST_WITH_SENTRY, databases.new("sqlite")]
    report = json.loads(
        subprocess.check_output(command, cwd=Path(__file__).parents[2], timeout=300)
    )
    [event] = report["events"]
    error = event["exception"]["values"][-1]
    assert (error["type"], event["transaction"]) == ("ValueError", "/v1/games")
    assert error["stacktrace"]["frames"]
    assert report["seed"] in error["value"], "else the tests of the logs prove nothing"


def test_a_route_may_take_a_whole_path(serve):
    router = api_router("Host")

    @router.get("/files/{name:path}")
    async def get_file(name: str) -> str:
        return name

    host = serve(extend=lambda app: app.include_router(router))
    assert ok(host.nobody.get("/v1/files/deep/down")) == "deep/down"
