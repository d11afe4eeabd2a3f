"""Erasing a player, whoever asks for it."""

from citrusy.db.session import Transaction
from citrusy.features.access import statements as token_rows
from citrusy.features.boards import scoring
from citrusy.features.challenges import statements as challenge_rows
from citrusy.features.identities.links import bar_identities
from citrusy.features.leagues.membership import leave_all
from citrusy.features.players import statements as player_rows
from citrusy.features.players.players import bar_name
from citrusy.features.players.statements import Player
from citrusy.features.staff.action_log import forget_names


async def erase(tx: Transaction, player: Player) -> None:
    """The caller holds the player's row, and scrubs the database once this has committed."""
    # A move holds its token and then its game, so the tokens must not wait for the cascade.
    await token_rows.delete_other_tokens(tx, player.id, kept=b"")
    if player.banned_at is not None:
        await bar_name(tx, player.name)
        await bar_identities(tx, player.id)
    await forget_names(tx, player)
    await leave_all(tx, player.id)
    await challenge_rows.disown(tx, player.id)
    await scoring.remove_player(tx, player.id)
    await player_rows.delete(tx, player.id)
