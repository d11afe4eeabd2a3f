"""All that a page of a board needs, from one statement and so from one snapshot."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from citrusy.db.query import Query
from citrusy.db.session import Session
from citrusy.features.boards import statements
from citrusy.features.boards.statements import Entry, Key, Tally
from citrusy.features.boards.tables import entries

MOST_ROWS = 101
"""On one side of a key: the longest page, and one more that shows whether the board goes on."""


class Window(NamedTuple):
    """Entries that follow one another on a board, and what it takes to rank them."""

    entries: list[Entry]
    first_tally: Tally
    """Of the first entry's score. Where the window begins the board, `level` counts only those
    whom the window holds."""
    mine: tuple[Entry, Tally] | None


async def top(session: Session, board: str, player_id: str | None, count: int) -> Window:
    return await _read(session, _top(), {"board": board, "me": player_id, "below": count})


async def after(
    session: Session, board: str, player_id: str | None, key: Key, count: int
) -> Window:
    values = {"board": board, "me": player_id, "below": count, **key._asdict()}
    return await _read(session, _after(), values)


async def before(
    session: Session, board: str, player_id: str | None, key: Key, count: int
) -> Window:
    values = {"board": board, "me": player_id, "above": count, **key._asdict()}
    return await _read(session, _before(), values)


async def around(
    session: Session, board: str, player_id: str | None, above: int, below: int
) -> Window:
    """The player's entry, with so many on each side. Empty if they have none."""
    values = {"board": board, "me": player_id, "above": above, "below": below + 1}
    return await _read(session, _around(), values)


# A row says which of these parts it belongs to. Then come two counts, and then an entry.
_LISTED, _MINE, _FIRST, _PLAYERS = range(4)


async def _read(session: Session, query: Query[Any], values: Mapping[str, object]) -> Window:
    listed, counts, my_entry = [], {}, None
    for row in await session.fetch(query, values):
        if (part := row[0]) == _LISTED:
            listed.append(statements.read_entry(*row[3:]))
            continue
        counts[part] = row[1], row[2]
        if part == _MINE:
            my_entry = statements.read_entry(*row[3:])
    listed.sort(key=lambda entry: (-entry.score, entry.finished_at, entry.player.id))
    players, _ = counts[_PLAYERS]
    return Window(
        listed,
        Tally(*counts[_FIRST], players) if _FIRST in counts else _tally_at_the_top(listed, players),
        (my_entry, Tally(*counts[_MINE], players)) if my_entry else None,
    )


def _tally_at_the_top(listed: list[Entry], players: int) -> Tally:
    return Tally(
        0, [entry.score for entry in listed].count(listed[0].score) if listed else 0, players
    )


_Select = sa.Select[*tuple[Any, ...]]

_me = sa.bindparam("me", type_=entries.c.player_id.type)
_is_mine = entries.c.player_id == _me
_key = sa.tuple_(*statements.order)
_no_entry = [sa.null() for _ in statements.entry_columns(entries)]


def _row(part: int, entry: list[Any], counts: tuple[Any, ...]) -> _Select:
    return sa.select(sa.literal_column(str(part)), *counts, *entry)


def _nearest(count: str, *conditions: sa.ColumnElement[bool], upwards: bool = False) -> sa.Subquery:
    """The constant limit tells PostgreSQL that few rows are read, whatever `count` is. Without
    it, PostgreSQL plans the statement anew each time, which takes longer than running it."""
    order = [column.desc() for column in statements.order] if upwards else statements.order
    rows = sa.select(entries).where(statements.this_board, *conditions).order_by(*order)
    most = rows.limit(sa.literal_column(str(MOST_ROWS))).subquery()
    return sa.select(most).limit(sa.bindparam(count)).subquery()


def _statement(*sides: sa.Subquery, from_the_top: bool = False) -> Query[Any]:
    """`sides` are the listed entries, the upper ones first."""
    my_counts = statements.above_and_level(-entries.c.negated_score)
    parts = [
        _row(_MINE, statements.entry_columns(entries), my_counts).where(
            statements.this_board, _is_mine
        ),
        _row(_PLAYERS, _no_entry, (statements.all_players, sa.null())),
        *(_row(_LISTED, statements.entry_columns(side), (sa.null(), sa.null())) for side in sides),
    ]
    if not from_the_top:
        first = sa.select(sa.func.max(-sides[0].c.negated_score).label("score")).subquery()
        counts = statements.above_and_level(first.c.score)
        parts.append(_row(_FIRST, _no_entry, counts).where(first.c.score.is_not(None)))
    return Query(sa.union_all(*parts), tuple)


# Building these takes some milliseconds each, so the server's start is spared them.


@cache
def _top() -> Query[Any]:
    return _statement(_nearest("below"), from_the_top=True)


@cache
def _after() -> Query[Any]:
    return _statement(_nearest("below", _key > statements.given_key))


@cache
def _before() -> Query[Any]:
    return _statement(_nearest("above", _key < statements.given_key, upwards=True))


@cache
def _around() -> Query[Any]:
    # SQLite seeks by all three values only if they are expressions, and not bare columns.
    zero = sa.literal_column("0", sa.Integer)
    values = (entries.c.negated_score + zero, entries.c.finished_at + zero, _me)
    my_key = sa.select(*values).where(statements.this_board, _is_mine).correlate(None)
    return _statement(
        _nearest("above", _key < my_key.scalar_subquery(), upwards=True),
        _nearest("below", _key >= my_key.scalar_subquery()),
    )
