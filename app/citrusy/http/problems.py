"""Every failure becomes an RFC 9457 problem here, and nowhere else."""

import errno
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from http.client import responses
from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import iter_route_contexts
from pydantic import Field, TypeAdapter
from starlette.exceptions import HTTPException
from starlette.routing import compile_path

from citrusy.db.session import DatabaseUnavailable
from citrusy.engine import Cell, IllegalMove
from citrusy.errors import STATUS_OF, CitrusyError, InvalidRequest, TryLater, Unavailable
from citrusy.logs import note_for_a_refusal

MEDIA_TYPE = "application/problem+json"

_CODE_OF_STATUS = {
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    413: "too_large",
    422: "invalid_request",
    429: "rate_limited",
    500: "internal_error",
    503: "unavailable",
}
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
    """One fault in a request."""

    field: str
    """A parameter's name, or a path into the body such as `prefer.0.x`."""
    code: str
    """A short word for the fault, such as `missing` or `unknown`."""
    message: str
    """The fault in English."""


@dataclass(slots=True)
class Problem:
    """An error, in the form of RFC 9457."""

    status: int
    """The HTTP status."""
    title: str
    """The status in words."""
    detail: str
    """What went wrong and what to do, in English."""
    code: Annotated[str, Field(description=f"One of `{'`, `'.join(STATUS_OF)}`. More may come.")]
    errors: list[FieldError] | None
    """With `invalid_request`, each field at fault."""
    cells: tuple[Cell, ...] | None
    """With an illegal move, the cells at fault."""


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
    note_for_a_refusal(code=code)
    # In ASCII, since generated Dart clients decode this media type as Latin-1.
    body = PROBLEM.dump_json(
        Problem(status, HTTPStatus(status).phrase, detail, code, errors, cells), ensure_ascii=True
    )
    return Response(body, status, {"Cache-Control": "no-store", **(headers or {})}, MEDIA_TYPE)


def handle_problems(app: FastAPI) -> None:
    app.exception_handler(CitrusyError)(_refusal)
    app.exception_handler(IllegalMove)(_illegal_move)
    app.exception_handler(RequestValidationError)(_invalid_request)
    app.exception_handler(HTTPException)(_http_exception)
    app.exception_handler(OSError)(_out_of_files)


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


async def _out_of_files(request: Request, error: OSError) -> Response:
    if error.errno not in (errno.EMFILE, errno.ENFILE):
        raise error
    log.warning("The server has no file descriptors left. Raise its limit of open files.")
    return await _refusal(request, Unavailable("The server is full. Try again in a moment."))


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


async def _http_exception(request: Request, error: HTTPException) -> Response:
    """The router raises these when no route fits, and a route may raise its own."""
    status = error.status_code
    if status == HTTPStatus.METHOD_NOT_ALLOWED and request.method not in (
        methods := _methods(request)
    ):
        allowed = ", ".join(sorted(methods))
        return problem("method_not_allowed", f"Use {allowed} here.", headers={"Allow": allowed})
    if status == HTTPStatus.NOT_FOUND and error.detail == HTTPStatus.NOT_FOUND.phrase:
        docs = f"{request.scope.get('root_path', '')}/docs"
        detail = f"There is nothing at this address. The routes are at {docs}."
        return problem("not_found", detail, headers=error.headers)
    if status < HTTPStatus.BAD_REQUEST:
        return await http_exception_handler(request, error)
    code = _CODE_OF_STATUS.get(status, "http_error")
    note_for_a_refusal(code=code)
    body = {"status": status, "title": responses.get(status, "Error"), "detail": error.detail}
    body |= {"code": code, "errors": None, "cells": None}
    return JSONResponse(jsonable_encoder(body), status, error.headers, MEDIA_TYPE)


def _methods(request: Request) -> set[str]:
    """Starlette names only the methods of the first route with this path."""
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    methods = {
        method
        for route in iter_route_contexts(request.app.routes)
        if compile_path(route.path or "")[0].match(path)
        for method in getattr(route.route, "methods", None) or ()
    }
    return methods | {"GET", "HEAD"} if "GET" in methods or not methods else methods
