"""The counts of each day."""

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Query
from citrusy.db.session import Session
from citrusy.features.boards.statements import BY_TOTAL
from citrusy.features.boards.tables import entries
from citrusy.features.games.tables import games
from citrusy.features.players.tables import players

_SIGN_UPS = Query(
    sa.select(sa.func.count()).where(
        players.c.created_at >= sa.bindparam("start"), players.c.created_at < sa.bindparam("end")
    ),
    int,
)


async def count_sign_ups(session: Session, start: Instant, end: Instant) -> int:
    return await session.one(_SIGN_UPS, start=start, end=end)


_STARTED = Query(
    sa.select(sa.func.count()).where(games.c.contest_id == sa.bindparam("contest_id")), int
)


async def count_started(session: Session, contest_id: str) -> int:
    return await session.one(_STARTED, contest_id=contest_id)


def _also_on(board: str) -> sa.Exists:
    other = entries.alias()
    return sa.exists().where(
        other.c.player_id == entries.c.player_id, other.c.board == sa.bindparam(board)
    )


_ALSO_ON = Query(
    sa.select(sa.func.count()).where(
        BY_TOTAL.on_this_board,
        _also_on("one") | _also_on("other"),
        ~_also_on("but_not"),
    ),
    int,
)


async def count_also_on(
    session: Session, board: str, one: str, other: str = "", but_not: str = ""
) -> int:
    """How many of a board's players are on one or the other board too. It walks `board`."""
    return await session.one(_ALSO_ON, board=board, one=one, other=other, but_not=but_not)
