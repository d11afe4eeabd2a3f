"""What FastAPI cannot know of the OpenAPI document: our errors, and that answers are complete."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute

from citrusy.errors import STATUS_OF
from citrusy.http.problems import MEDIA_TYPE, PROBLEM, Problem
from citrusy.http.routing import ERROR_CODES
from citrusy.server.field_docs import field_docs

DESCRIPTION = """\
A daily nine-card solitaire. The server computes every score itself, from the moves.

To play: `POST /v1/players` for a token, `POST /v1/games` with `{"mode": "daily"}`, post eight of
the game's legal moves, and `GET /v1/leaderboards/today`.

A field that does not apply is `null`; in a request, `null` and `""` mean left out. Ignore fields
and values that you do not know. Errors are `application/problem+json`, with a stable `code`.
"""

_TEXT_NOTE = "\n\nWith `?format=text`, the answer is drawn for a terminal."
_SCHEMAS = "#/components/schemas/"
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def complete_openapi(app: FastAPI, routers: Sequence[APIRouter]) -> None:
    """The document is built on first use. The sources are read now, since no request may need a
    file, and they may be replaced under a running server."""
    generate = app.openapi
    routes = [route for router in routers for route in router.routes if isinstance(route, APIRoute)]
    descriptions = field_docs(Problem, *(route.response_model for route in routes))

    def openapi() -> dict[str, Any]:
        document = generate()
        if "Problem" not in document["components"]["schemas"]:
            _complete(document)
            for owner, schema in document["components"]["schemas"].items():
                for name, field in schema.get("properties", {}).items():
                    if text := descriptions.get(owner, {}).get(name):
                        field["description"] = text
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _complete(document: dict[str, Any]) -> None:
    schemas = document["components"]["schemas"]
    problem = PROBLEM.json_schema(ref_template=_SCHEMAS + "{model}", mode="serialization")
    schemas |= problem.pop("$defs") | {"Problem": problem}
    for unused in ("HTTPValidationError", "ValidationError"):
        del schemas[unused]
    our_answers = []
    for method, operation in (each for path in document["paths"].values() for each in path.items()):
        responses = operation["responses"]
        if codes := set(operation.pop(ERROR_CODES, ())):
            codes |= _codes_for_inputs(method, operation.get("parameters", []))
            _tell_of_text_in_words(operation)
            our_answers.append(responses)
        if "HTTPValidationError" in str(responses.get("422")):  # a host's route too
            codes.add("invalid_request")
        responses |= _error_responses(codes)
        operation["responses"] = dict(sorted(responses.items()))
    _require_every_field(our_answers, schemas, set())
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            _tell_an_enums_default_in_words(field)


def _codes_for_inputs(method: str, parameters: list[dict[str, Any]]) -> set[str]:
    codes = set() if method == "get" else {"malformed_json", "too_large"}
    if any(each["in"] == "path" for each in parameters):
        codes.add("not_found")
    if any(each["name"] == "cursor" for each in parameters):
        codes.add("invalid_cursor")
    return codes


def _tell_of_text_in_words(operation: dict[str, Any]) -> None:
    """Declared, `format` would make every generated client's Game a `Game | string`."""
    for parameter in operation.get("parameters", []):
        if parameter["name"] == "format":
            operation["parameters"].remove(parameter)
            operation["description"] += _TEXT_NOTE


def _tell_an_enums_default_in_words(field: dict[str, Any]) -> None:
    """For a declared one, openapi-generator writes Dart that does not compile."""
    is_enum = any("enum" in form or "const" in form for form in field.get("anyOf", [field]))
    if is_enum and (default := field.pop("default", None)) is not None:
        field["description"] = f"{field.get('description', '')} By default `{default}`.".strip()


def _require_every_field(answers: object, schemas: dict[str, Any], done: set[str]) -> None:
    """An answer has every field, also those that have a default in Python."""
    for name in re.findall(rf"{_SCHEMAS}([\w-]+)", str(answers)):
        if name not in done and "properties" in schemas[name]:
            done.add(name)
            schemas[name]["required"] = list(schemas[name]["properties"])
            _require_every_field(schemas[name], schemas, done)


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
