"""Erasing a player, whoever asks for it."""

import asyncio

from citrusy.clock import SECOND
from citrusy.core.chores import Chore
from citrusy.db.session import Database, Transaction
from citrusy.features.access import statements as token_rows
from citrusy.features.boards import scoring
from citrusy.features.challenges import statements as challenge_rows
from citrusy.features.games import deletion_statements as game_rows
from citrusy.features.identities.links import bar_identities
from citrusy.features.leagues.membership import leave_all
from citrusy.features.players import statements as player_rows
from citrusy.features.players.players import bar_name
from citrusy.features.players.statements import Player
from citrusy.features.staff.action_log import forget_names

_GAMES_AT_ONCE = 100
_PAUSE_SECONDS = 0.01  # in which another process gets SQLite's write lock


async def erase(tx: Transaction, player: Player) -> None:
    """The caller holds the player's row, and scrubs the database once this has committed.

    Games that are left over belong to nobody, so nobody can read them until `finish` deletes them.
    """
    # A move holds its token and then its game, so the tokens must not wait for the cascade.
    await token_rows.delete_other_tokens(tx, player.id, kept=b"")
    await player_rows.take_turn_to_erase(tx)
    if player.banned_at is not None:
        await bar_name(tx, player.name)
        await bar_identities(tx, player.id)
    await forget_names(tx, player)
    await leave_all(tx, player.id)
    await challenge_rows.disown(tx, player.id)
    if await _delete_some_games(tx, player.id):
        await game_rows.add_erased_player(tx, player.id)
    await scoring.remove_player(tx, player.id)
    await player_rows.delete(tx, player.id)


async def finish(db: Database) -> None:
    """Delete the games that erasures have left over."""
    while player_id := await game_rows.an_erased_player(db):
        async with db.write() as tx:
            await player_rows.take_turn_to_erase(tx)
            if not (more := await _delete_some_games(tx, player_id)):
                await game_rows.delete_erased_player(tx, player_id)
        await (asyncio.sleep(_PAUSE_SECONDS) if more else db.scrub())


async def _delete_some_games(tx: Transaction, player_id: str) -> bool:
    """True if there may be more."""
    return await game_rows.delete_some_of_player(tx, player_id, _GAMES_AT_ONCE) == _GAMES_AT_ONCE


CHORE = Chore(
    lambda context: finish(context.db), "Erased games could not be deleted.", every=5 * SECOND
)
