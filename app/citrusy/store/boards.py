"""Reads of the boards. Each costs the same with a thousand entries as with a million."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, func, select, tuple_

from citrusy.clock import Instant
from citrusy.store.query import Query
from citrusy.store.scoring import COARSE, FINE
from citrusy.store.session import Session
from citrusy.store.tables import entries, games, members, players, score_counts


class Entry(NamedTuple):
    score: int
    finished_at: Instant
    player_id: str
    name: str
    games: int
    game_id: str | None

    @property
    def key(self) -> "Key":
        return Key(-self.score, self.finished_at, self.player_id)


class Key(NamedTuple):
    """A place in a board's order. Keys sort as the board does."""

    negated_score: int
    finished_at: Instant
    player_id: str


class Tally(NamedTuple):
    """How many of a board's players stand above a score, on it, and anywhere."""

    above: int
    level: int
    players: int


class RecordedGame(NamedTuple):
    score: int
    finished_at: Instant
    player_id: str
    name: str
    game_id: str
    moves: str


_this_board = entries.c.board == bindparam("board")
_order = [entries.c[name] for name in Key._fields]
_given_key = tuple_(*(bindparam(column.name, type_=column.type) for column in _order))

# A subquery, not a join: it leaves the planner no choice but to walk the board's index.
_name = select(players.c.name).where(players.c.id == entries.c.player_id).scalar_subquery()
_who_and_when = (-entries.c.negated_score, entries.c.finished_at, entries.c.player_id, _name)
_entries = select(*_who_and_when, entries.c.games, entries.c.game_id).where(_this_board)


def _after(rows: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    return rows.where(tuple_(*_order) > _given_key).order_by(*_order).limit(bindparam("limit"))


def _count(shift: int, *conditions: ColumnElement[bool]) -> ColumnElement[int]:
    return (
        select(func.coalesce(func.sum(score_counts.c.players), 0))
        .where(
            score_counts.c.board == bindparam("board"), score_counts.c.shift == shift, *conditions
        )
        .scalar_subquery()
    )


ENTRY = Query(_entries.where(entries.c.player_id == bindparam("player_id")), Entry)

AFTER = Query(_after(_entries), Entry)

BEFORE = Query(
    _entries.where(tuple_(*_order) < _given_key)
    .order_by(*(column.desc() for column in _order))
    .limit(bindparam("limit")),
    Entry,
)
"""Nearest first, so in reverse."""

TOP = Query(_entries.add_columns(_count(COARSE)).order_by(*_order).limit(bindparam("limit")), Entry)
"""Has one more column than `Entry`: see `top`."""

_bucket = score_counts.c.bucket

TALLY = Query(
    select(
        _count(COARSE, _bucket > bindparam("run"))
        + _count(FINE, _bucket > bindparam("score"), _bucket < bindparam("next_run_starts")),
        _count(FINE, _bucket == bindparam("score")),
        _count(COARSE),
    ),
    Tally,
)

PLAYERS = Query(select(_count(COARSE)), int)

DISTRIBUTION = Query[tuple[int, int]](
    select(_bucket, score_counts.c.players)
    .where(
        score_counts.c.board == bindparam("board"),
        score_counts.c.shift == FINE,
        score_counts.c.players > 0,
    )
    .order_by(_bucket),
    lambda score, count: (score, count),
)

OF_LEAGUE = Query(
    _entries.where(
        entries.c.player_id.in_(
            select(members.c.player_id).where(members.c.league_id == bindparam("league_id"))
        )
    ),
    Entry,
)
"""In no order: asking for one would tempt the planner to walk the whole board."""

_moves = select(games.c.moves).where(games.c.id == entries.c.game_id).scalar_subquery()

GAMES_AFTER = Query(
    _after(select(*_who_and_when, entries.c.game_id, _moves).where(_this_board)), RecordedGame
)

START = Key(-(2**31), 0, "")
"""Before every entry."""


async def top(session: Session, board: str, limit: int) -> tuple[list[Entry], int]:
    """The first entries and the number of players, from one query."""
    rows = await session.fetch(TOP, {"board": board, "limit": limit})
    return [Entry(*row[:-1]) for row in rows], rows[0][-1] if rows else 0


async def tally(session: Session, board: str, score: int) -> Tally:
    run = score >> COARSE
    return await session.one(
        TALLY, board=board, score=score, run=run, next_run_starts=(run + 1) << COARSE
    )
