"""Finding a player by id, and giving one a name that nobody else has and no banned player had."""

from collections.abc import Awaitable

from citrusy.core import keys
from citrusy.db.session import Duplicate, Session, Transaction
from citrusy.errors import InvalidRequest, NameTaken, NotFound
from citrusy.features.players import statements
from citrusy.features.players.name_keys import keys_of
from citrusy.features.players.name_words import search_keys
from citrusy.features.players.statements import MAX_FORMER_NAMES, Player, PlayerName

_TAKEN = "This name is taken, or looks too much like one that is. Choose another."


def no_such_player() -> NotFound:
    return NotFound("There is no such player. Check the id.")


async def get(session: Session, player_id: str) -> Player:
    if not (keys.is_id(player_id) and (player := await statements.by_id(session, player_id))):
        raise no_such_player()
    return player


async def get_public(session: Session, player_id: str) -> Player:
    """To other players, a banned one does not exist."""
    if (player := await get(session, player_id)).banned_at is not None:
        raise no_such_player()
    return player


async def lock(tx: Transaction, player_id: str) -> Player:
    if not (keys.is_id(player_id) and (player := await statements.lock(tx, player_id))):
        raise no_such_player()
    return player


async def hold_other(tx: Transaction, caller: Player, player_id: str) -> Player:
    """Until the transaction ends, they cannot be erased."""
    if player_id == caller.id:
        raise InvalidRequest("id", "That is you. Name another player.")
    if not (keys.is_id(player_id) and (other := await statements.hold(tx, player_id))):
        raise no_such_player()
    return other


async def take_name(
    tx: Transaction, player_id: str, name: PlayerName, write: Awaitable[None]
) -> None:
    """The bars are read after the write, which waits for any erasure that frees the name."""
    try:
        await write
    except Duplicate:
        raise NameTaken(_TAKEN) from None
    for hash_ in _hashes(name):
        if await statements.is_barred(tx, hash_):
            raise NameTaken(_TAKEN)
    await statements.set_search_keys(tx, player_id, search_keys(name.name))


async def rename(tx: Transaction, player: Player, name: PlayerName) -> Player:
    await take_name(tx, player.id, name, statements.rename(tx, player.id, name))
    former = await statements.former_names_of(tx, player.id)
    if player.name not in (name.name, *former) and len(former) < MAX_FORMER_NAMES:
        await statements.add_former_name(tx, player.id, player.name)
    return player._replace(name=name.name)


async def bar_name(tx: Transaction, name: str) -> None:
    for hash_ in _hashes(keys_of(name)):
        await statements.bar(tx, hash_)


def _hashes(name: PlayerName) -> tuple[bytes, bytes]:
    return keys.digest(f"spelling:{name.spelling_key}"), keys.digest(f"look:{name.look_key}")
