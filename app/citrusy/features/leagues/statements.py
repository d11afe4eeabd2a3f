"""Leagues and their members."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session, Transaction
from citrusy.features.leagues.tables import former_members, leagues, members
from citrusy.features.players.statements import ref_columns, with_ref
from citrusy.features.players.tables import players
from citrusy.features.players.views import PlayerRef


class League(NamedTuple):
    id: str
    name: str
    invite_code: str
    created_at: Instant


class Member(NamedTuple):
    player: PlayerRef
    banned_at: Instant | None
    seat: int


class Membership(NamedTuple):
    id: str
    name: str
    joined_at: Instant


_leagues = sa.select(*columns(leagues, League._fields))
_this_league = leagues.c.id == sa.bindparam("id")
_of_this_league = members.c.league_id == sa.bindparam("id")
_of_this_player = members.c.player_id == sa.bindparam("player_id")

_BY_ID = Query(_leagues.where(_this_league), League)


async def by_id(session: Session, league_id: str) -> League | None:
    return await session.first(_BY_ID, id=league_id)


_LOCK = Query(_leagues.where(_this_league).with_for_update(), League)


async def lock(tx: Transaction, league_id: str) -> League | None:
    return await tx.first(_LOCK, id=league_id)


_with_code = _leagues.where(leagues.c.invite_code == sa.bindparam("invite_code"))

_BY_CODE = Query(_with_code, League)


async def by_code(session: Session, invite_code: str) -> League | None:
    return await session.first(_BY_CODE, invite_code=invite_code)


_LOCK_BY_CODE = Query(_with_code.with_for_update(), League)


async def lock_by_code(tx: Transaction, invite_code: str) -> League | None:
    return await tx.first(_LOCK_BY_CODE, invite_code=invite_code)


_OF_PLAYER = Query(_leagues.join(members).where(_of_this_player).order_by(leagues.c.id), League)


async def of_player(session: Session, player_id: str) -> list[League]:
    """By id, which is the order in which leagues are locked."""
    return await session.all(_OF_PLAYER, player_id=player_id)


_MEMBERSHIPS_OF = Query(
    sa.select(leagues.c.id, leagues.c.name, members.c.joined_at)
    .join(members)
    .where(_of_this_player),
    Membership,
)


async def memberships_of(session: Session, player_id: str) -> list[Membership]:
    return await session.all(_MEMBERSHIPS_OF, player_id=player_id)


_COUNT_OF_PLAYER = Query(sa.select(sa.func.count()).where(_of_this_player), int)


async def count_of_player(session: Session, player_id: str) -> int:
    return await session.one(_COUNT_OF_PLAYER, player_id=player_id)


_IS_MEMBER = Query(sa.select(members.c.seat).where(_of_this_league, _of_this_player), int)


async def is_member(session: Session, league_id: str, player_id: str) -> bool:
    return await session.first(_IS_MEMBER, id=league_id, player_id=player_id) is not None


_MEMBERS = Query(
    sa.select(*ref_columns(members.c.player_id), players.c.banned_at, members.c.seat)
    .join_from(members, players)
    .where(_of_this_league)
    .order_by(members.c.seat),
    with_ref(Member),
)


async def members_of(session: Session, league_id: str) -> list[Member]:
    return await session.all(_MEMBERS, id=league_id)


_ADD = Command(sa.insert(leagues).values(parameters(*League._fields)))


async def add(session: Session, league: League) -> None:
    await session.run(_ADD, **league._asdict())


_UPDATE = Command(sa.update(leagues).where(_this_league).values(parameters("name", "invite_code")))


async def update(session: Session, league: League) -> None:
    """Save its name and its invite code."""
    await session.run(_UPDATE, **league._asdict())


_DELETE = Command(sa.delete(leagues).where(_this_league))


async def delete(session: Session, league_id: str) -> None:
    await session.run(_DELETE, id=league_id)


_DELETE_IF_EMPTY = Command(
    sa.delete(leagues).where(_this_league, ~sa.exists().where(_of_this_league))
)


async def delete_if_empty(session: Session, league_id: str) -> None:
    await session.run(_DELETE_IF_EMPTY, id=league_id)


_ADD_MEMBER = Command(
    sa.insert(members).values(parameters("league_id", "player_id", "seat", "joined_at"))
)


async def add_member(
    session: Session, league_id: str, player_id: str, seat: int, joined_at: Instant
) -> None:
    await session.run(
        _ADD_MEMBER, league_id=league_id, player_id=player_id, seat=seat, joined_at=joined_at
    )


_DELETE_MEMBER = Command(sa.delete(members).where(_of_this_league, _of_this_player))


async def delete_member(session: Session, league_id: str, player_id: str) -> None:
    await session.run(_DELETE_MEMBER, id=league_id, player_id=player_id)


class Stay(NamedTuple):
    league_id: str
    joined_at: Instant
    left_at: Instant


_REMEMBER_STAY = Command(
    lambda insert: (
        insert(former_members)
        .from_select(
            former_members.c.keys(),
            sa.select(
                *columns(members, ("league_id", "player_id", "joined_at")),
                sa.bindparam("now", type_=sa.BigInteger),
            ).where(
                _of_this_league, _of_this_player, members.c.joined_at < sa.bindparam("if_before")
            ),
        )
        .on_conflict_do_nothing()
    )
)


async def remember_stay(
    tx: Transaction, league_id: str, player_id: str, now: Instant, if_before: Instant
) -> None:
    """Of a member who is about to go, if they joined before that time."""
    await tx.run(_REMEMBER_STAY, id=league_id, player_id=player_id, now=now, if_before=if_before)


_STAYS_OF = Query(
    sa.select(*columns(former_members, Stay._fields))
    .where(former_members.c.player_id == sa.bindparam("player_id"))
    .order_by(former_members.c.joined_at),
    Stay,
)


async def stays_of(session: Session, player_id: str) -> list[Stay]:
    return await session.all(_STAYS_OF, player_id=player_id)


_fellows = members.alias()
_FELLOWS_BEFORE = Query(
    sa.select(_fellows.c.player_id)
    .join_from(members, _fellows, _fellows.c.league_id == members.c.league_id)
    .where(
        _of_this_player,
        members.c.joined_at < sa.bindparam("time"),
        _fellows.c.joined_at < sa.bindparam("time"),
    ),
    str,
)


async def fellows_before(session: Session, player_id: str, time: Instant) -> list[str]:
    """Those who have shared a league with the player since before that time. Some may repeat."""
    return await session.all(_FELLOWS_BEFORE, player_id=player_id, time=time)
