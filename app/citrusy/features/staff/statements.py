"""The members of staff, of whose keys only the hashes are stored, and the log of what they did."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session, Transaction
from citrusy.features.players.tables import players
from citrusy.features.staff.tables import actions, staff


class Member(NamedTuple):
    name: str
    role: str
    created_at: Instant


_members = sa.select(*columns(staff, Member._fields))
_with_key = _members.where(staff.c.key_hash == sa.bindparam("key_hash"))

_BY_KEY = Query(_with_key, Member)


async def member_by_key(session: Session, key_hash: bytes) -> Member | None:
    return await session.first(_BY_KEY, key_hash=key_hash)


_HOLD_KEY = Query(_with_key.with_for_update(read=True), Member)


async def hold_key(tx: Transaction, key_hash: bytes) -> Member | None:
    """Until the transaction ends, the member cannot be removed."""
    return await tx.first(_HOLD_KEY, key_hash=key_hash)


_ALL_MEMBERS = Query(_members.order_by(staff.c.name), Member)


async def all_members(session: Session) -> list[Member]:
    return await session.all(_ALL_MEMBERS)


_ADD_MEMBER = Command(sa.insert(staff).values(parameters(*Member._fields, "key_hash")))


async def add_member(session: Session, member: Member, key_hash: bytes) -> None:
    """Raises `Duplicate` if the name is taken."""
    await session.run(_ADD_MEMBER, key_hash=key_hash, **member._asdict())


_DELETE_MEMBER = Query(
    sa.delete(staff).where(staff.c.name == sa.bindparam("name")).returning(staff.c.name), str
)


async def delete_member(session: Session, name: str) -> bool:
    return await session.first(_DELETE_MEMBER, name=name) is not None


class Action(NamedTuple):
    id: str
    at: Instant
    staff: str
    action: str
    player_id: str | None
    league_id: str | None
    game_id: str | None
    detail: str | None
    reason: str | None
    league_name: str | None
    new_name: str | None
    contest_id: str | None


class NamedAction(NamedTuple):
    action: Action
    player_name: str | None


def _named(player_name: str | None, *row: Any) -> NamedAction:
    return NamedAction(Action(*row), player_name)


_ADD_ACTION = Command(sa.insert(actions).values(parameters(*Action._fields)))


async def add_action(session: Session, action: Action) -> None:
    await session.run(_ADD_ACTION, **action._asdict())


_columns = columns(actions, Action._fields)
_about_them = actions.c.player_id == sa.bindparam("player_id")
_name = sa.select(players.c.name).where(players.c.id == actions.c.player_id).scalar_subquery()
_before = (
    sa.select(_name, *_columns)
    .where(
        sa.tuple_(actions.c.at, actions.c.id)
        < sa.tuple_(sa.bindparam("time", type_=sa.BigInteger), sa.bindparam("id"))
    )
    .order_by(actions.c.at.desc(), actions.c.id.desc())
    .limit(sa.bindparam("limit"))
)
_BEFORE = Query(_before, _named)
_BEFORE_ABOUT = Query(_before.where(_about_them), _named)


async def actions_before(
    session: Session, player_id: str | None, time: Instant, last_id: str, limit: int
) -> list[NamedAction]:
    """Newest first: all of them, or those about one player."""
    query = _BEFORE if player_id is None else _BEFORE_ABOUT
    return await session.all(query, player_id=player_id, time=time, id=last_id, limit=limit)


_ABOUT = Query(sa.select(*_columns).where(_about_them).order_by(actions.c.at, actions.c.id), Action)


async def actions_about(session: Session, player_id: str) -> list[Action]:
    """Oldest first."""
    return await session.all(_ABOUT, player_id=player_id)


_REDACT = Command(
    sa.update(actions)
    .where(actions.c.id == sa.bindparam("id"))
    .values(detail=None, new_name=None, **parameters("reason"))
)


async def redact(session: Session, action_id: str, reason: str | None) -> None:
    await session.run(_REDACT, id=action_id, reason=reason)
