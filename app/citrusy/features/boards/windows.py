"""All that a page of a board needs, from one statement and so from one snapshot."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from citrusy.db.query import Query, constant
from citrusy.db.session import Session
from citrusy.features.boards import statements
from citrusy.features.boards.statements import ORDERS, Entry, Key, Order, RankBy, Tally
from citrusy.features.boards.tables import entries

MOST_ROWS = 101
"""On one side of a key: the longest page, and one more that shows whether the board goes on."""


class Window(NamedTuple):
    """Entries that follow one another on a board, and what it takes to rank them."""

    entries: list[Entry]
    first_tally: Tally
    """Of the first entry's mark. Where the window begins the board, `level` counts only those
    whom the window holds."""
    mine: tuple[Entry, Tally] | None


async def top(
    session: Session, board: str, by: RankBy, player_id: str | None, count: int
) -> Window:
    return await _read(session, _top(by), {"board": board, "me": player_id, "below": count})


async def after(
    session: Session, board: str, by: RankBy, player_id: str | None, key: Key, count: int
) -> Window:
    values = {"board": board, "me": player_id, "below": count, **key._asdict()}
    return await _read(session, _after(by), values)


async def before(
    session: Session, board: str, by: RankBy, player_id: str | None, key: Key, count: int
) -> Window:
    values = {"board": board, "me": player_id, "above": count, **key._asdict()}
    return await _read(session, _before(by), values)


async def around(
    session: Session, board: str, by: RankBy, player_id: str | None, above: int, below: int
) -> Window:
    """The player's entry, with so many on each side. Empty if they have none."""
    values = {"board": board, "me": player_id, "above": above, "below": below + 1}
    return await _read(session, _around(by), values)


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
    listed.sort(key=lambda entry: (-entry.mark, entry.finished_at, entry.player.id))
    players, _ = counts[_PLAYERS]
    return Window(
        listed,
        Tally(*counts[_FIRST], players) if _FIRST in counts else _tally_at_the_top(listed, players),
        (my_entry, Tally(*counts[_MINE], players)) if my_entry else None,
    )


def _tally_at_the_top(listed: list[Entry], players: int) -> Tally:
    return Tally(
        0, [entry.mark for entry in listed].count(listed[0].mark) if listed else 0, players
    )


_Select = sa.Select[*tuple[Any, ...]]

_me = sa.bindparam("me", type_=entries.c.player_id.type)
_is_mine = entries.c.player_id == _me


def _row(part: int, entry: list[Any], counts: tuple[Any, ...]) -> _Select:
    return sa.select(constant(part), *counts, *entry)


def _nearest(
    order: Order, count: str, *conditions: sa.ColumnElement[bool], upwards: bool = False
) -> sa.Subquery:
    """The constant limit tells PostgreSQL that few rows are read, whatever `count` is. Without
    it, PostgreSQL plans the statement anew each time, which takes longer than running it."""
    rows = sa.select(*order.indexed).where(order.on_this_board, *conditions)
    rows = rows.order_by(*(column.desc() if upwards else column for column in order.key))
    most = rows.limit(constant(MOST_ROWS)).subquery()
    return sa.select(most).limit(sa.bindparam(count)).subquery()


def _statement(order: Order, *sides: sa.Subquery, from_the_top: bool = False) -> Query[Any]:
    """`sides` are the listed entries, the upper ones first."""
    no_entry = [sa.null() for _ in order.entry_columns()]
    my_counts = order.above_and_level(-order.negated_mark)
    parts = [
        _row(_MINE, order.entry_columns(), my_counts).where(order.on_this_board, _is_mine),
        _row(_PLAYERS, no_entry, (order.all_players, sa.null())),
        *(_row(_LISTED, order.entry_columns(side), (sa.null(), sa.null())) for side in sides),
    ]
    if not from_the_top:
        highest = sa.func.max(-sides[0].c[order.negated_mark.name])
        first = sa.select(highest.label("mark")).subquery()
        counts = order.above_and_level(first.c.mark)
        parts.append(_row(_FIRST, no_entry, counts).where(first.c.mark.is_not(None)))
    return Query(sa.union_all(*parts), tuple)


# Building these takes some milliseconds each, so the server's start is spared them.


@cache
def _top(by: RankBy) -> Query[Any]:
    return _statement(ORDERS[by], _nearest(ORDERS[by], "below"), from_the_top=True)


@cache
def _after(by: RankBy) -> Query[Any]:
    order = ORDERS[by]
    return _statement(order, _nearest(order, "below", sa.tuple_(*order.key) > order.given_key))


@cache
def _before(by: RankBy) -> Query[Any]:
    order = ORDERS[by]
    is_above = sa.tuple_(*order.key) < order.given_key
    return _statement(order, _nearest(order, "above", is_above, upwards=True))


@cache
def _around(by: RankBy) -> Query[Any]:
    order = ORDERS[by]
    # SQLite seeks by all three values only if they are expressions, and not bare columns.
    values = (order.negated_mark + constant(0), entries.c.finished_at + constant(0), _me)
    mine = sa.select(*values).where(order.on_this_board, _is_mine).correlate(None)
    key = sa.tuple_(*order.key)
    return _statement(
        order,
        _nearest(order, "above", key < mine.scalar_subquery(), upwards=True),
        _nearest(order, "below", key >= mine.scalar_subquery()),
    )
