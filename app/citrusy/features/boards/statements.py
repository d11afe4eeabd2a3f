"""Reads of the boards. Each costs the same with a thousand entries as with a million."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.core.calendar import Period
from citrusy.db.query import Query, columns, constant
from citrusy.db.session import Session
from citrusy.engine import VARIANTS
from citrusy.features.boards.credits import Credit
from citrusy.features.boards.tables import board_counts, entries
from citrusy.features.games.tables import UNSETTLED, games
from citrusy.features.leagues.tables import members
from citrusy.features.players.statements import ref_columns, with_ref
from citrusy.features.players.views import PlayerRef

RankBy = Literal["total", "rating"]

FINE, COARSE = 0, 7
"""The two values of `board_counts.shift`."""

RATINGS = ":rating"
"""Added to a board's name, it names the counts of its ratings."""


class Entry(NamedTuple):
    player: PlayerRef
    mark: int
    """What it is ranked by: its score, or its rating in tenths."""
    score: int
    finished_at: Instant
    games: int
    game_id: str | None

    @property
    def key(self) -> "Key":
        return Key(-self.mark, self.finished_at, self.player.id)


class Key(NamedTuple):
    """A place in a board's order. Keys sort as the board does."""

    negated_mark: int
    finished_at: Instant
    player_id: str


START = Key(-(2**31), 0, "")
"""Before every entry."""


class Tally(NamedTuple):
    """How many of a board's players stand above a mark, on it, and anywhere."""

    above: int
    level: int
    players: int


_bucket = board_counts.c.bucket


