"""What every route under /v1 has in common, added through FastAPI's custom route class."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, get_args, get_type_hints

from fastapi import APIRouter, Request, Response, params
from fastapi.openapi.utils import get_openapi
from fastapi.requests import HTTPConnection
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from citrusy.errors import CitrusyError, InvalidRequest
from citrusy.http.requests import MAX_BODY_BYTES, JsonRequest

ERROR_CODES = "x-error-codes"
BODY_LIMIT = "x-max-body-bytes"
"""In a route's `openapi_extra`, this allows a larger body to the callers whom its guards admit."""

_ON_EVERY_ROUTE = ("invalid_request", "rate_limited", "internal_error", "unavailable")


class Guard(HTTPBearer):
    """A dependency that admits or refuses a caller, and is a security scheme in OpenAPI."""

    def __init__(
        self,
        admit: Callable[[HTTPConnection], Awaitable[object]],
        *refusals: str,
        optional: bool = False,
        scheme_name: str = "token",
    ) -> None:
        super().__init__(scheme_name=scheme_name)
        self.admit = admit
        self.refusals = ("unauthorized", *refusals)
        self.optional = optional

    async def __call__(self, request: HTTPConnection) -> Any:
        return await self.admit(request)


class ApiRoute(APIRoute):
    """Reads any body as JSON, and refuses what the route does not take."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        self._guards = _guards_of(endpoint, options.get("dependencies") or ())
        extra = dict(options.pop("openapi_extra", None) or {})
        self._most_bytes = extra.get(BODY_LIMIT, MAX_BODY_BYTES)
        refusals = [code for guard in self._guards for code in guard.refusals]
        extra[ERROR_CODES] = [*extra.get(ERROR_CODES, ()), *refusals, *_ON_EVERY_ROUTE]
        if self._guards and all(guard.optional for guard in self._guards):
            extra["security"] = [{}]
        super().__init__(path, endpoint, openapi_extra=extra, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer = super().get_route_handler()

        async def check_and_answer(request: Request) -> Response:
            request = JsonRequest(request.scope, request.receive)
            if self._most_bytes > MAX_BODY_BYTES:
                await self._admit(request)
            try:
                await self._check(request)
            except CitrusyError:
                await self._admit(request)  # a caller who may not be here is told that first
                raise
            return await answer(request)

        return check_and_answer

    async def _admit(self, request: Request) -> None:
        for guard in self._guards:
            await guard.admit(request)

    async def _check(self, request: JsonRequest) -> None:
        for name in request.parameter_names:
            if name not in (known := self._takes.parameters):
                advice = f"Use {', '.join(known)}." if known else "This route has none."
                raise InvalidRequest(name, f"There is no such parameter. {advice}", "unknown")
        if request.method != "GET":
            await request.read(self._most_bytes)
            if request.fields and not self._takes.body:
                name = next(iter(request.fields)) if isinstance(request.fields, dict) else "body"
                raise InvalidRequest(name, "This route takes no fields.", "unknown")

    @cached_property
    def _takes(self) -> "_Inputs":
        """FastAPI tells this only in OpenAPI. The answer's schema is left out, being slow."""
        twin = APIRouter(dependencies=self.dependencies)
        twin.post(self.path, response_model=None, openapi_extra=self.openapi_extra)(self.endpoint)
        [path] = get_openapi(title="-", version="-", routes=twin.routes)["paths"].values()
        declared = path["post"].get("parameters", ())
        names = [each["name"] for each in declared if each["in"] == "query"]
        return _Inputs(names, "requestBody" in path["post"])


class _Inputs(NamedTuple):
    parameters: list[str]
    body: bool


def _guards_of(endpoint: Callable[..., Any], dependencies: Iterable[object]) -> list[Guard]:
    hints = get_type_hints(endpoint, include_extras=True).values()
    markers = [*dependencies, *(marker for hint in hints for marker in get_args(hint))]
    calls = dict.fromkeys(getattr(marker, "dependency", None) for marker in markers)
    return [call for call in calls if isinstance(call, Guard)]


def api_router(
    tag: str, prefix: str = "", dependencies: Sequence[params.Depends] = ()
) -> APIRouter:
    """A router under /v1. The name of a route's function is its operation id.

    Generated clients name their classes after the tags, so a released route keeps its tag.
    """
    return APIRouter(
        prefix=f"/v1{prefix}",
        tags=[tag],
        dependencies=dependencies,
        route_class=ApiRoute,
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
    )


def refuses(*codes: str) -> dict[str, Any]:
    """For a route's `openapi_extra`: its own error codes, beside those that any route has."""
    return {ERROR_CODES: list(codes)}


LOCATED: dict[int | str, dict[str, Any]] = {
    201: {"headers": {"Location": {"schema": {"type": "string"}}}}
}
"""For the `responses` of a route that says where the thing is that it made."""
