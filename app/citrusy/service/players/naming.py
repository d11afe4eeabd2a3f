"""Giving a player a name that nobody else has, and that no banned player had."""

from collections.abc import Awaitable

from citrusy.errors import NameTaken
from citrusy.service import keys
from citrusy.service.players.names import keys_of
from citrusy.store import players
from citrusy.store.driver.session import Duplicate, Transaction
from citrusy.store.players import MAX_FORMER_NAMES, Player, PlayerName

_TAKEN = "This name is taken, or looks too much like one that is. Choose another."


async def take_name(tx: Transaction, name: PlayerName, write: Awaitable[None]) -> None:
    """The bars are read after the write, which waits for any erasure that frees the name."""
    try:
        await write
    except Duplicate:
        raise NameTaken(_TAKEN) from None
    for hash_ in _hashes(name):
        if await players.is_barred(tx, hash_):
            raise NameTaken(_TAKEN)


async def rename(tx: Transaction, player: Player, name: PlayerName) -> Player:
    await take_name(tx, name, players.rename(tx, player.id, name))
    former = await players.former_names_of(tx, player.id)
    if player.name not in (name.name, *former) and len(former) < MAX_FORMER_NAMES:
        await players.add_former_name(tx, player.id, player.name)
    return player._replace(name=name.name)


async def bar_name(tx: Transaction, name: str) -> None:
    for hash_ in _hashes(keys_of(name)):
        await players.bar(tx, hash_)


def _hashes(name: PlayerName) -> tuple[bytes, bytes]:
    return keys.digest(f"spelling:{name.spelling_key}"), keys.digest(f"look:{name.look_key}")
