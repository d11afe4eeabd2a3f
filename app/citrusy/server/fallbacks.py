"""Two kinds of request that no route is declared for: HEAD, and a path with a trailing slash.

A route that does fit such a request, as a host's might, is left to answer it.

Starlette would redirect the slash, which costs a round trip, and not every client repeats a POST.
"""

from contextlib import suppress

from starlette.requests import ClientDisconnect
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citrusy.http.dependencies import ASKED_AS_HEAD


class Fallbacks:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            if scope["path"].endswith("/") and _matches(scope) == {Match.NONE}:
                scope["path"] = scope["path"][:-1]
            if scope["method"] == "HEAD" and Match.FULL not in _matches(scope):
                await self._answer_as_get(scope, receive, send)
                return
        await self._app(scope, receive, send)

    async def _answer_as_get(self, scope: Scope, receive: Receive, send: Send) -> None:
        as_get = {**scope, "method": "GET", ASKED_AS_HEAD: True}

        async def send_head(message: Message) -> None:
            if message["type"] == "http.response.start":
                scope["route"] = as_get.get("route")  # for the log and the metrics
                await send(message)
                await send({"type": "http.response.body"})
            elif message.get("more_body"):
                raise ClientDisconnect  # a stream would otherwise run on for nobody

        with suppress(ClientDisconnect):
            await self._app(as_get, receive, send_head)


def _matches(scope: Scope) -> set[Match]:
    return {route.matches(dict(scope))[0] for route in scope["app"].routes}
