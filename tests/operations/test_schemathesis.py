"""Requests generated from the OpenAPI document get no 5xx, no way in, and only listed answers."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from tests.operations.helpers import finish
from tests.operations.scene import ROLES, Route, Scene, routes
from tests.operations.test_access import CALLERS, EXPECTED, STAFF_EXPECTED
from tests.support.authenticator import SITE
from tests.support.system import eventually

CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
WAIT_FOR_THE_SOLVER = ("/par", "/hint", "/analysis")


@pytest.fixture
def site(serve, database_url):
    """Its first day is final and has results, and so has today."""
    site = serve(database_url=database_url, par_width=4, public_url=SITE)
    for _ in range(2):
        site.clock.advance(days=1)
        for player in (site.sign_up(), site.sign_up()):
            finish(player, player.start())
    return site


def fuzz(site, name, operation):
    """Mostly as someone who may call it, and with real ids, to get past 401 and 404."""
    route = Route(operation.method.upper(), operation.path)
    scene = staged(site, route)
    insider = "admin" if route.is_for_staff else "owner"
    outsiders = who_is_kept_out(name)

    def send(case, caller=insider):
        nonlocal scene
        token = getattr(scene, caller).token
        case.headers = {
            k: v for k, v in (case.headers or {}).items() if k.lower() != "authorization"
        }
        response = case.call(
            headers={"Authorization": f"Bearer {token}"} if token else {}, timeout=600
        )
        case.validate_response(response, checks=CHECKS)
        if response.status_code >= 500:
            assert response.status_code == 503, case.as_curl_command()
            assert route.path.endswith(WAIT_FOR_THE_SOLVER)
            assert response.headers["retry-after"]
        if response.status_code == 204 and route.method == "DELETE":
            scene = Scene(site)
        return response.status_code

    body = {"body": scene.body(route)} if scene.body(route) else {}
    well_formed = operation.Case(path_parameters=scene.path_parameters(route), **body)
    eventually(lambda: send(well_formed) < 300, seconds=120)

    @settings(max_examples=15, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(mode) for mode in GenerationMode]), st.integers(0, 3))
    def generated(case, dice):
        if dice < 3:
            case.path_parameters = scene.path_parameters(route)
        for outsider in outsiders:
            assert 400 <= send(case, outsider) < 500, (outsider, case.as_curl_command())
        send(case)

    generated()


def who_is_kept_out(name):
    if name in STAFF_EXPECTED:
        refused = [
            role for role, o in zip(ROLES, STAFF_EXPECTED[name], strict=True) if o == "forbidden"
        ]
        return ["nobody", "owner", *refused]
    outcomes = zip(("admin", *CALLERS[1:]), EXPECTED[name], strict=True)
    return [caller for caller, outcome in outcomes if outcome in ("401", "banned")]


def staged(site, route):
    """A scene in which the route has something to show."""
    scene = Scene(site)
    if route.path.endswith(("/replay", "/analysis")):
        finish(scene.owner, scene.game)
    if "/challenges/" in route.path:
        finish(scene.owner, scene.owner.start("challenge", challenge_id=scene.challenge["id"]))
    if route.path == "/v1/challenges/{id}/par":
        site.clock.advance(hours=3)
    if route == ("GET", "/v1/admin/games/{id}"):
        finish(scene.owner, scene.ranked_game)
        site.clock.advance(days=2)
    return scene


@pytest.mark.slow
def test_every_answer_is_in_the_document(site, subtests):
    document = schemathesis.openapi.from_url(f"{site.url}/openapi.json", timeout=600)
    for name, route in routes(site).items():
        if not route.path.endswith(("/events", "/metrics")):  # they never end; it is for no caller
            with subtests.test(name):
                fuzz(site, name, document[route.path][route.method])
