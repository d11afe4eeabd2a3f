"""What a route can ask of its request: the worker's context, and whether the client is there."""

import asyncio
from collections.abc import Coroutine
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from starlette.requests import ClientDisconnect
from starlette.types import Receive

from citrusy.core.context import Context

_Result = TypeVar("_Result")

ASKED_AS_HEAD = "citrusy.head"
"""A key of the scope, in a HEAD request that a GET route answers."""


def context_of(request: HTTPConnection) -> Context:
    context: Context = request.app.state.context
    return context


async def _context(request: HTTPConnection) -> Context:
    return context_of(request)


ContextDep = Annotated[Context, Depends(_context)]
"""A dependency costs a twentieth of a request, so the two busiest routes call `context_of`."""


def is_head(request: HTTPConnection) -> bool:
    return ASKED_AS_HEAD in request.scope


async def wait_for_hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def unless_hung_up(request: Request, work: Coroutine[Any, Any, _Result]) -> _Result:
    """For work that may wait long for the solver: it is cancelled if its client leaves."""
    working = asyncio.create_task(work)
    hang_up = asyncio.create_task(wait_for_hang_up(request.receive))
    try:
        await asyncio.wait([working, hang_up], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        hang_up.cancel()
        working.cancel()
