"""Every failure becomes an RFC 9457 problem here, and nowhere else."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field, TypeAdapter
from starlette.exceptions import HTTPException
from starlette.routing import Match, Route

from citrusy.engine import Cell, IllegalMove
from citrusy.errors import CitrusyError, InvalidRequest, TryLater
from citrusy.store.session import DatabaseUnavailable

MEDIA_TYPE = "application/problem+json"

MOVE_CODES = (
    "card_not_in_hand",
    "no_overlap",
    "covers_squirrel",
    "too_many_clashes",
    "squirrel_required",
    "squirrel_not_needed",
)

_CODES = {
    400: ("malformed_json", "invalid_cursor"),
    401: ("unauthorized",),
    403: ("forbidden", "banned", "still_secret", "hint_not_allowed"),
    404: ("not_found",),
    405: ("method_not_allowed",),
    409: (
        "card_already_played",
        "game_finished",
        "stale_turn",
        "game_not_finished",
        "name_taken",
        "contest_closed",
        "league_full",
        "limit_reached",
    ),
    413: ("too_large",),
    422: ("invalid_request", "invalid_code", *MOVE_CODES),
    429: ("rate_limited",),
    500: ("internal_error",),
    503: ("unavailable",),
}
STATUS_OF = {code: status for status, codes in _CODES.items() for code in codes}

_MOST_FIELD_ERRORS = 20
_LONGEST_FIELD_NAME = 80
_OUR_WORDING = {
    "extra_forbidden": ("unknown", "There is no such field. Check its spelling."),
    "missing": ("missing", "This field is needed."),
    "model_attributes_type": ("invalid", "Send a JSON object."),
}

log = logging.getLogger(__name__)


@dataclass(slots=True)
class FieldError:
    """`field` is a parameter's name, or a path into the body such as `prefer.0.x`."""

    field: str
    code: str
    message: str


@dataclass(slots=True)
class Problem:
    """An error. `errors` come with `invalid_request`, and `cells` with an illegal move."""

    status: int
    title: str
    detail: str
    code: Annotated[str, Field(description=f"One of `{'`, `'.join(STATUS_OF)}`. More may come.")]
    errors: list[FieldError] | None
    cells: tuple[Cell, ...] | None


PROBLEM = TypeAdapter(Problem)


def problem(
    code: str,
    detail: str,
    *,
    errors: list[FieldError] | None = None,
    cells: tuple[Cell, ...] | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    status = STATUS_OF[code]
    body = PROBLEM.dump_json(
        Problem(status, HTTPStatus(status).phrase, detail, code, errors, cells)
    )
    return Response(body, status, {"Cache-Control": "no-store", **(headers or {})}, MEDIA_TYPE)


def handle_problems(app: FastAPI) -> None:
    app.exception_handler(CitrusyError)(_refusal)
    app.exception_handler(IllegalMove)(_illegal_move)
    app.exception_handler(RequestValidationError)(_invalid_request)
    app.exception_handler(HTTPException)(_no_route)


async def _refusal(_: Request, error: CitrusyError) -> Response:
    if isinstance(error, InvalidRequest):
        return _invalid([FieldError(error.field, error.reason, error.message)])
    if isinstance(error, DatabaseUnavailable):
        log.warning("The database is unavailable: %s", error.cause)
    headers = {}
    if isinstance(error, TryLater):
        headers["Retry-After"] = str(error.retry_after)
    if error.code == "unauthorized":
        headers["WWW-Authenticate"] = "Bearer"
    return problem(error.code, str(error), headers=headers)


async def _illegal_move(_: Request, error: IllegalMove) -> Response:
    return problem(error.code, error.detail, cells=error.cells)


async def _invalid_request(_: Request, error: RequestValidationError) -> Response:
    return _invalid([_field_error(each) for each in error.errors()[:_MOST_FIELD_ERRORS]])


def _field_error(error: Mapping[str, Any]) -> FieldError:
    """Never repeats the value that was sent: it may be a secret, or no text at all."""
    place, *path = error["loc"]
    code, message = _OUR_WORDING.get(error["type"], ("invalid", f"{error['msg']}."))
    return FieldError(".".join(map(str, path)) or place, code, message)


def _invalid(errors: list[FieldError]) -> Response:
    for error in errors:
        error.field = error.field[:_LONGEST_FIELD_NAME]
    detail = " ".join(f"{error.field}: {error.message}" for error in errors)
    return problem("invalid_request", detail, errors=errors)


async def _no_route(request: Request, error: HTTPException) -> Response:
    if error.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
        docs = f"{request.scope.get('root_path', '')}/docs"
        return problem("not_found", f"There is nothing at this address. The routes are at {docs}.")
    # Starlette names only the methods of the first route with this path.
    methods = {
        method
        for route in request.app.routes
        if isinstance(route, Route) and route.matches(request.scope)[0] is not Match.NONE
        for method in route.methods or ()
    }
    allowed = ", ".join(sorted(methods or {"GET", "HEAD"}))
    return problem("method_not_allowed", f"Use {allowed} here.", headers={"Allow": allowed})
