"""Signing in, by a recovery code or an identity. A provider's or a studio's user becomes a player
the first time."""

from collections.abc import Awaitable, Callable

from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.core.retries import Retry
from citrusy.db.session import Duplicate, Transaction
from citrusy.errors import IdentityTaken, InvalidCode, InvalidRequest, NameTaken, SignUpClosed
from citrusy.features.access import statements as token_rows
from citrusy.features.access.callers import Caller, refuse_if_banned
from citrusy.features.access.commit import commit
from citrusy.features.accounts.admission import add_device, add_player
from citrusy.features.accounts.views import NewToken
from citrusy.features.identities import credentials, identities, links, passkeys
from citrusy.features.identities import statements as identity_rows
from citrusy.features.identities.passkeys import SentPasskey
from citrusy.features.identities.statements import Credential
from citrusy.features.players.names import player_name
from citrusy.features.players.statements import PlayerName
from citrusy.features.staff.callers import StaffCaller
from citrusy.features.words.words import forbidden, make_up_name, require_allowed
from citrusy.settings.rates import SIGN_UPS, WRONG_CODES

_WRONG_CODE = "No player has this recovery code. It may have been replaced."


async def with_recovery_code(
    context: Context, caller: Caller, typed_code: str, retry: Retry[NewToken] | None = None
) -> NewToken:
    """The limit never holds up a right code, which is too long to guess."""
    caller = caller.as_anyone()
    code_hash = keys.digest(keys.read_recovery_code(typed_code))

    async def apply(tx: Transaction) -> NewToken:
        player = await token_rows.lock_by_recovery_hash(tx, code_hash)
        if player is None:
            raise InvalidCode(_WRONG_CODE)
        return await add_device(tx, player, context.clock())

    if await token_rows.by_recovery_hash(context.db, code_hash) is None:
        await context.limits.count_in_database(context.db, WRONG_CODES, caller.address)
        raise InvalidCode(_WRONG_CODE)
    return await commit(context, caller, apply, retry, even_past_the_limit=True)


async def with_passkey(
    context: Context, caller: Caller, passkey: SentPasskey, retry: Retry[NewToken] | None = None
) -> NewToken:
    assertion = passkeys.read_assertion(context, passkey)

    async def apply(tx: Transaction) -> NewToken:
        player = await passkeys.lock_signer(context, tx, assertion)
        await context.limits.count_storage(tx, caller.address, player.id, 1)  # its challenge
        return await add_device(tx, player, context.clock())

    return await commit(context, caller.as_anyone(), apply, retry)


async def with_id_token(
    context: Context,
    caller: Caller,
    id_token: str,
    nonce: str | None,
    retry: Retry[NewToken] | None = None,
) -> NewToken:
    user = await identities.check_id_token(context, id_token, nonce)
    credential, unwanted = user.credential, await forbidden(context)

    async def first_time(tx: Transaction) -> NewToken:
        if user.is_anonymous and context.settings.sign_up == "closed":
            raise SignUpClosed(
                "This server takes no new guests, and the ID token's user is anonymous. "
                "Sign in with an account."
            )
        await context.limits.count_in_database(tx, SIGN_UPS, caller.address)
        return await _add_player(context, tx, credential, make_up_name(unwanted))

    return await _sign_in(
        context, caller.as_anyone(), credential, first_time, retry, name_is_ours=True
    )


async def with_external_id(
    context: Context,
    staff: StaffCaller,
    external_id: str,
    typed_name: str | None,
    player_token: str | None,
    retry: Retry[NewToken] | None = None,
) -> NewToken:
    credential, unwanted = credentials.of_studio(external_id), await forbidden(context)

    async def first_time(tx: Transaction) -> NewToken:
        if player_token is not None:
            return await _link_guest(context, tx, credential, player_token)
        if typed_name is None:
            return await _add_player(context, tx, credential, make_up_name(unwanted))
        require_allowed(unwanted, (name := player_name(typed_name)).name)
        return await _add_player(context, tx, credential, name)

    return await _sign_in(
        context, staff, credential, first_time, retry, name_is_ours=typed_name is None
    )


async def _sign_in(
    context: Context,
    caller: Caller,
    credential: Credential,
    first_time: Callable[[Transaction], Awaitable[NewToken]],
    retry: Retry[NewToken] | None,
    *,
    name_is_ours: bool,
) -> NewToken:
    """If first sign-ins race, each loser begins again and finds the winner's player."""

    async def apply(tx: Transaction) -> NewToken:
        if (owner := await links.lock_owner(tx, credential.hash)) is None:
            return await first_time(tx)
        await identity_rows.note_use(tx, owner.identity.id, context.clock())
        return await add_device(tx, owner.player, context.clock())

    while True:
        try:
            return await commit(context, caller, apply, retry, even_past_the_limit=True)
        except Duplicate:
            continue
        except (NameTaken, IdentityTaken) as refusal:
            another_name_will_do = name_is_ours and isinstance(refusal, NameTaken)
            if not (
                another_name_will_do or await identity_rows.by_hash(context.db, credential.hash)
            ):
                raise


async def _add_player(
    context: Context, tx: Transaction, credential: Credential, name: PlayerName
) -> NewToken:
    player, token, _ = await add_player(tx, name, now := context.clock())
    await links.link_first(tx, player.id, credential, now)
    return NewToken(token, player.ref, created=True)


async def _link_guest(
    context: Context, tx: Transaction, credential: Credential, token: str
) -> NewToken:
    if (guest := await token_rows.lock_by_token(tx, keys.digest(token.strip()))) is None:
        message = "No player has this token. Leave it out to make a new player."
        raise InvalidRequest("player_token", message)
    refuse_if_banned(guest)
    await links.link(tx, guest.id, credential, now := context.clock())
    return await add_device(tx, guest, now)
