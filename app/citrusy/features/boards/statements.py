"""Reads of the boards. Each costs the same with a thousand entries as with a million."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Query
from citrusy.db.session import Session
from citrusy.features.boards.scoring import COARSE, FINE
from citrusy.features.boards.tables import board_counts, entries
from citrusy.features.leagues.tables import members
from citrusy.features.players.statements import ref_columns, with_ref
from citrusy.features.players.views import PlayerRef


class Entry(NamedTuple):
    player: PlayerRef
    score: int
    finished_at: Instant
    games: int
    game_id: str | None

    @property
    def key(self) -> "Key":
        return Key(-self.score, self.finished_at, self.player.id)


class Key(NamedTuple):
    """A place in a board's order. Keys sort as the board does."""

    negated_score: int
    finished_at: Instant
    player_id: str


START = Key(-(2**31), 0, "")
"""Before every entry."""


class Tally(NamedTuple):
    """How many of a board's players stand above a score, on it, and anywhere."""

    above: int
    level: int
    players: int


this_board = entries.c.board == sa.bindparam("board")
order = [entries.c[name] for name in Key._fields]
given_key = sa.tuple_(*(sa.bindparam(column.name, type_=column.type) for column in order))


def entry_columns(rows: sa.FromClause) -> list[sa.ColumnElement[Any]]:
    """Those that `read_entry` takes, for `entries` or a selection from it."""
    row = rows.c
    return [
        *ref_columns(row.player_id),
        -row.negated_score,
        row.finished_at,
        row.games,
        row.game_id,
    ]


read_entry = with_ref(Entry)

_entries = sa.select(*entry_columns(entries)).where(this_board)


def page_after(rows: sa.Select[*tuple[Any, ...]]) -> sa.Select[*tuple[Any, ...]]:
    return rows.where(sa.tuple_(*order) > given_key).order_by(*order).limit(sa.bindparam("limit"))


def _constant(number: int) -> sa.ColumnElement[int]:
    """Written into the SQL, where it costs nothing to pass and the planner can see it."""
    return sa.literal_column(str(number), sa.Integer)


_bucket = board_counts.c.bucket
# Hidden from the planner. Where boards differ in size, PostgreSQL would take a plan for each board
# to be worth making anew each time, though it is always the same.
_any_board = sa.select(sa.bindparam("board", type_=board_counts.c.board.type)).scalar_subquery()


def _count(shift: int, *conditions: sa.ColumnElement[bool]) -> sa.ColumnElement[int]:
    return (
        sa.select(sa.func.coalesce(sa.func.sum(board_counts.c.players), _constant(0)))
        .where(board_counts.c.board == _any_board, board_counts.c.shift == _constant(shift))
        .where(*conditions)
        .correlate_except(board_counts)
        .scalar_subquery()
    )


all_players = _count(COARSE)


def above(score: sa.ColumnElement[int]) -> sa.ColumnElement[int]:
    """How many players have more than this score."""
    run, end_of_run = score.bitwise_rshift(_constant(COARSE)), _constant(2**COARSE - 1)
    in_its_run = _count(FINE, _bucket > score, _bucket <= score.bitwise_or(end_of_run))
    return _count(COARSE, _bucket > run) + in_its_run


def above_and_level(score: sa.ColumnElement[int]) -> tuple[sa.ColumnElement[int], ...]:
    return above(score), _count(FINE, _bucket == score)


_ENTRY = Query(_entries.where(entries.c.player_id == sa.bindparam("player_id")), read_entry)


async def entry(session: Session, board: str, player_id: str) -> Entry | None:
    return await session.first(_ENTRY, board=board, player_id=player_id)


_AFTER = Query(page_after(_entries), read_entry)


async def after(session: Session, board: str, key: Key, limit: int) -> list[Entry]:
    return await session.all(_AFTER, board=board, limit=limit, **key._asdict())


_TALLY = Query(
    sa.select(*above_and_level(sa.bindparam("score", type_=sa.Integer)), all_players), Tally
)


async def tally(session: Session, board: str, score: int) -> Tally:
    return await session.one(_TALLY, board=board, score=score)


_COUNT_PLAYERS = Query(sa.select(all_players), int)


async def count_players(session: Session, board: str) -> int:
    return await session.one(_COUNT_PLAYERS, board=board)


_with_that_score = sa.func.sum(board_counts.c.players)

_DISTRIBUTION = Query[tuple[int, int]](
    sa.select(_bucket, _with_that_score)
    .where(board_counts.c.board == sa.bindparam("board"), board_counts.c.shift == _constant(FINE))
    .group_by(_bucket)
    .having(_with_that_score > _constant(0))
    .order_by(_bucket),
    lambda score, count: (score, count),
)


async def distribution(session: Session, board: str) -> list[tuple[int, int]]:
    """Each score and how many players have it, lowest first."""
    return await session.all(_DISTRIBUTION, board=board)


_OF_LEAGUE = Query(
    _entries.where(
        entries.c.player_id.in_(
            sa.select(members.c.player_id).where(members.c.league_id == sa.bindparam("league_id"))
        )
    ),
    read_entry,
)


async def of_league(session: Session, board: str, league_id: str) -> list[Entry]:
    """In no order: asking for one would tempt the planner to walk the whole board."""
    return await session.all(_OF_LEAGUE, board=board, league_id=league_id)
