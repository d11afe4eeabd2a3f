"""What holds on every route."""

import re
from datetime import datetime, timedelta

import pytest

from citrusy import __version__
from tests.support.built import static
from tests.support.client import Client, invalid, ok, refused

WAYS_IN = ("/v1/players", "/v1/tokens")


def operations(server):
    """Each documented method and path under /v1, with something in place of each parameter."""
    for path, methods in ok(server.http.get("/openapi.json"))["paths"].items():
        if path.startswith("/v1"):
            for method in methods:
                yield method.upper(), re.sub(r"\{\w+\}", "today", path)


def test_the_root_describes_the_server(server):
    server.clock.advance(days=2)
    about = ok(server.nobody.get("/v1"))
    assert about.pop("sign_in")
    assert about == {
        "version": __version__,
        "rules_version": 1,
        "timezone": "UTC",
        "today": "2026-12-27",
        "first_date": "2026-12-25",
        "variants": ["classic", "recipes"],
        "site_name": "Citrusy",
        **dict.fromkeys(["privacy_url", "terms_url", "contact_url"]),
    }
    ok(server.nobody.get("/healthz"))
    ok(server.nobody.get("/readyz"))


def test_a_body_is_json_whatever_its_label(server):
    for label in (None, "application/x-www-form-urlencoded", "text/plain", "application/json"):
        headers = {"Content-Type": label} if label else {}
        answer = server.http.post("/v1/games", content='{"seed": "lemon"}', headers=headers)
        assert ok(answer, 201)["seed"] == "lemon"


def test_an_empty_body_and_nulls_mean_left_out(server):
    nulls = dict.fromkeys(["mode", "variant", "seed", "date", "challenge_id"])
    for body in (None, {}, nulls):
        game = ok(server.nobody.post("/v1/games", body), 201)
        assert (game["mode"], game["variant"], game["seed"]) == ("free", "classic", None)
    move = server.nobody.choose(game, lambda moves: next(m for m in moves if not m["squirrel"]))
    ok(server.nobody.move(game, move | dict.fromkeys(["squirrel", "turn", "prefer", "preview"])))
    invalid(server.nobody.move(game, {"card": None, "x": 0, "y": 0}), "card")


def test_a_broken_body_is_malformed_json(server):
    for content in (b"{", b"seed=lemon", b'{"seed": "\xff"}', b'{"seed": NaN}'):
        refused(server.http.post("/v1/games", content=content), 400, "malformed_json")
    for content in (b"[]", b"7", b'"free"'):
        refused(server.http.post("/v1/games", content=content), 422, "invalid_request")


def test_every_route_names_an_unknown_parameter_or_field(server):
    ann, admin = server.sign_up(), server.staff("admin")
    for method, path in operations(server):
        caller = admin if path.startswith("/v1/admin") else ann
        invalid(caller.request(method, path, colour="lime"), "colour")
        if method != "GET":
            problem = refused(caller.request(method, path, {"colour": 1}), 422, "invalid_request")
            assert "colour" in [error["field"] for error in problem["errors"]]
            assert "colour" in problem["detail"]


def test_a_wrong_token_is_refused_on_every_route_but_the_ways_in(server):
    stranger = Client(server.http, "ctr_wrong")
    for method, path in operations(server):
        if method == "POST" and path in WAYS_IN:
            assert stranger.request(method, path).status_code != 401, path
        else:
            refused(stranger.request(method, path), 401, "unauthorized")
    token = server.sign_up().token
    for header in ("", "Bearer", token):
        refused(server.http.get("/v1", headers={"Authorization": header}), 401, "unauthorized")
    basic = {"Authorization": f"Basic {token}"}
    refused(server.http.get("/v1/players/me", headers=basic), 401, "unauthorized")
    ok(server.http.get("/v1/players/me", headers={"Authorization": f"bearer {token}"}))


