"""Players: their names, their bans, and what an erased banned player leaves barred."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session, Transaction
from citrusy.features.players.tables import barred_hashes, former_names, name_words, players
from citrusy.features.players.views import PlayerRef

MAX_FORMER_NAMES = 100


_Row = TypeVar("_Row")

_REF_FIELDS = [field.name for field in fields(PlayerRef)]


class Player(NamedTuple):
    id: str
    name: str
    created_at: Instant
    banned_at: Instant | None = None
    name_locked_at: Instant | None = None

    @property
    def ref(self) -> PlayerRef:
        return PlayerRef(*(getattr(self, name) for name in _REF_FIELDS))


class PlayerName(NamedTuple):
    """A name as typed, and two keys, of which neither may match another player's.

    One key cannot do both jobs: `I` is a capital `i` and looks like `l`, yet Kai is not Kal.
    """

    name: str
    spelling_key: str
    look_key: str


def ref_columns(player_id: sa.ColumnElement[Any]) -> list[sa.ColumnElement[Any]]:
    """The columns of a `PlayerRef`, for any query that has a player's id.

    They are subqueries, since a join would give the planner a choice of which table to walk.
    """
    other = players.alias()
    rest = (sa.select(other.c[name]).where(other.c.id == player_id) for name in _REF_FIELDS[1:])
    return [player_id, *(query.scalar_subquery() for query in rest)]


def with_ref(row: Callable[..., _Row]) -> Callable[..., _Row]:
    """For a query that begins with `ref_columns`, and a row whose first field is that player."""
    width = len(_REF_FIELDS)
    return lambda *values: row(PlayerRef(*values[:width]), *values[width:])


_players = sa.select(*columns(players, Player._fields))
# Not the strongest lock: others may still refer to the player, as a report or a block does.
_locked = _players.with_for_update(key_share=True)
_this_player = players.c.id == sa.bindparam("id")

_BY_ID = Query(_players.where(_this_player), Player)


async def by_id(session: Session, player_id: str) -> Player | None:
    return await session.first(_BY_ID, id=player_id)


_LOCK = Query(_locked.where(_this_player), Player)


async def lock(tx: Transaction, player_id: str) -> Player | None:
    return await tx.first(_LOCK, id=player_id)


_HOLD = Query(_players.where(_this_player).with_for_update(read=True, key_share=True), Player)


async def hold(tx: Transaction, player_id: str) -> Player | None:
    """Until the transaction ends, the player cannot be erased."""
    return await tx.first(_HOLD, id=player_id)


_BY_SPELLING = Query(_players.where(players.c.spelling_key == sa.bindparam("spelling_key")), Player)
_BY_EXACT_NAME = Query(_players.where(players.c.name == sa.bindparam("name")), Player)


async def by_name(session: Session, name: PlayerName) -> Player | None:
    """Names stored under older rules can be twins by today's, so an exact match wins."""
    player = await session.first(_BY_SPELLING, spelling_key=name.spelling_key)
    if player and player.name == name.name:
        return player
    return await session.first(_BY_EXACT_NAME, name=name.name) or player


_ADD = Command(
    sa.insert(players).values(parameters("id", *PlayerName._fields, "recovery_hash", "created_at"))
)


async def add(
    session: Session, player_id: str, name: PlayerName, recovery_hash: bytes, created_at: Instant
) -> None:
    """Raises `Duplicate` if the name is taken."""
    await session.run(
        _ADD, id=player_id, recovery_hash=recovery_hash, created_at=created_at, **name._asdict()
    )


_RENAME = Command(sa.update(players).where(_this_player).values(parameters(*PlayerName._fields)))


async def rename(session: Session, player_id: str, name: PlayerName) -> None:
    """Raises `Duplicate` if the name is taken."""
    await session.run(_RENAME, id=player_id, **name._asdict())


_FORGET_WORDS = Command(sa.delete(name_words).where(name_words.c.player_id == sa.bindparam("id")))
_ADD_WORD = Command(sa.insert(name_words).values(parameters("player_id", "search_key")))


async def set_search_keys(tx: Transaction, player_id: str, search_keys: Iterable[str]) -> None:
    await tx.run(_FORGET_WORDS, id=player_id)
    await tx.run_many(_ADD_WORD, [{"player_id": player_id, "search_key": k} for k in search_keys])


_FORMER_NAMES = Query(
    sa.select(former_names.c.name)
    .where(former_names.c.player_id == sa.bindparam("player_id"))
    .order_by(former_names.c.name),
    str,
)


async def former_names_of(session: Session, player_id: str) -> list[str]:
    return await session.all(_FORMER_NAMES, player_id=player_id)


_ADD_FORMER_NAME = Command(sa.insert(former_names).values(parameters("player_id", "name")))


async def add_former_name(session: Session, player_id: str, name: str) -> None:
    await session.run(_ADD_FORMER_NAME, player_id=player_id, name=name)


_SET_BAN = Command(sa.update(players).where(_this_player).values(parameters("banned_at")))


async def set_ban(session: Session, player_id: str, banned_at: Instant | None) -> None:
    await session.run(_SET_BAN, id=player_id, banned_at=banned_at)


_SET_NAME_LOCK = Command(
    sa.update(players).where(_this_player).values(parameters("name_locked_at"))
)


async def set_name_lock(session: Session, player_id: str, locked_at: Instant | None) -> None:
    await session.run(_SET_NAME_LOCK, id=player_id, name_locked_at=locked_at)


_DELETE = Command(sa.delete(players).where(_this_player))


async def delete(session: Session, player_id: str) -> None:
    """Takes all that refers to them along, but for their games. Entries and seats must go first."""
    await session.run(_DELETE, id=player_id)


_TURN_TO_ERASE = Query(sa.select(sa.func.pg_advisory_xact_lock(int.from_bytes(b"erasure"))), str)


async def take_turn_to_erase(tx: Transaction) -> None:
    """Two players share rows, such as a report, which their cascades would lock in any order."""
    if tx.backend == "postgresql":  # SQLite has one writer anyway
        await tx.first(_TURN_TO_ERASE)


_BAR = Command(
    lambda insert: insert(barred_hashes).values(parameters("hash")).on_conflict_do_nothing()
)


async def bar(session: Session, hash_: bytes) -> None:
    await session.run(_BAR, hash=hash_)


_IS_BARRED = Query(sa.select(sa.exists().where(barred_hashes.c.hash == sa.bindparam("hash"))), bool)


async def is_barred(session: Session, hash_: bytes) -> bool:
    return await session.one(_IS_BARRED, hash=hash_)
