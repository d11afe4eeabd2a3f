"""Leagues and their members."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, exists, func, insert, select, update

from citrusy.clock import Instant
from citrusy.store.query import Command, Query, columns, parameters
from citrusy.store.tables import leagues, members, players


class League(NamedTuple):
    id: str
    name: str
    invite_code: str
    created_at: Instant


class Member(NamedTuple):
    id: str
    name: str
    banned_at: Instant | None
    seat: int


class Seat(NamedTuple):
    id: str
    name: str
    joined_at: Instant


_leagues = select(*columns(leagues, League._fields))
_this_league = leagues.c.id == bindparam("id")
_seats_here = members.c.league_id == bindparam("id")
_their_seats = members.c.player_id == bindparam("player_id")

BY_ID = Query(_leagues.where(_this_league), League)

LOCK = Query(_leagues.where(_this_league).with_for_update(), League)

LOCK_BY_CODE = Query(
    _leagues.where(leagues.c.invite_code == bindparam("invite_code")).with_for_update(), League
)

OF_PLAYER = Query(_leagues.join(members).where(_their_seats).order_by(leagues.c.id), League)

SEATS_OF_PLAYER = Query(
    select(leagues.c.id, leagues.c.name, members.c.joined_at).join(members).where(_their_seats),
    Seat,
)

COUNT_OF_PLAYER = Query(select(func.count()).where(_their_seats), int)

SEAT = Query(select(members.c.seat).where(_seats_here, _their_seats), int)

MEMBERS = Query(
    select(players.c.id, players.c.name, players.c.banned_at, members.c.seat)
    .join(members)
    .where(_seats_here)
    .order_by(members.c.seat),
    Member,
)

ADD = Command(insert(leagues).values(parameters(*League._fields)))

UPDATE = Command(update(leagues).where(_this_league).values(parameters("name", "invite_code")))

DELETE = Command(delete(leagues).where(_this_league))

DELETE_IF_EMPTY = Command(delete(leagues).where(_this_league, ~exists().where(_seats_here)))

ADD_MEMBER = Command(
    insert(members).values(parameters("league_id", "player_id", "seat", "joined_at"))
)

DELETE_MEMBER = Command(delete(members).where(_seats_here, _their_seats))
