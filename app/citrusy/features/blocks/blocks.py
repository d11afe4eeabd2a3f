"""Blocking. Clients hide a blocked player's name, and the blocker's leagues keep them out."""

from dataclasses import dataclass

from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.db.session import Transaction
from citrusy.errors import LimitReached
from citrusy.features.access.callers import PlayerCaller
from citrusy.features.access.commit import commit
from citrusy.features.blocks import statements
from citrusy.features.players import players
from citrusy.features.players.statements import Player
from citrusy.features.players.views import PlayerRef

MAX_BLOCKS = 500


@dataclass(slots=True)
class BlockList:
    blocks: list[PlayerRef]
    """The players whom the caller has blocked, newest first."""


async def of_player(context: Context, player: Player) -> BlockList:
    found = await statements.of_player(context.db, player.id)
    return BlockList([block.player for block in found])


async def add(context: Context, caller: PlayerCaller, player_id: str) -> None:
    async def apply(tx: Transaction) -> None:
        await players.hold_other(tx, caller.player, player_id)
        blocked = [block.player.id for block in await statements.of_player(tx, caller.player.id)]
        if player_id in blocked:
            return
        if len(blocked) >= MAX_BLOCKS:
            raise LimitReached(f"You have blocked {MAX_BLOCKS} players. Undo a block first.")
        await statements.add(tx, caller.player.id, player_id, context.clock())

    await commit(context, caller, apply)


async def remove(context: Context, caller: PlayerCaller, player_id: str) -> None:
    if keys.is_id(player_id):
        await commit(context, caller, lambda tx: statements.delete(tx, caller.player.id, player_id))
