"""The conventions that every route under /v1 keeps, in one route class."""

from functools import cached_property
from typing import Any, get_type_hints

from fastapi import APIRouter, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope, Send

from citrusy.api.calls import Call
from citrusy.errors import InvalidRequest


class ApiRoute(APIRoute):
    """Admits the caller, checks what was sent against the route's signature, and answers.

    FastAPI reads the signature, and validates and documents each field. Only its loop over them
    is replaced: that one ignores unknown parameters, goes by the body's label, and inspects every
    declared type again on each request. So a route here cannot use `Depends`.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        assert not self.dependant.dependencies
        self.app = self._answer

    @cached_property
    def call_type(self) -> type[Call]:
        call_type: type[Call] = get_type_hints(self.endpoint)["call"]
        return call_type

    @cached_property
    def options(self) -> dict[str, Any]:
        return {field.alias: field for field in self.dependant.query_params}

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        call = self.call_type(scope, receive)
        await call.admit()
        result = await self.endpoint(call=call, **await self._arguments(call))
        if isinstance(result, Response):
            response = result
        elif self.response_field:
            content = self.response_field.serialize_json(result)
            response = Response(content, media_type="application/json")
        else:
            response = Response(status_code=204)
        if call.location:
            response.headers["Location"] = call.location
        if response.status_code == 200:
            response.status_code = call.status or self.status_code or 200
        await response(scope, receive, send)

    async def _arguments(self, call: Call) -> dict[str, Any]:
        """What was not sent is left to the function's own defaults."""
        sent = [
            ("path", field, call.path_params[field.alias]) for field in self.dependant.path_params
        ]
        if call.scope["query_string"]:
            sent += [
                ("query", self._option(name), text) for name, text in call.query_params.items()
            ]
        if call.method != "GET":
            body = await call.read_json()
            if self.body_field:
                sent.append(("body", self.body_field, body))
            elif body:
                name = next(iter(body)) if isinstance(body, dict) else "body"
                raise InvalidRequest(name, "This route takes no fields.", "unknown")
        arguments, errors = {}, []
        for place, field, value in sent:
            where = (place,) if place == "body" else (place, field.alias)
            arguments[field.name], faults = field.validate(value, loc=where)
            errors += faults
        if errors:
            raise RequestValidationError(errors)
        return arguments

    def _option(self, name: str) -> Any:
        if name not in self.options:
            known = f"Use {', '.join(self.options)}." if self.options else "This route has none."
            raise InvalidRequest(name, f"There is no such parameter. {known}", "unknown")
        return self.options[name]


def api_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix="/v1",
        tags=[tag],
        route_class=ApiRoute,
        generate_unique_id_function=lambda route: route.name,
    )


def refuses(*codes: str) -> dict[str, Any]:
    """For a route's `openapi_extra`: its own error codes, beside those that any route has."""
    return {"x-error-codes": list(codes)}
