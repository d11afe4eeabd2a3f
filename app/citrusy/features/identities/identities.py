"""A player's identities: linking, listing and unlinking them."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from citrusy.clock import to_datetime
from citrusy.core.context import Context, per_worker
from citrusy.core.retries import Retry
from citrusy.db.session import Session, Transaction
from citrusy.errors import InvalidIdentity, NotFound
from citrusy.features.access.callers import PlayerCaller
from citrusy.features.access.commit import commit
from citrusy.features.identities import links, passkey_challenges, passkeys, statements, views
from citrusy.features.identities.credentials import ProviderUser
from citrusy.features.identities.passkeys import SentPasskey
from citrusy.features.identities.sites import passkey_site
from citrusy.features.identities.statements import Credential, IdentityRow

if TYPE_CHECKING:
    from citrusy.features.identities.id_tokens import IdTokens

_TRIES_IN_A_KILOBYTE = 5


class LinkedIdentity(NamedTuple):
    identity: views.Identity
    is_new: bool


@per_worker
def _id_tokens(context: Context) -> "IdTokens | None":
    if not context.settings.identity_providers:
        return None
    from citrusy.features.identities.id_tokens import IdTokens

    return IdTokens(context.settings.identity_providers, context.clock)


@contextmanager
def ready(context: Context) -> Iterator[None]:
    """Loads the libraries that the settings call for, so that no request has to wait for them."""
    if context.settings.public_url:
        import_module("citrusy.features.identities.passkey_ceremonies")
    id_tokens = _id_tokens(context)
    try:
        yield
    finally:
        if id_tokens:
            id_tokens.close()


def ways_in(context: Context, origin: str) -> views.WaysIn:
    site = passkey_site(context.settings.public_url, origin)
    id_tokens = _id_tokens(context)
    return views.WaysIn(
        guests=context.settings.sign_up != "closed",
        passkey_site=site.host if site else None,
        providers=id_tokens.issuers if id_tokens else [],
    )


async def check_id_token(context: Context, id_token: str, nonce: str | None) -> ProviderUser:
    if (id_tokens := _id_tokens(context)) is None:
        raise InvalidIdentity(
            "This server accepts no issuer's ID tokens: CITRUSY_IDENTITY_PROVIDERS is not set."
        )
    user = await id_tokens.check(id_token, nonce)
    await links.bind_to_tenant(context.db, user)
    return user


async def link_id_token(
    context: Context,
    caller: PlayerCaller,
    id_token: str,
    nonce: str | None,
    retry: Retry[LinkedIdentity] | None = None,
) -> LinkedIdentity:
    credential = (await check_id_token(context, id_token, nonce)).credential
    return await commit(context, caller, lambda tx: _link(context, tx, caller, credential), retry)


async def link_passkey(
    context: Context,
    caller: PlayerCaller,
    passkey: SentPasskey,
    retry: Retry[LinkedIdentity] | None = None,
) -> LinkedIdentity:
    """A passkey that the player has already may be sent again, with its used challenge."""
    credential, challenge = passkeys.read_new(context, passkey)

    async def apply(tx: Transaction) -> LinkedIdentity:
        known = await statements.by_hash(tx, credential.hash)
        if known is None or known.player_id != caller.player.id:
            await passkey_challenges.use_up(tx, challenge, caller.player.id, context.clock())
        return await _link(context, tx, caller, credential)

    return await commit(context, caller, apply, retry)


async def own(context: Context, caller: PlayerCaller) -> views.IdentityList:
    return views.IdentityList(await identities_of(context.db, caller.player.id))


async def unlink(context: Context, caller: PlayerCaller, identity_id: str) -> None:
    async def apply(tx: Transaction) -> None:
        for identity in await statements.of_player(tx, caller.player.id):
            if identity.id == identity_id:
                closed = context.settings.sign_up == "closed"
                return await links.unlink(tx, identity, sign_up_closed=closed)
        raise NotFound("You have no such identity. It may have been unlinked already.")

    await commit(context, caller, apply)


async def _link(
    context: Context, tx: Transaction, caller: PlayerCaller, credential: Credential
) -> LinkedIdentity:
    linked = await links.link(tx, caller.player.id, credential, context.clock())
    kilobytes = 1 + linked.tries // _TRIES_IN_A_KILOBYTE
    await context.limits.count_storage(tx, caller.address, caller.player.id, kilobytes)
    return LinkedIdentity(_view(linked.identity), linked.is_new)


async def identities_of(session: Session, player_id: str) -> list[views.Identity]:
    return [_view(row) for row in await statements.of_player(session, player_id)]


def _view(row: IdentityRow) -> views.Identity:
    created_at = to_datetime(row.created_at)
    used_at = None if row.last_used_at is None else to_datetime(row.last_used_at)
    return views.Identity(row.id, row.kind, row.issuer, row.external_id, created_at, used_at)
