"""Logs are JSON lines with a request id, and no secret ever reaches them."""

import json
import re
import time

import pytest
from joserfc import jwk

from tests.operations.helpers import failed, finish, succeeded
from tests.operations.scene import Scene, routes
from tests.support.authenticator import SITE
from tests.support.client import Client, ok, refused
from tests.support.databases import sql
from tests.support.issuer import Issuer
from tests.support.postgres import Postgres
from tests.support.servers import citrusy
from tests.support.system import free_port

PASSWORD = Postgres.password


def lines(server):
    """Beside the two lines on stdout that say where the server is, all must be JSON."""
    greeting = ("Citrusy is at", "Database: ")
    return [json.loads(line) for line in server.log.splitlines() if not line.startswith(greeting)]


def test_a_request_is_logged_under_its_id(serve_process):
    server = serve_process(colour="lime")
    own = server.nobody.get("/v1/games/any").headers["x-request-id"]
    for sent in ("from-the-proxy", '"}{'):
        server.nobody.request("GET", "/v1", headers={"X-Request-Id": sent})
    server.stop()
    warning, *_, first, second, third = lines(server)
    assert warning["message"] == "CITRUSY_COLOUR is not a setting, and is ignored."
    assert list(first) == [
        "time",
        "level",
        "message",
        "request_id",
        "method",
        "route",
        "status",
        "ms",
        "code",
    ]
    assert (first["request_id"], first["route"], first["status"]) == (own, "/v1/games/{id}", 404)
    assert second["request_id"] == "from-the-proxy"
    assert third["request_id"].isalnum()


@pytest.mark.slow
def test_no_secret_reaches_the_log_or_the_metrics(serve_process, database_url, tmp_path):
    server = serve_process(
        database_url=database_url, metrics_token="the-metrics-token", public_url=SITE
    )
    secrets = {PASSWORD, "the-metrics-token"}
    scene = Scene(server)
    owner = scene.owner
    finish(owner, owner.start())
    secrets |= {owner.token, owner.recovery_code, scene.admin.token, scene.league["invite_code"]}
    secrets |= {
        server.nobody.start("free")["id"],
        scene.challenge["id"],
    }  # knowing such an id is a key
    for route in routes(server).values():
        if route.method != "DELETE" and not route.path.endswith(("/events", "/ban")):
            answer = scene.insider(route).request(
                route.method, scene.path(route), scene.body(route)
            )
            secrets |= set(
                re.findall(r'"(?:token|recovery_code|invite_code)":"(.+?)"', answer.text)
            )
    for misplaced in list(secrets):
        owner.get(f"/{misplaced}", token=misplaced)
        owner.post("/v1/games", {misplaced: misplaced})
    secrets |= {seed for (seed,) in sql(database_url, "SELECT seed FROM contests")}

    # The crash's own text would quote the seed.
    sql(database_url, "UPDATE games SET moves = (SELECT max(seed) FROM contests) || ' 0 0 0'")
    crash = owner.get("/v1/games")
    request_id = crash.headers["x-request-id"]
    assert request_id in refused(crash, 500, "internal_error")["detail"]

    output = crash.text + Client(server.http, "the-metrics-token").get("/metrics").text
    output += succeeded(citrusy("db", "backup", tmp_path / "backup.db", database_url=database_url))
    output += succeeded(citrusy("db", "migrate", database_url=database_url))
    ok(owner.delete("/v1/players/me"), 204)
    server.stop()
    [error] = [line for line in lines(server) if line["level"] == "error"]
    assert (error["request_id"], error["error"]) == (request_id, "ValueError")
    assert error["trace"]
    assert not [secret for secret in secrets if secret in output + server.log]


@pytest.mark.slow
@pytest.mark.parametrize(
    "url",
    [
        "postgresql://citrusy:{password}@{nowhere}/citrusy",
        "postgresql://citrusy:{password}@{nowhere}/citrusy?sslmode=sometimes",
        "postgresql://{nowhere}/citrusy?password={password}",
        "postgresql://{nowhere}/{password}@{nowhere}/citrusy",
        "postgresql://{nowhere}?{password}@{nowhere}/citrusy",
        "postgresql://127.0.0.1:{password}/citrusy",
        "mysql://citrusy:{password}@{nowhere}/citrusy",
    ],
)
def test_a_failed_start_never_shows_the_password(url):
    url = url.format(password=PASSWORD, nowhere=f"127.0.0.1:{free_port()}")
    start = citrusy("serve", "--port", 0, database_url=url)
    assert PASSWORD not in start.stdout + failed(start)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:EdDSA is deprecated")
def test_an_id_token_signed_with_eddsa_leaves_no_warning(serve_process):
    issuer = Issuer()
    issuer.keys = [jwk.OKPKey.generate_key("Ed25519", auto_kid=True)]
    try:
        server = serve_process(identity_providers=issuer.setting, log_level="warning")
        token = issuer.token(header={"alg": "EdDSA"}, iat=int(time.time()), exp=2**32)
        ok(server.nobody.post("/v1/tokens", {"id_token": token}), 201)
    finally:
        issuer.stop()
    server.stop()
    assert lines(server) == []