class Order:
    """The parts of a statement that differ between totals and ratings."""

    def __init__(self, by: RankBy) -> None:
        self._by_total = by == "total"
        self.negated_mark = entries.c.negated_score if self._by_total else entries.c.negated_rating
        self.key = self.negated_mark, entries.c.finished_at, entries.c.player_id
        self.given_key = sa.tuple_(
            *(sa.bindparam(n, type_=c.type) for n, c in zip(Key._fields, self.key, strict=True))
        )
        # Spelt as in the partial indexes, which are used only then.
        self.is_listed = (
            entries.c.games > constant(0) if self._by_total else self.negated_mark.is_not(None)
        )
        self.on_this_board = sa.and_(entries.c.board == sa.bindparam("board"), self.is_listed)
        # Hidden from the planner. Where boards differ in size, PostgreSQL would take a plan for
        # each board to be worth making anew each time, though it is always the same.
        board = sa.bindparam("board", type_=board_counts.c.board.type)
        self._counts = sa.select(board if self._by_total else board + RATINGS).scalar_subquery()
        self.all_players = self._count(COARSE)

    def entry_columns(self, rows: sa.FromClause = entries) -> list[sa.ColumnElement[Any]]:
        """Those that `read_entry` takes, for `entries` or a selection from it."""
        row = rows.c
        return [
            *ref_columns(row.player_id),
            -row[self.negated_mark.name],
            -row.negated_score,
            row.finished_at,
            row.games,
            row.game_id if self._by_total else sa.null(),
        ]

    @property
    def indexed(self) -> list[sa.Column[Any]]:
        """All that its index holds."""
        last = entries.c.game_id if self._by_total else entries.c.negated_score
        return [*self.key, entries.c.games, last]

    def page_after(self, *more: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
        return (
            sa.select(*more, *self.entry_columns())
            .where(self.on_this_board, sa.tuple_(*self.key) > self.given_key)
            .order_by(*self.key)
            .limit(sa.bindparam("limit"))
        )

    def above(self, mark: sa.ColumnElement[int]) -> sa.ColumnElement[int]:
        """How many players have more than this."""
        run, end_of_run = mark.bitwise_rshift(constant(COARSE)), constant(2**COARSE - 1)
        in_its_run = self._count(FINE, _bucket > mark, _bucket <= mark.bitwise_or(end_of_run))
        return self._count(COARSE, _bucket > run) + in_its_run

    def above_and_level(self, mark: sa.ColumnElement[int]) -> tuple[sa.ColumnElement[int], ...]:
        return self.above(mark), self._count(FINE, _bucket == mark)

    def _count(self, shift: int, *conditions: sa.ColumnElement[bool]) -> sa.ColumnElement[int]:
        return (
            sa.select(sa.func.coalesce(sa.func.sum(board_counts.c.players), constant(0)))
            .where(board_counts.c.board == self._counts, board_counts.c.shift == constant(shift))
            .where(*conditions)
            .correlate_except(board_counts)
            .scalar_subquery()
        )


BY_TOTAL, BY_RATING = Order("total"), Order("rating")
ORDERS: dict[RankBy, Order] = {"total": BY_TOTAL, "rating": BY_RATING}

read_entry = with_ref(Entry)
_their_own = entries.c.player_id == sa.bindparam("player_id")

_ENTRY = Query(
    sa.select(*BY_TOTAL.entry_columns()).where(BY_TOTAL.on_this_board, _their_own), read_entry
)


async def entry(session: Session, board: str, player_id: str) -> Entry | None:
    return await session.first(_ENTRY, board=board, player_id=player_id)


_AFTER = Query(BY_TOTAL.page_after(), read_entry)


async def after(session: Session, board: str, key: Key, limit: int) -> list[Entry]:
    return await session.all(_AFTER, board=board, limit=limit, **key._asdict())


_score = sa.bindparam("score", type_=sa.Integer)
_TALLY = Query(sa.select(*BY_TOTAL.above_and_level(_score), BY_TOTAL.all_players), Tally)


async def tally(session: Session, board: str, score: int) -> Tally:
    return await session.one(_TALLY, board=board, score=score)


_COUNT_PLAYERS = Query(sa.select(BY_TOTAL.all_players), int)


async def count_players(session: Session, board: str) -> int:
    return await session.one(_COUNT_PLAYERS, board=board)


_with_that_score = sa.func.sum(board_counts.c.players)
_DISTRIBUTION = Query[tuple[int, int]](
    sa.select(_bucket, _with_that_score)
    .where(board_counts.c.board == sa.bindparam("board"), board_counts.c.shift == constant(FINE))
    .group_by(_bucket)
    .having(_with_that_score > constant(0))
    .order_by(_bucket),
    lambda score, count: (score, count),
)


async def distribution(session: Session, board: str) -> list[tuple[int, int]]:
    """Each score and how many players have it, lowest first."""
    return await session.all(_DISTRIBUTION, board=board)


def of_some_players(order: Order, ids: sa.SelectBase) -> sa.Select[*tuple[Any, ...]]:
    """Those who are listed on the board. It asks for neither an order nor an index's condition,
    since either would tempt the planner to walk the whole board."""
    return sa.select(*order.entry_columns()).where(
        entries.c.board == sa.bindparam("board"),
        entries.c.games != constant(0),
        entries.c.player_id.in_(ids),
    )


@cache
def _of_league(rank_by: RankBy) -> Query[Entry]:
    ids = sa.select(members.c.player_id).where(members.c.league_id == sa.bindparam("league_id"))
    return Query(of_some_players(ORDERS[rank_by], ids), read_entry)


async def of_league(session: Session, board: str, rank_by: RankBy, league_id: str) -> list[Entry]:
    return await session.all(_of_league(rank_by), board=board, league_id=league_id)


@lru_cache(maxsize=2)
def _on_boards(count: int) -> Query[Credit]:
    boards = [sa.bindparam(f"board{number}", type_=sa.Text) for number in range(count)]
    wanted = _their_own, entries.c.board.in_(boards)
    return Query(sa.select(*columns(entries, Credit._fields)).where(*wanted), Credit)


async def months_of(session: Session, player_id: str, months: Iterable[Period]) -> list[Credit]:
    """They are asked for by name, since an index of them would slow every finish down."""
    names = (month.board(variant) for month in months for variant in VARIANTS)
    boards = {f"board{number}": name for number, name in enumerate(names)}
    return await session.all(_on_boards(len(boards)), player_id=player_id, **boards)


# Only the order by both columns makes SQLite take the right index.
_NEXT_UNSETTLED_DAY = Query(
    sa.select(games.c.contest_id)
    .where(sa.text(UNSETTLED), games.c.contest_id > sa.bindparam("after"))
    .order_by(games.c.contest_id, games.c.player_id)
    .limit(1),
    str,
)


async def next_unsettled_day(session: Session, after: str = "") -> str | None:
    """The id of the oldest day with a game that is neither finished nor counted as a forfeit."""
    return await session.first(_NEXT_UNSETTLED_DAY, after=after)
