"""Writes to the boards. Entries and the counts of each score change together, here only.

A rank is 1 plus the number of players with a higher score. Beside the count for each score
there is one for each run of 128 scores, so that even a board with tens of thousands of
different totals gives an exact rank from a few hundred rows. Ratings are counted in the same way.

A finish holds the counts that it changes until it commits, and everyone changes the same ones. So
on PostgreSQL a busy count is the sum of several rows, its stripes, and a finish changes only one.
Which one does not matter, and a single stripe may be negative.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from zlib import crc32

from sqlalchemy import BindParameter, ClauseElement, bindparam, case, delete

from citrusy.db.query import Command, InsertInto, Query, Upsert, columns, parameters
from citrusy.db.session import Transaction
from citrusy.features.boards.credits import HIGHEST, SUMMED, Credit
from citrusy.features.boards.ratings import rating_in_tenths
from citrusy.features.boards.statements import COARSE, FINE, RATINGS
from citrusy.features.boards.tables import board_counts, entries

STRIPES = {FINE: 4, COARSE: 16}
"""All of a day's players share one run, but only a few in a hundred share a score."""

_MANY, _FEW = 60, 4  # entries in a statement; a daily result counts on four boards

_Changes = Counter[tuple[str, str, int]]
"""For a player, a board of counts and a value: 1 if they now have it, and -1 if they had it."""


def is_striped(board: str, shift: int, bucket: int) -> bool:
    """Only where players crowd, since every stripe is a row more to read: in the runs that a
    month's totals reach, and on the score or the rating of one game."""
    if shift == COARSE:
        return bucket < 16
    return bucket % 5 == 0 if board.endswith(RATINGS) else bucket < 128


_stored = columns(entries, Credit._fields)


@cache
def _add_to_entries(count: int) -> Query[Credit]:
    """For so many credits and their negated ratings, whose parameters are numbered from 0."""
    names = [*Credit._fields, "negated_rating"]
    rows: list[dict[str, BindParameter[object]]] = [
        {name: bindparam(f"p{row * len(names) + n}") for n, name in enumerate(names)}
        for row in range(count)
    ]

    def statement(insert: InsertInto) -> ClauseElement:
        upsert = insert(entries).values(rows)
        old, new = entries.c, upsert.excluded
        sums = {name: old[name] + new[name] for name in SUMMED}
        rating = rating_in_tenths(sums["points"], sums["games"] + sums["forfeits"])
        highest = {
            name: case((old[name].is_(None) | (new[name] > old[name]), new[name]), else_=old[name])
            for name in HIGHEST
        }
        return upsert.on_conflict_do_update(
            index_elements=entries.primary_key.columns,
            set_=sums | highest | {"negated_rating": case((sums["games"] > 0, -rating))},
        ).returning(*_stored)

    return Query(statement, Credit)


def _add_to_count(insert: InsertInto) -> Upsert:
    new = insert(board_counts).values(parameters(*board_counts.c.keys()))
    return new.on_conflict_do_update(
        index_elements=board_counts.primary_key.columns,
        set_={"players": board_counts.c.players + new.excluded.players},
    )


_ADD_TO_COUNT = Command(_add_to_count)
_DELETE_ENTRIES = Query(
    delete(entries).where(entries.c.player_id == bindparam("player_id")).returning(*_stored), Credit
)


async def add(tx: Transaction, credits_: Iterable[Credit]) -> None:
    """Put results on their boards. The caller holds their players' rows."""
    await _change_counts(tx, await _add_to_totals(tx, credits_))


async def replace(tx: Transaction, player_id: str, credits_: Iterable[Credit]) -> None:
    """Make these results all that a player has on any board. The caller holds the player's row."""
    removed = await tx.all(_DELETE_ENTRIES, player_id=player_id)
    changes = await _add_to_totals(tx, credits_)
    changes.subtract(chain.from_iterable(map(_counted_under, removed)))
    await _change_counts(tx, changes)


async def remove_player(tx: Transaction, player_id: str) -> None:
    await replace(tx, player_id, ())


def add_up(credits_: Iterable[Credit]) -> dict[tuple[str, str], Credit]:
    """One for each player and board."""
    totals: dict[tuple[str, str], Credit] = {}
    for credit in credits_:
        key = credit.player_id, credit.board
        totals[key] = totals[key].plus(credit) if key in totals else credit
    return totals


async def _add_to_totals(tx: Transaction, credits_: Iterable[Credit]) -> _Changes:
    totals, changes = add_up(credits_), _Changes()  # a statement may change a row only once
    for batch in _batches(list(totals.values())):
        flat = chain.from_iterable((*each, each.rating and -each.rating) for each in batch)
        values = {f"p{n}": value for n, value in enumerate(flat)}
        for entry in await tx.all(_add_to_entries(len(batch)), **values):
            changes.update(_counted_under(entry))
            changes.subtract(_counted_under(entry.before(totals[entry.player_id, entry.board])))
    return changes


def _batches(credits_: list[Credit]) -> Iterator[list[Credit]]:
    """In few different sizes, since each size is a statement of its own."""
    start = 0
    while left := len(credits_) - start:
        size = _MANY if left >= _MANY else min(left, _FEW)
        yield credits_[start : (start := start + size)]


def _counted_under(entry: Credit) -> Iterator[tuple[str, str, int]]:
    if entry.games:
        yield entry.player_id, entry.board, -entry.negated_score
    if rating := entry.rating:
        yield entry.player_id, entry.board + RATINGS, rating


async def _change_counts(tx: Transaction, changes: _Changes) -> None:
    """Everyone wants these rows, so they are locked last, and in one order: no deadlock."""
    rows: Counter[tuple[str, int, int, int]] = Counter()
    for (player_id, board, value), change in changes.items():
        # SQLite has one writer anyway.
        lot = crc32(player_id.encode()) if tx.backend == "postgresql" else 0
        for shift, stripes in STRIPES.items():
            bucket = value >> shift
            stripe = lot % stripes if lot and is_striped(board, shift, bucket) else 0
            rows[board, shift, bucket, stripe] += change
    await tx.run_many(
        _ADD_TO_COUNT,
        [
            {"board": board, "shift": shift, "bucket": bucket, "stripe": stripe, "players": change}
            for (board, shift, bucket, stripe), change in sorted(rows.items())
            if change
        ],
    )
