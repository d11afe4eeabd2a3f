"""A player's own account: signing up and out, renaming, replacing its code, and erasing it."""

from contextlib import suppress

from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.core.retries import Retry
from citrusy.db.session import Transaction
from citrusy.errors import NameLocked, NameTaken, SignUpClosed
from citrusy.features.access import statements as token_rows
from citrusy.features.access.callers import Caller, PlayerCaller
from citrusy.features.access.commit import commit
from citrusy.features.accounts import erasure, profiles, views
from citrusy.features.accounts.admission import add_player
from citrusy.features.identities.links import unlink_all_added
from citrusy.features.players import players
from citrusy.features.players.names import player_name
from citrusy.features.players.statements import Player, PlayerName
from citrusy.features.words.words import forbidden, make_up_name, require_allowed
from citrusy.settings.rates import SIGN_UPS


async def sign_up(
    context: Context,
    caller: Caller,
    typed_name: str | None,
    language: str | None = None,
    retry: Retry[views.NewPlayer] | None = None,
) -> views.NewPlayer:
    if context.settings.sign_up == "closed":
        raise SignUpClosed("This server takes no new guests. Sign in through its app or site.")
    unwanted = await forbidden(context)
    if typed_name is not None:
        require_allowed(unwanted, (name := player_name(typed_name)).name)
        return await _add_player(context, caller, name, retry)
    while True:
        with suppress(NameTaken):
            return await _add_player(context, caller, make_up_name(unwanted, language), retry)


async def check_recovery_code(context: Context, player: Player, typed_code: str) -> views.CodeCheck:
    """It tells only of the caller's own code, so it is no way to guess at others'."""
    code = keys.read_recovery_code(typed_code)
    owner = await token_rows.by_recovery_hash(context.db, keys.digest(code))
    valid = owner is not None and owner.id == player.id
    return views.CodeCheck(valid, code if valid else None)


async def sign_out(context: Context, caller: PlayerCaller) -> None:
    await token_rows.delete_token(context.db, caller.token_hash)


async def update(context: Context, caller: PlayerCaller, typed_name: str | None) -> views.Profile:
    if typed_name is None:
        return await profiles.of(context, caller.player)
    name, unwanted = player_name(typed_name), await forbidden(context)

    async def apply(tx: Transaction) -> Player:
        if caller.player.name_locked_at is not None:
            raise NameLocked("Staff have locked your name, so you cannot change it.")
        if name.name != caller.player.name:
            require_allowed(unwanted, name.name)
        return await players.rename(tx, caller.player, name)

    return await profiles.of(context, await commit(context, caller, apply))


async def replace_recovery_code(
    context: Context,
    caller: PlayerCaller,
    retry: Retry[views.NewRecoveryCode] | None = None,
    *,
    revoke_other_tokens: bool,
) -> views.NewRecoveryCode:
    async def apply(tx: Transaction) -> views.NewRecoveryCode:
        if revoke_other_tokens:
            await take_back(tx, caller.player, kept_token=caller.token_hash)
        return views.NewRecoveryCode(await set_new_recovery_code(tx, caller.player))

    return await commit(context, caller, apply, retry, even_past_the_limit=True)


async def erase(context: Context, caller: PlayerCaller) -> None:
    await commit(context, caller, lambda tx: erasure.erase(tx, caller.player), even_if_banned=True)
    await context.db.scrub()


async def _add_player(
    context: Context, caller: Caller, name: PlayerName, retry: Retry[views.NewPlayer] | None
) -> views.NewPlayer:
    async def apply(tx: Transaction) -> views.NewPlayer:
        await context.limits.count_in_database(tx, SIGN_UPS, caller.address)
        player, token, code = await add_player(tx, name, context.clock())
        return views.NewPlayer(player.id, player.name, token, code)

    return await commit(context, caller.as_anyone(), apply, retry)


async def take_back(tx: Transaction, player: Player, kept_token: bytes = b"") -> None:
    """Shut out whoever else has got in: by a token, or by an identity that they have linked."""
    await token_rows.delete_other_tokens(tx, player.id, kept=kept_token)
    await unlink_all_added(tx, player.id)


async def set_new_recovery_code(tx: Transaction, player: Player) -> str:
    code = keys.new_recovery_code()
    await token_rows.set_recovery_hash(tx, player.id, keys.digest(code))
    return code
