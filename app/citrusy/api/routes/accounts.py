"""Accounts, tokens and profiles."""

from fastapi import Depends, Request, Response

from citrusy.api.bodies import Body, PlayerDetails, RecoveryCodeOptions
from citrusy.api.callers import Newcomer, SignedIn, SignedInEvenIfBanned, anyone
from citrusy.api.downloads import json_download
from citrusy.api.identity_bodies import Recovery, page_origin
from citrusy.api.parameters import Id
from citrusy.api.retries import OnceDep, json_answer
from citrusy.api.routing import LOCATED, api_router, refuses
from citrusy.api.worker import ServiceDep
from citrusy.service.accounts import views
from citrusy.service.identities.passkeys import SentPasskey

router = api_router("Players")


class CodeToCheck(Body):
    recovery_code: str


@router.post(
    "/players",
    status_code=201,
    response_model=views.NewPlayer,
    responses=LOCATED,
    openapi_extra=refuses(
        "name_taken", "name_not_allowed", "sign_up_closed", "idempotency_key_reused"
    ),
)
async def sign_up(
    caller: Newcomer, service: ServiceDep, once: OnceDep, body: PlayerDetails
) -> Response:
    """Make a player. Without a name, one is made up."""
    return await once.answer(
        caller,
        lambda: service.accounts.sign_up(caller, body.name, body.language),
        lambda player: json_answer(player, 201, f"/v1/players/{player.id}", about=player.id),
    )


@router.get("/players/me")
async def get_me(caller: SignedIn, service: ServiceDep) -> views.Profile:
    """The caller's profile and stats."""
    return await service.profiles.of(caller.player)


@router.patch("/players/me", openapi_extra=refuses("name_taken", "name_not_allowed", "name_locked"))
async def update_me(caller: SignedIn, service: ServiceDep, body: PlayerDetails) -> views.Profile:
    """Rename the caller."""
    return await service.accounts.update(caller, body.name)


@router.delete("/players/me", status_code=204)
async def erase_me(caller: SignedInEvenIfBanned, service: ServiceDep) -> None:
    """Delete the caller's name, games, tokens and identities for good. A banned player may."""
    await service.accounts.erase(caller)


@router.get("/players/me/export", response_model=views.Export)
async def export_me(caller: SignedInEvenIfBanned, service: ServiceDep) -> Response:
    """All that is stored about the caller, as one streamed file. A banned player may."""
    return json_download(service.exports.own(caller), "citrusy-export.json")


@router.post(
    "/players/me/recovery-code",
    response_model=views.NewRecoveryCode,
    openapi_extra=refuses("idempotency_key_reused"),
)
async def replace_recovery_code(
    caller: SignedIn, service: ServiceDep, once: OnceDep, body: RecoveryCodeOptions
) -> Response:
    """A new recovery code. The old one stops working."""
    return await once.answer(
        caller,
        lambda: service.accounts.replace_recovery_code(
            caller, revoke_other_tokens=body.revoke_other_tokens
        ),
    )


@router.post("/players/me/recovery-code/check", openapi_extra=refuses("invalid_code"))
async def check_recovery_code(
    caller: SignedInEvenIfBanned, service: ServiceDep, body: CodeToCheck
) -> views.CodeCheck:
    """Whether this is still the caller's recovery code. Another device may have replaced it."""
    return await service.accounts.check_recovery_code(caller.player, body.recovery_code)


@router.get("/players/{id}", dependencies=[Depends(anyone)])
async def get_player(service: ServiceDep, id_: Id) -> views.Profile:
    """A player's public profile."""
    return await service.profiles.public(id_)


@router.post(
    "/tokens",
    status_code=201,
    response_model=views.NewToken,
    openapi_extra=refuses(
        "invalid_code", "invalid_identity", "sign_up_closed", "idempotency_key_reused"
    ),
)
async def sign_in(
    request: Request, caller: Newcomer, service: ServiceDep, once: OnceDep, body: Recovery
) -> Response:
    """A token for another device. A player keeps their newest 20 tokens.

    A recovery code stays valid. An ID token whose user is not linked yet makes a player.
    """

    async def new_token() -> views.NewToken:
        if body.id_token is not None:
            return await service.sign_ins.with_id_token(caller, body.id_token, body.nonce)
        if body.passkey is not None:
            passkey = SentPasskey(body.passkey, page_origin(request))
            return await service.sign_ins.with_passkey(caller, passkey)
        return await service.accounts.sign_in(caller, body.recovery_code or "")

    return await once.answer(
        caller, new_token, lambda token: json_answer(token, 201, about=token.player.id)
    )


@router.delete("/tokens/current", status_code=204)
async def sign_out(caller: SignedInEvenIfBanned, service: ServiceDep) -> None:
    """The token that was sent stops working."""
    await service.accounts.sign_out(caller)
