"""Accounts, tokens and profiles."""

from fastapi import Response

from citrusy.api.bodies import PlayerDetails, Recovery, RecoveryCodeOptions
from citrusy.api.calls import AccountCall, Call, PlayerCall
from citrusy.api.parameters import Id
from citrusy.api.routing import api_router, refuses
from citrusy.api.streams import json_download
from citrusy.service import limits
from citrusy.service.views import players as views

router = api_router("Players")


@router.post("/players", status_code=201, openapi_extra=refuses("name_taken"))
async def sign_up(call: Call, body: PlayerDetails) -> views.NewPlayer:
    """Make a player. Without a name, one is made up.

    On a poor network, sign up without a name and then rename: a lost answer then costs nothing.
    """
    player = await call.service.accounts.sign_up(call.address, body.name)
    call.created(f"/v1/players/{player.id}")
    return player


@router.get("/players/me")
async def get_me(call: PlayerCall) -> views.Profile:
    """The caller's profile and stats."""
    return await call.service.profiles.of(call.player)


@router.patch("/players/me", openapi_extra=refuses("name_taken"))
async def update_me(call: PlayerCall, body: PlayerDetails) -> views.Profile:
    """Rename the caller."""
    player = call.player
    if body.name is not None:
        player = await call.service.accounts.rename(player, body.name)
    return await call.service.profiles.of(player)


@router.delete("/players/me", status_code=204)
async def erase_me(call: AccountCall) -> None:
    """Delete the caller's name, games and tokens for good. A banned player may."""
    await call.service.accounts.erase(call.player)


@router.get("/players/me/export", response_model=views.Export)
async def export_me(call: AccountCall) -> Response:
    """All that is stored about the caller, as one streamed file. A banned player may."""
    call.service.limits.count(limits.DOWNLOADS_BY_ADDRESS, call.address)
    return json_download(call.service.profiles.export(call.player), "citrusy-export.json")


@router.post("/players/me/recovery-code")
async def replace_recovery_code(
    call: PlayerCall, body: RecoveryCodeOptions
) -> views.NewRecoveryCode:
    """A new recovery code. The old one stops working."""
    only_token = call.token if body.revoke_other_tokens else None
    return await call.service.accounts.replace_recovery_code(call.player, only_token)


@router.get("/players/{id}")
async def get_player(call: Call, id_: Id) -> views.Profile:
    """A player's public profile."""
    return await call.service.profiles.public(id_)


@router.post("/tokens", status_code=201, openapi_extra=refuses("invalid_code"))
async def sign_in(call: Call, body: Recovery) -> views.NewToken:
    """A token for another device. The code stays valid; a player keeps their newest 20 tokens."""
    return await call.service.accounts.sign_in(call.address, body.recovery_code)


@router.delete("/tokens/current", status_code=204)
async def sign_out(call: AccountCall) -> None:
    """The token that was sent stops working."""
    await call.service.accounts.sign_out(call.token)
