"""What the operator can do to a player. Running servers see it at their next request."""

from contextlib import suppress

from citrusy.clock import Instant
from citrusy.errors import InvalidRequest, NotFound
from citrusy.service import keys
from citrusy.service.accounts import set_name, set_new_recovery_code
from citrusy.service.names import player_name
from citrusy.service.results import credits_for
from citrusy.store import games, players, scoring
from citrusy.store.players import Player
from citrusy.store.session import Database, Transaction


async def ban(db: Database, who: str, now: Instant) -> Player:
    """Gives the player as they were before. Their games stay, so an unban loses nothing."""
    async with db.write() as tx:
        player = await _lock(tx, who)
        if player.banned_at is None:
            await tx.run(players.SET_BAN, id=player.id, banned_at=now)
            await scoring.remove_player(tx, player.id)
    return player


async def unban(db: Database, who: str) -> Player:
    """Gives the player as they were before."""
    async with db.write() as tx:
        player = await _lock(tx, who)
        if player.banned_at is not None:
            await tx.run(players.SET_BAN, id=player.id, banned_at=None)
            await scoring.add(tx, credits_for(await tx.all(games.RESULTS_OF, player_id=player.id)))
    return player


async def rename(db: Database, who: str, name: str) -> Player:
    async with db.write() as tx:
        return await set_name(tx, await _lock(tx, who), name)


async def replace_recovery_code(
    db: Database, who: str, *, revoke_tokens: bool
) -> tuple[Player, str]:
    async with db.write() as tx:
        player = await _lock(tx, who)
        if revoke_tokens:
            await tx.run(players.DELETE_OTHER_TOKENS, player_id=player.id, kept=b"")
        return player, await set_new_recovery_code(tx, player)


async def _lock(tx: Transaction, who: str) -> Player:
    """By id, or else by name."""
    player = await tx.first(players.LOCK, id=who) if keys.is_id(who) else None
    with suppress(InvalidRequest):
        player = player or await tx.first(players.LOCK_BY_NAME, **player_name(who)._asdict())
    if player is None:
        raise NotFound(f"No player has the id or name {who!r}.")
    return player
