"""Private leagues. To anyone but a member, a league is 404."""

from typing import Annotated

from fastapi import Path

from citrusy.api.bodies import Invitation, LeagueChanges, NewLeague
from citrusy.api.calls import PlayerCall
from citrusy.api.parameters import CursorOption, Id, Limit
from citrusy.api.routing import api_router, refuses
from citrusy.service import limits
from citrusy.service.views.players import League, LeagueList

router = api_router("Leagues")

_OWNER_ONLY = refuses("forbidden")


@router.post("/leagues", status_code=201, openapi_extra=refuses("limit_reached"))
async def create_league(call: PlayerCall, body: NewLeague) -> League:
    """Found a league. Its boards are at `/v1/leaderboards/{period}?league={id}`."""
    call.count(limits.CREATIONS_BY_ADDRESS, limits.CREATIONS_BY_PLAYER)
    league = await call.service.leagues.found(call.player, body.name)
    call.created(f"/v1/leagues/{league.id}")
    return league


@router.get("/leagues")
async def list_leagues(
    call: PlayerCall, limit: Limit = 25, cursor: CursorOption = None
) -> LeagueList:
    """The caller's leagues, newest first."""
    return await call.service.leagues.of_player(call.player, limit, cursor)


@router.post("/leagues/join", openapi_extra=refuses("invalid_code", "league_full", "limit_reached"))
async def join_league(call: PlayerCall, body: Invitation) -> League:
    """Join by invite code. Joining twice changes nothing."""
    return await call.service.leagues.join(call.player, call.address, body.invite_code)


@router.get("/leagues/{id}")
async def get_league(call: PlayerCall, id_: Id) -> League:
    """A league and its members."""
    return await call.service.leagues.get(call.player, id_)


@router.patch("/leagues/{id}", openapi_extra=_OWNER_ONLY)
async def update_league(call: PlayerCall, id_: Id, body: LeagueChanges) -> League:
    """Rename a league, as its owner."""
    return await call.service.leagues.rename(call.player, id_, body.name)


@router.delete("/leagues/{id}", status_code=204, openapi_extra=_OWNER_ONLY)
async def delete_league(call: PlayerCall, id_: Id) -> None:
    """End a league, as its owner."""
    await call.service.leagues.disband(call.player, id_)


@router.post("/leagues/{id}/invite-code", openapi_extra=_OWNER_ONLY)
async def replace_invite_code(call: PlayerCall, id_: Id) -> League:
    """A new invite code, for the owner. The old one stops working."""
    return await call.service.leagues.replace_invite_code(call.player, id_)


@router.delete("/leagues/{id}/members/{player_id}", status_code=204, openapi_extra=_OWNER_ONLY)
async def remove_member(
    call: PlayerCall, id_: Id, player_id: Annotated[str, Path(description="An id, or `me`.")]
) -> None:
    """Leave, or remove a member as the owner. If the owner leaves, the oldest member owns it."""
    member_id = call.player.id if player_id == "me" else player_id
    await call.service.leagues.remove_member(call.player, id_, member_id)
