"""Who is asking, and whether they still may. No token and no ban is ever cached.

Writes lock rows in one order: player, leagues, contest, game, entries, counts.
"""

from citrusy.errors import Banned, Unauthorized
from citrusy.service.keys import digest
from citrusy.store import players
from citrusy.store.players import Player
from citrusy.store.session import Session, Transaction


async def authenticate(session: Session, token: str) -> Player:
    return _known(await session.first(players.BY_TOKEN_HASH, hash=digest(token)))


async def lock(tx: Transaction, player: Player) -> Player:
    """Hold the player's row, and read it again: they may have been erased since they asked."""
    return _known(await tx.first(players.LOCK, id=player.id))


async def lock_active(tx: Transaction, player: Player) -> None:
    refuse_if_banned(await lock(tx, player))


def refuse_if_banned(player: Player) -> None:
    if player.banned_at is not None:
        raise Banned("This player is banned. You can still export or erase your data.")


def signed_in(player: Player | None) -> Player:
    if player is None:
        raise Unauthorized(
            "This needs a token. Get one from POST /v1/players, "
            "and send it as 'Authorization: Bearer <token>'."
        )
    return player


def _known(player: Player | None) -> Player:
    if player is None:
        raise Unauthorized(
            "This token is not valid. Send it as 'Authorization: Bearer <token>', "
            "or get a new one with your recovery code from POST /v1/tokens."
        )
    return player