def test_unknown_routes_and_methods_are_problems(server):
    for path in ("/v1/nothing", "/v2", "/nothing", "/v1/games/x/nothing"):
        refused(server.nobody.get(path), 404, "not_found")
    answer = server.nobody.request("PUT", "/v1/players/me")
    refused(answer, 405, "method_not_allowed")
    assert {"GET", "PATCH", "DELETE"} <= set(answer.headers["Allow"].split(", "))


def test_a_crash_is_a_problem_that_tells_nothing(server, monkeypatch):
    def crash():
        raise RuntimeError("a secret")

    monkeypatch.setattr(server.context.calendar, "today", crash)
    answer = server.nobody.get("/v1", headers={"Origin": "https://example.org"})
    assert "a secret" not in refused(answer, 500, "internal_error")["detail"]
    assert answer.headers["Access-Control-Allow-Origin"] == "*"


def test_every_list_bounds_its_limit_and_checks_its_cursor(server):
    ann = server.sign_up()
    for path in ("/v1/games", "/v1/challenges", "/v1/leagues", "/v1/leaderboards/today"):
        for limit in (1, 100):
            assert ok(ann.get(path, limit=limit))["next"] is None
        for limit in (0, 101, "many"):
            invalid(ann.get(path, limit=limit), "limit")
        refused(ann.get(path, cursor="nonsense"), 400, "invalid_cursor")


def test_ids_and_cursors_need_no_escaping_and_times_are_utc(serve_here):
    server = serve_here(timezone="Asia/Tokyo")
    ann = server.sign_up()
    games = [ann.start("free") for _ in range(12)]
    cursors = [page["next"] for page in ann.pages("/v1/games", limit=1)][:-1]
    for text in [ann.id, ann.token, *cursors, *(game["id"] for game in games)]:
        assert re.fullmatch(r"\w[\w-]{15,}", text, re.ASCII)
    started = datetime.fromisoformat(games[0]["started_at"])
    assert started.utcoffset() == timedelta(0)
    assert timedelta(0) <= server.clock.now() - started < timedelta(minutes=10)


def test_large_answers_are_gzipped_on_request(server):
    path = f"/v1/games/{server.nobody.start('free')['id']}/legal-moves"
    packed, plain = (
        server.nobody.get(path, headers={"Accept-Encoding": wish}) for wish in ("gzip", "identity")
    )
    assert packed.headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in plain.headers
    assert packed.json() == plain.json()


@pytest.mark.parametrize("path", ["/v1/leaderboards/today", static("game.js")])
def test_a_cache_is_told_what_an_answer_depends_on_also_if_it_was_not_sent(serve, path):
    http = serve().http
    del http.headers["Accept-Encoding"]
    assert {"Origin", "Accept-Encoding"} <= set(http.get(path).headers["Vary"].split(", "))


def test_a_page_on_an_allowed_origin_can_call_and_read_the_headers(serve_here):
    server = serve_here(cors_origins="https://example.org")
    friend = {"Origin": "https://example.org"}
    exposed = server.http.post("/v1/games", headers=friend).headers["Access-Control-Expose-Headers"]
    assert {"Location", "Retry-After", "ETag"} <= set(exposed.split(", "))
    wish = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization",
    }
    preflight = server.http.options("/v1/players/me", headers=friend | wish)
    assert preflight.is_success
    assert preflight.headers["Access-Control-Allow-Origin"] == "https://example.org"
    other = server.http.get("/v1", headers={"Origin": "https://example.com"})
    assert "Access-Control-Allow-Origin" not in other.headers


def test_locations_lead_to_what_was_made_and_keep_a_sub_path(serve_here):
    server = serve_here(root_path="/citrusy")
    ann = server.sign_up()
    bodies = {"games": {}, "players": {}, "challenges": {}, "leagues": {"name": "The Grove"}}
    for kind, body in bodies.items():
        answer = ann.post(f"/citrusy/v1/{kind}", body)
        assert answer.headers["Location"] == f"/citrusy/v1/{kind}/{ok(answer, 201)['id']}"
        assert ok(ann.get(answer.headers["Location"]))["id"] == answer.json()["id"]
