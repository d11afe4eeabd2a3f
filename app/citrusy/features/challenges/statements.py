"""The challenges of one player."""

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns
from citrusy.db.session import Session
from citrusy.features.contests.statements import Contest
from citrusy.features.contests.tables import challengers, contests

_columns = columns(contests, Contest._fields)
_their_own = contests.c.created_by == sa.bindparam("player_id")

_MADE_BY = Query(sa.select(*_columns).where(_their_own).order_by(contests.c.opens_at), Contest)


async def made_by(session: Session, player_id: str) -> list[Contest]:
    return await session.all(_MADE_BY, player_id=player_id)


_DISOWN = Command(sa.update(contests).where(_their_own).values(created_by=None))


async def disown(session: Session, player_id: str) -> None:
    """The foreign key would do the same, but too late for the order of locks."""
    await session.run(_DISOWN, player_id=player_id)


_COUNT_OPEN = Query(
    sa.select(sa.func.count()).where(_their_own, contests.c.closes_at > sa.bindparam("now")), int
)


async def count_open(session: Session, player_id: str, now: Instant) -> int:
    return await session.one(_COUNT_OPEN, player_id=player_id, now=now)


_place = challengers.c.opens_at, challengers.c.contest_id
_BEFORE = Query(
    sa.select(*_columns)
    .join_from(challengers, contests)
    .where(
        challengers.c.player_id == sa.bindparam("player_id"),
        sa.tuple_(*_place)
        < sa.tuple_(sa.bindparam("time", type_=sa.BigInteger), sa.bindparam("id")),
    )
    .order_by(*(column.desc() for column in _place))
    .limit(sa.bindparam("limit")),
    Contest,
)


async def before(
    session: Session, player_id: str, time: Instant, last_id: str, limit: int
) -> list[Contest]:
    """The challenges that a player made or played, newest first."""
    return await session.all(_BEFORE, player_id=player_id, time=time, id=last_id, limit=limit)
