"""The queries with which `citrusy db check` compares the boards with the games."""

from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Integer, bindparam, func, literal, select, union_all

from citrusy.store.games import Result, results
from citrusy.store.query import Query
from citrusy.store.scoring import COARSE, FINE, Credit
from citrusy.store.tables import entries, games, score_counts


class StoredEntry(NamedTuple):
    total: Credit
    games: int


class WrongCount(NamedTuple):
    board: str
    shift: int
    bucket: int
    excess: int


def _in_range(key: Column[str]) -> tuple[ColumnElement[bool], ...]:
    """PostgreSQL's `BETWEEN` does not take a bound with a collation."""
    return key >= bindparam("first"), key <= bindparam("last")


RESULTS_BETWEEN = Query(results.where(*_in_range(games.c.player_id)), Result)

ENTRIES_BETWEEN = Query(
    select(
        entries.c.games,
        entries.c.player_id,
        entries.c.board,
        -entries.c.negated_score,
        entries.c.finished_at,
        entries.c.game_id,
    ).where(*_in_range(entries.c.player_id)),
    lambda count, *total: StoredEntry(Credit(*total), count),
)

_by_score = (
    select(
        entries.c.board, (-entries.c.negated_score).label("score"), func.count().label("players")
    )
    .group_by(entries.c.board, entries.c.negated_score)
    .cte()
)

_counted_minus_listed = union_all(
    select(score_counts),
    *(
        select(
            _by_score.c.board,
            literal(shift),
            _by_score.c.score.bitwise_rshift(literal(shift)),
            -_by_score.c.players.cast(Integer),
        )
        for shift in (FINE, COARSE)
    ),
).subquery()

*_place, _players = _counted_minus_listed.c

WRONG_COUNT = Query(
    select(*_place, func.sum(_players))
    .group_by(*_place)
    .having(func.sum(_players) != 0)
    .order_by(*_place)
    .limit(1),
    WrongCount,
)
