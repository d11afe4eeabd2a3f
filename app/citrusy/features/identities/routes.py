"""Identities: the ways back into an account."""

from typing import Any

from fastapi import Request, Response

from citrusy.core.retries import Retry
from citrusy.features.access.guards import ANYONE, SignedIn
from citrusy.features.identities import identities, passkeys, views
from citrusy.features.identities.bodies import NewIdentity, page_origin
from citrusy.features.identities.identities import LinkedIdentity
from citrusy.features.identities.passkeys import SentPasskey
from citrusy.http.dependencies import ContextDep
from citrusy.http.parameters import Id
from citrusy.http.retries import OnceDep, json_answer
from citrusy.http.routing import api_router, refuses

router = api_router("Identities")


@router.get("/players/me/identities")
async def list_identities(caller: SignedIn, context: ContextDep) -> views.IdentityList:
    """The caller's identities, oldest first."""
    return await identities.own(context, caller)


@router.post(
    "/players/me/identities",
    status_code=201,
    response_model=views.Identity,
    responses={200: {"model": views.Identity, "description": "It was linked already."}},
    openapi_extra=refuses(
        "invalid_identity", "identity_taken", "limit_reached", "idempotency_key_reused"
    ),
)
async def link_identity(
    request: Request, caller: SignedIn, context: ContextDep, once: OnceDep, body: NewIdentity
) -> Response:
    """Link an ID token's user or a new passkey to the caller, who may have ten identities."""

    async def link(retry: Retry[LinkedIdentity] | None) -> LinkedIdentity:
        if body.id_token is not None:
            return await identities.link_id_token(context, caller, body.id_token, body.nonce, retry)
        passkey = SentPasskey(body.passkey or {}, page_origin(request))
        return await identities.link_passkey(context, caller, passkey, retry)

    return await once.answer(
        caller.signature,
        link,
        lambda linked: json_answer(linked.identity, 201 if linked.is_new else 200),
    )


@router.delete("/players/me/identities/{id}", status_code=204)
async def unlink_identity(caller: SignedIn, context: ContextDep, id_: Id) -> None:
    """The identity no longer leads to this account. Devices that it signed in stay signed in."""
    await identities.unlink(context, caller, id_)


@router.post("/players/me/passkey-options", openapi_extra=refuses("forbidden", "limit_reached"))
async def get_passkey_creation_options(
    request: Request, caller: SignedIn, context: ContextDep
) -> dict[str, Any]:
    """WebAuthn's `PublicKeyCredentialCreationOptionsJSON`, for making a passkey.

    Link the result within ten minutes.
    """
    return await passkeys.creation_options(context, caller.player, page_origin(request))


@router.post("/tokens/passkey-options", dependencies=[ANYONE], openapi_extra=refuses("forbidden"))
async def get_passkey_request_options(request: Request, context: ContextDep) -> dict[str, Any]:
    """WebAuthn's `PublicKeyCredentialRequestOptionsJSON`, for signing in with a passkey.

    Send the result to `POST /v1/tokens` within ten minutes.
    """
    return await passkeys.request_options(context, page_origin(request))
