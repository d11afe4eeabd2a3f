"""Completes the OpenAPI document with what the route class adds: tokens, errors and text."""

from collections import defaultdict
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute

from citrusy.api.calls import AccountCall, PlayerCall
from citrusy.api.problems import MEDIA_TYPE, PROBLEM, STATUS_OF
from citrusy.api.routing import ApiRoute

DESCRIPTION = """\
A daily nine-card solitaire. The server computes every score itself, from the moves.

To play: `POST /v1/players` for a token, `POST /v1/games` with `{"mode": "daily"}`, post eight of
the game's legal moves, and `GET /v1/leaderboards/today`.

A field that does not apply is `null`; in a request, `null` means left out. Ignore fields and
values that you do not know. Errors are `application/problem+json`, with a stable `code`.
"""

_SCHEMAS = "#/components/schemas/"
_ON_EVERY_ROUTE = (
    "unauthorized",
    "invalid_request",
    "rate_limited",
    "internal_error",
    "unavailable",
)
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def complete_openapi(app: FastAPI) -> None:
    """The document is built on first use, so that it costs a start nothing."""
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        if app.openapi_schema is None:
            _complete(generate(), app)
        return generate()

    app.openapi = openapi  # type: ignore[method-assign]


def _complete(document: dict[str, Any], app: FastAPI) -> None:
    components = document["components"]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    problem = PROBLEM.json_schema(ref_template=_SCHEMAS + "{model}", mode="serialization")
    components["schemas"] |= problem.pop("$defs") | {"Problem": problem}
    for unused in ("HTTPValidationError", "ValidationError"):
        del components["schemas"][unused]
    for schema in components["schemas"].values():
        # An answer has every field, also those that have a default in Python.
        if schema.get("additionalProperties") is not False and "properties" in schema:
            schema["required"] = list(schema["properties"])
    for route in app.routes:
        if isinstance(route, APIRoute) and route.include_in_schema:
            method = min(route.methods or ())
            _complete_operation(document["paths"][route.path][method.lower()], route, method)


def _complete_operation(operation: dict[str, Any], route: APIRoute, method: str) -> None:
    codes = set(operation.pop("x-error-codes", ()))
    options = {parameter["name"] for parameter in operation.get("parameters", ())}
    if isinstance(route, ApiRoute):
        needs_token = issubclass(route.call_type, PlayerCall)
        operation["security"] = [{"token": []}] if needs_token else [{"token": []}, {}]
        codes.update(_implied_codes(route, method, options))
    responses = operation["responses"]
    if isinstance(route, ApiRoute) and "format" in route.options:
        operation["description"] += "\n\nWith `?format=text`, the answer is drawn for a terminal."
    if "201" in responses and route.name != "sign_in":
        responses["201"]["headers"] = {"Location": {"schema": {"type": "string"}}}
    operation["responses"] = dict(sorted((responses | _error_responses(codes)).items()))


def _implied_codes(route: ApiRoute, method: str, options: set[str]) -> list[str]:
    codes = list(_ON_EVERY_ROUTE)
    if route.call_type is not AccountCall:
        codes.append("banned")
    if method != "GET":
        codes += ["malformed_json", "too_large"]
    if route.dependant.path_params:
        codes.append("not_found")
    if "cursor" in options:
        codes.append("invalid_cursor")
    return codes


def _error_responses(codes: set[str]) -> dict[str, Any]:
    by_status = defaultdict(list)
    for code in sorted(codes):
        by_status[STATUS_OF[code]].append(f"`{code}`")
    return {
        str(status): {
            "description": ", ".join(names),
            "content": {MEDIA_TYPE: {"schema": {"$ref": _SCHEMAS + "Problem"}}},
            **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
        }
        for status, names in by_status.items()
    }
