"""What happens around every request. Plain ASGI, since it is on every request's path."""

import random
import re
import time

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citrusy.http.problems import problem
from citrusy.logs import log_crash, log_request, refusal, request_id
from citrusy.server.metrics import Metrics

_GOOD_REQUEST_ID = re.compile(rb"[\w.-]{8,64}")
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


class Observe:
    """Gives a request an id, a log line and a count, and answers a crash before passing it on.

    Only the route's pattern is recorded: a path may hold an id that is the key to a game.
    """

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = time.perf_counter()
        id_ = _request_id(scope)
        request_id.set(id_.decode())
        refusal.set({})
        answered = False

        async def send_observed(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                message["headers"] = _with_defaults(message.get("headers", []), id_)
                self._record(scope, id_, message["status"], time.perf_counter() - started)
            await send(message)

        try:
            await self._app(scope, receive, send_observed)
        except ClientDisconnect:
            pass
        except Exception as error:
            log_crash("A request failed.", error)
            if not answered:
                # FastAPI would answer outside the CORS middleware, and no page could read that.
                detail = f"Something broke on our side. Tell the operator the id {id_.decode()}."
                answer = problem("internal_error", detail, headers={"Connection": "close"})
                await answer(scope, receive, send_observed)
            raise

    def _record(self, scope: Scope, id_: bytes, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        route = getattr(scope.get("route"), "path", "other")
        self._metrics.record(method, route, status, seconds)
        log_request(id_.decode(), method, route, status, seconds)


def _request_id(scope: Scope) -> bytes:
    """The proxy's, if it sent one, so that both logs can be searched for it."""
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _GOOD_REQUEST_ID.fullmatch(value):
            return bytes(value)
    return b"%016x" % random.getrandbits(64)


def _with_defaults(headers: list[tuple[bytes, bytes]], id_: bytes) -> list[tuple[bytes, bytes]]:
    defaults = {
        b"x-request-id": id_,
        b"cache-control": b"no-store",
        b"x-content-type-options": b"nosniff",
    }
    for name, _ in headers:
        defaults.pop(name, None)
    if b"cache-control" not in defaults:  # it may be cached, so say what it can depend on
        headers = _with_one_vary([*headers, (b"vary", b"Origin, Accept-Encoding")])
    return [*headers, *defaults.items()]


def _with_one_vary(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """Before version 1.23, nginx's cache heeds only the last `Vary` line."""
    names = b", ".join([value for name, value in headers if name == b"vary"]).split(b", ")
    others = [header for header in headers if header[0] != b"vary"]
    return [*others, (b"vary", b", ".join(dict.fromkeys(names)))]


class UnderSubPath:
    """Serves under a prefix, whether the proxy strips it from the path or leaves it on."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app = app
        self._prefix = prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope["root_path"] = self._prefix
            if scope["path"] == self._prefix:
                scope["path"] += "/"
            elif not scope["path"].startswith(f"{self._prefix}/"):
                scope["path"] = self._prefix + scope["path"]
        await self._app(scope, receive, send)
