"""The two steps that all ways in share: adding a player, and signing a device in."""

from typing import NamedTuple

from citrusy.clock import Instant
from citrusy.core import keys
from citrusy.db.session import Transaction
from citrusy.features.access import statements as token_rows
from citrusy.features.accounts import views
from citrusy.features.players import players
from citrusy.features.players import statements as player_rows
from citrusy.features.players.statements import Player, PlayerName


class NewAccount(NamedTuple):
    player: Player
    token: str
    recovery_code: str


async def add_player(tx: Transaction, name: PlayerName, now: Instant) -> NewAccount:
    id_, code = keys.new_id(), keys.new_recovery_code()
    await players.take_name(tx, id_, name, player_rows.add(tx, id_, name, keys.digest(code), now))
    return NewAccount(Player(id_, name.name, now), await _add_token(tx, id_, now), code)


async def add_device(tx: Transaction, player: Player, now: Instant) -> views.NewToken:
    """A banned player gets a token too: they need it to export or erase their data."""
    await token_rows.make_room_for_token(tx, player.id)
    token = await _add_token(tx, player.id, now)
    return views.NewToken(token, player.ref, created=False)


async def _add_token(tx: Transaction, player_id: str, now: Instant) -> str:
    token = keys.new_token()
    await token_rows.add_token(tx, keys.digest(token), player_id, now)
    return token
