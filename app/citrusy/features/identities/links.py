"""Which player has which identity. Whoever changes that holds the player's row."""

from contextlib import suppress
from typing import NamedTuple

from citrusy.clock import Instant
from citrusy.core import keys
from citrusy.db.session import Database, Duplicate, Transaction
from citrusy.errors import Banned, IdentityTaken, LimitReached
from citrusy.features.identities import statements, tries
from citrusy.features.identities.credentials import ProviderUser
from citrusy.features.identities.statements import Credential, IdentityRow
from citrusy.features.players import statements as player_rows
from citrusy.features.players.statements import Player

MAX_IDENTITIES = 10


class Owner(NamedTuple):
    player: Player
    identity: IdentityRow


class Linked(NamedTuple):
    identity: IdentityRow
    is_new: bool
    tries: int = 0
    """How many were stored for it."""


async def lock_owner(tx: Transaction, hash_: bytes) -> Owner | None:
    """The identity is read again under the lock: it may have been unlinked during the wait."""
    if (found := await statements.by_hash(tx, hash_)) is None:
        return None
    player = await player_rows.lock(tx, found.player_id)
    identity = await statements.by_hash(tx, hash_)
    if player is None or identity is None or identity.player_id != player.id:
        return None
    return Owner(player, identity)


async def bind_to_tenant(db: Database, user: ProviderUser) -> None:
    """What was stored without a tenant goes to the first that presents it: the link, the tries and
    the ban. A user who has these under both hashes keeps the newer."""
    if await statements.is_stored(db, user.unbound_hash):
        with suppress(Duplicate):
            async with db.write() as tx:
                await lock_owner(tx, user.unbound_hash)
                await statements.replace_hash(tx, user.unbound_hash, user.credential.hash)


async def link(tx: Transaction, player_id: str, credential: Credential, now: Instant) -> Linked:
    linked = await statements.of_player(tx, player_id)
    for identity in linked:
        if identity.hash == credential.hash:
            return Linked(identity, is_new=False)
    if credential.kind == "external" and any(each.kind == "external" for each in linked):
        raise IdentityTaken("This player already has another external id.")
    made_player = await statements.delete_former(tx, player_id, credential.hash)
    try:
        identity = await _add(tx, player_id, credential, now, made_player=made_player)
    except Duplicate:
        raise IdentityTaken(
            "Another player has this identity. Sign in with it, or unlink it there first."
        ) from None
    refuse_if_full(linked)
    charged = await tries.charge_identity(tx, player_id, credential.hash, now)
    return Linked(identity, is_new=True, tries=charged)


async def link_first(tx: Transaction, player_id: str, credential: Credential, now: Instant) -> None:
    """For the identity that has just made this player. Raises `Duplicate` if it lost a race."""
    await _add(tx, player_id, credential, now, made_player=True)


async def unlink(tx: Transaction, identity: IdentityRow, *, sign_up_closed: bool) -> None:
    """With sign-up closed, a player goes on sharing the tries of the identity that made them.
    Otherwise one identity could make any number of players, by being unlinked from each."""
    await statements.delete(tx, identity.id)
    await tries.charge_player(tx, identity.player_id, identity.hash)
    if identity.made_player and sign_up_closed:
        await statements.add_former(tx, identity.player_id, identity.hash)


async def unlink_all_added(tx: Transaction, player_id: str) -> None:
    """For taking an account back. Any identity may be a thief's, but for the one that made it."""
    for identity in await statements.of_player(tx, player_id):
        if not identity.made_player:
            await unlink(tx, identity, sign_up_closed=False)


async def bar_identities(tx: Transaction, player_id: str) -> None:
    """As a banned player is erased."""
    for hash_ in sorted(await statements.hashes_of(tx, player_id)):
        await player_rows.bar(tx, hash_)


def refuse_if_full(linked: list[IdentityRow]) -> None:
    if len(linked) >= MAX_IDENTITIES:
        raise LimitReached(f"A player may have {MAX_IDENTITIES} identities. Unlink one first.")


async def _add(
    tx: Transaction, player_id: str, credential: Credential, now: Instant, *, made_player: bool
) -> IdentityRow:
    identity = IdentityRow(
        id=keys.new_id(),
        player_id=player_id,
        made_player=made_player,
        created_at=now,
        last_used_at=None,
        **credential._asdict(),
    )
    await statements.add(tx, identity)
    # Checked last and in this order, so that an erasure which commits meanwhile is not missed.
    was_banned = await statements.is_former_of_banned_player(tx, credential.hash)
    if was_banned or await player_rows.is_barred(tx, credential.hash):
        raise Banned("This identity belonged to a banned player, and cannot be used again.")
    return identity
