"""Accounts, tokens and profiles."""

from functools import partial

from fastapi import Request, Response

from citrusy.core.retries import Retry
from citrusy.features.access.guards import ANYONE, Newcomer, SignedIn, SignedInEvenIfBanned
from citrusy.features.accounts import accounts, exports, profiles, sign_ins, views
from citrusy.features.accounts.bodies import (
    CodeToCheck,
    PlayerDetails,
    ProfileChanges,
    RecoveryCodeOptions,
)
from citrusy.features.identities.bodies import ExternalUser, Recovery, page_origin
from citrusy.features.identities.passkeys import SentPasskey
from citrusy.features.staff.guards import Staff, admin_router, open_to
from citrusy.http.dependencies import ContextDep
from citrusy.http.downloads import json_download
from citrusy.http.parameters import Id
from citrusy.http.retries import OnceDep, json_answer
from citrusy.http.routing import LOCATED, api_router, refuses

router = api_router("Players")
admin = admin_router()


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
    caller: Newcomer, context: ContextDep, once: OnceDep, body: PlayerDetails
) -> Response:
    """Make a player. Without a name, one is made up."""
    return await once.answer(
        caller.signature,
        partial(accounts.sign_up, context, caller, body.name, body.language),
        lambda player: json_answer(player, 201, f"/v1/players/{player.id}", about=player.id),
    )


@router.get("/players/me")
async def get_me(caller: SignedIn, context: ContextDep) -> views.Profile:
    """The caller's profile and stats."""
    return await profiles.of(context, caller.player)


@router.patch("/players/me", openapi_extra=refuses("name_taken", "name_not_allowed", "name_locked"))
async def update_me(caller: SignedIn, context: ContextDep, body: ProfileChanges) -> views.Profile:
    """Rename the caller."""
    return await accounts.update(context, caller, body.name)


@router.delete("/players/me", status_code=204)
async def erase_me(caller: SignedInEvenIfBanned, context: ContextDep) -> None:
    """Delete the caller's name, games, tokens and identities for good. A banned player may."""
    await accounts.erase(context, caller)


@router.get("/players/me/export", response_model=views.Export)
async def export_me(caller: SignedInEvenIfBanned, context: ContextDep) -> Response:
    """All that is stored about the caller, as one streamed file. A banned player may."""
    return json_download(context, exports.own(context, caller), exports.FILENAME, caller.address)


@router.post(
    "/players/me/recovery-code",
    response_model=views.NewRecoveryCode,
    openapi_extra=refuses("idempotency_key_reused"),
)
async def replace_recovery_code(
    caller: SignedIn, context: ContextDep, once: OnceDep, body: RecoveryCodeOptions
) -> Response:
    """A new recovery code. The old one stops working."""
    return await once.answer(
        caller.signature,
        partial(
            accounts.replace_recovery_code,
            context,
            caller,
            revoke_other_tokens=body.revoke_other_tokens,
        ),
    )


@router.post("/players/me/recovery-code/check", openapi_extra=refuses("invalid_code"))
async def check_recovery_code(
    caller: SignedInEvenIfBanned, context: ContextDep, body: CodeToCheck
) -> views.CodeCheck:
    """Whether this is still the caller's recovery code. Another device may have replaced it."""
    return await accounts.check_recovery_code(context, caller.player, body.recovery_code)


@router.get("/players/{id}", dependencies=[ANYONE])
async def get_player(context: ContextDep, id_: Id) -> views.Profile:
    """A player's public profile."""
    return await profiles.public(context, id_)


@router.post(
    "/tokens",
    status_code=201,
    response_model=views.NewToken,
    openapi_extra=refuses(
        "invalid_code", "invalid_identity", "sign_up_closed", "idempotency_key_reused"
    ),
)
async def sign_in(
    request: Request, caller: Newcomer, context: ContextDep, once: OnceDep, body: Recovery
) -> Response:
    """A token for another device. A player keeps their newest 20 tokens.

    A recovery code stays valid. An ID token whose user is not linked yet makes a player.
    """

    async def new_token(retry: Retry[views.NewToken] | None) -> views.NewToken:
        if body.id_token is not None:
            return await sign_ins.with_id_token(context, caller, body.id_token, body.nonce, retry)
        if body.passkey is not None:
            passkey = SentPasskey(body.passkey, page_origin(request))
            return await sign_ins.with_passkey(context, caller, passkey, retry)
        return await sign_ins.with_recovery_code(context, caller, body.recovery_code or "", retry)

    return await once.answer(
        caller.signature, new_token, lambda token: json_answer(token, 201, about=token.player.id)
    )


@router.delete("/tokens/current", status_code=204)
async def sign_out(caller: SignedInEvenIfBanned, context: ContextDep) -> None:
    """The token that was sent stops working."""
    await accounts.sign_out(context, caller)


@admin.post(
    "/tokens",
    status_code=201,
    response_model=views.NewToken,
    openapi_extra=open_to(
        "backend",
        refusals=(
            "name_taken",
            "name_not_allowed",
            "identity_taken",
            "limit_reached",
            "banned",
            "idempotency_key_reused",
        ),
    ),
)
async def sign_in_external_user(
    staff: Staff, context: ContextDep, once: OnceDep, body: ExternalUser
) -> Response:
    """A token for one of the studio's own users. A new id makes a player, or joins a guest."""
    return await once.answer(
        staff.signature,
        partial(
            sign_ins.with_external_id,
            context,
            staff,
            body.external_id,
            body.name,
            body.player_token,
        ),
        lambda token: json_answer(token, 201, about=token.player.id),
    )
