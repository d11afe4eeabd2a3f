"""The dependencies that say who may call a route, with one for each kind of caller."""

from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from citrusy.errors import Unauthorized
from citrusy.features.access import callers
from citrusy.features.access.callers import Caller, PlayerCaller, refuse_if_banned, signed_in
from citrusy.features.players.views import PlayerRef
from citrusy.http.addresses import address_of
from citrusy.http.dependencies import context_of
from citrusy.http.routing import Guard


async def admit_anyone(request: HTTPConnection) -> Caller:
    caller = await _identify(request)
    refuse_if_banned(caller.player)
    return caller


async def _admit_newcomer(request: HTTPConnection) -> Caller:
    try:
        return await admit_anyone(request)
    except Unauthorized:
        return Caller(address_of(request), None)


async def _admit_player(request: HTTPConnection) -> PlayerCaller:
    return signed_in(await admit_anyone(request))


async def _admit_even_if_banned(request: HTTPConnection) -> PlayerCaller:
    return signed_in(await _identify(request))


ANYONE = Depends(Guard(admit_anyone, "banned", optional=True))

Anyone = Annotated[Caller, ANYONE]
"""A token is optional, but one that is sent must be valid."""

Newcomer = Annotated[Caller, Depends(Guard(_admit_newcomer, "banned", optional=True))]
"""As `Anyone`, but a dead token is ignored: apps attach theirs to every call."""

SignedIn = Annotated[PlayerCaller, Depends(Guard(_admit_player, "banned"))]
SignedInEvenIfBanned = Annotated[PlayerCaller, Depends(Guard(_admit_even_if_banned))]


async def _current_player(caller: SignedIn) -> PlayerRef:
    return caller.player.ref


CurrentPlayer = Annotated[PlayerRef, Depends(_current_player)]
"""For a host's own routes: the caller's `id` and `name`. It refuses as our routes do."""


async def _identify(request: HTTPConnection) -> Caller:
    return await callers.identify(context_of(request), address_of(request), bearer_token(request))


def bearer_token(request: HTTPConnection) -> str | None:
    """`Basic` is a proxy's. `Authorization` of any other form gives a token that nobody has."""
    if token := request.headers.get("citrusy-token"):
        return token.strip()
    if (authorization := request.headers.get("authorization")) is None:
        return None
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() == "basic":
        return None
    return token.strip() if scheme.lower() == "bearer" else ""
