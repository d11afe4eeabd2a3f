"""The results and the entries of a few players at a time."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Query, constant
from citrusy.db.session import Session
from citrusy.engine import Variant
from citrusy.features.boards.results import Result
from citrusy.features.boards.statements import BY_RATING, Entry, of_some_players, read_entry
from citrusy.features.boards.tables import entries
from citrusy.features.games.statements import results
from citrusy.features.games.tables import games
from citrusy.features.leagues.tables import former_members, members
from citrusy.features.players.statements import ref_columns, with_ref
from citrusy.features.players.views import PlayerRef

# A day's id begins with its date.
_IN_RANGE = Query(
    results.where(
        games.c.player_id == sa.bindparam("player_id"),
        games.c.contest_id > sa.bindparam("first"),
        games.c.contest_id < sa.bindparam("beyond"),
        games.c.mode == "daily",
        games.c.variant == sa.bindparam("variant"),
    ).order_by(games.c.contest_id),
    Result,
)


async def results_between(
    session: Session, player_id: str, variant: Variant, first: str, last: str
) -> list[Result]:
    """Oldest first."""
    range_ = {"first": first, "beyond": f"{last}~"}
    return await session.all(_IN_RANGE, player_id=player_id, variant=variant, **range_)


def _joined_in_time(seats: sa.Table) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(seats.c.player_id).where(
        seats.c.league_id == sa.bindparam("league_id"), seats.c.joined_at < sa.bindparam("time")
    )


_members_then = sa.union(
    _joined_in_time(members),
    _joined_in_time(former_members).where(former_members.c.left_at >= sa.bindparam("time")),
)
_RATINGS_OF_MEMBERS = Query(of_some_players(BY_RATING, _members_then), read_entry)


async def ratings_of_members(
    session: Session, board: str, league_id: str, time: Instant
) -> list[Entry]:
    """Of those who were members at that time, in no order."""
    return await session.all(_RATINGS_OF_MEMBERS, board=board, league_id=league_id, time=time)


class Seated(NamedTuple):
    """One member's entry on one board, in one league."""

    player: PlayerRef
    league_id: str
    board: str
    mark: int
    """The rating where the board has one, and otherwise the score."""
    finished_at: Instant


_own_seats = members.alias()
_IN_LEAGUES_OF = Query(
    sa.select(
        *ref_columns(members.c.player_id),
        members.c.league_id,
        entries.c.board,
        -sa.func.coalesce(entries.c.negated_rating, entries.c.negated_score),
        entries.c.finished_at,
    )
    .select_from(_own_seats)
    .join(members, members.c.league_id == _own_seats.c.league_id)
    .join(entries, entries.c.player_id == members.c.player_id)
    .where(
        _own_seats.c.player_id == sa.bindparam("player_id"),
        entries.c.board.in_([sa.bindparam(name) for name in ("today", "yesterday", "week")]),
        entries.c.games != constant(0),
    ),
    with_ref(Seated),
)


async def in_leagues_of(session: Session, player_id: str, **boards: str) -> list[Seated]:
    """On the boards of `today`, `yesterday` and the `week`, in no order."""
    return await session.all(_IN_LEAGUES_OF, player_id=player_id, **boards)


_ever_members = sa.union(
    *(
        sa.select(seats.c.player_id).where(seats.c.league_id == sa.bindparam("league_id"))
        for seats in (members, former_members)
    )
)
_LAST_FINISH = Query[Instant | None](
    sa.select(sa.func.max(entries.c.finished_at)).where(
        entries.c.board == sa.bindparam("board"), entries.c.player_id.in_(_ever_members)
    ),
    lambda time: time,
)


async def last_finish(session: Session, board: str, league_id: str) -> Instant | None:
    """On this board, by anyone who is or was a member."""
    return await session.one(_LAST_FINISH, board=board, league_id=league_id)
