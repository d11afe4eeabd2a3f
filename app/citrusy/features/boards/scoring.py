"""Writes to the boards. Entries and the counts of each score change together, here only.

A rank is 1 plus the number of players with a higher score. Beside the count for each score
there is one for each run of 128 scores, so that even a board with tens of thousands of
different totals gives an exact rank from a few hundred rows.

A finish holds the counts that it changes until it commits, and everyone changes the same ones. So
on PostgreSQL a busy count is the sum of several rows, its stripes, and a finish changes only one.
Which one does not matter, and a single stripe may be negative.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import BindParameter, ClauseElement, bindparam, case, delete

from citrusy.clock import Instant
from citrusy.db.query import Command, InsertInto, Query, Upsert, parameters
from citrusy.db.session import Transaction
from citrusy.features.boards.tables import board_counts, entries

FINE, COARSE = 0, 7
"""The two values of `board_counts.shift`."""

STRIPES = {FINE: 4, COARSE: 16}
"""All of a day's players share one run, but only a few in a hundred share a score."""
STRIPED_BUCKETS = {FINE: 128, COARSE: 16}
"""Only the buckets below these are striped: the scores of one game, and the runs that a month's
totals reach. Higher totals are spread thin anyway, and every stripe is a row more to read."""

_ENTRIES_AT_ONCE = 4  # the boards that one daily result counts on


class Credit(NamedTuple):
    """One game's share in a player's entry on one board."""

    player_id: str
    board: str
    score: int
    finished_at: Instant
    game_id: str | None


class _Total(NamedTuple):
    """What is added to one entry."""

    player_id: str
    board: str
    negated_score: int
    finished_at: Instant
    games: int
    game_id: str | None


class _Entry(NamedTuple):
    player_id: str
    board: str
    score: int
    games: int


_Changes = Counter[tuple[str, str, int]]
"""For a player, a board and a score: 1 if they now have it there, and -1 if they no longer do."""

_entry = (entries.c.player_id, entries.c.board, -entries.c.negated_score, entries.c.games)


@cache
def _add_to_entries(count: int) -> Query[_Entry]:
    """For so many totals, whose parameters are numbered in one run from 0."""
    width = len(_Total._fields)
    rows: list[dict[str, BindParameter[object]]] = [
        {name: bindparam(f"p{row * width + n}") for n, name in enumerate(_Total._fields)}
        for row in range(count)
    ]

    def statement(insert: InsertInto) -> ClauseElement:
        new = insert(entries).values(rows)
        later = new.excluded.finished_at > entries.c.finished_at
        return new.on_conflict_do_update(
            index_elements=entries.primary_key.columns,
            set_={
                "negated_score": entries.c.negated_score + new.excluded.negated_score,
                "finished_at": case((later, new.excluded.finished_at), else_=entries.c.finished_at),
                "games": entries.c.games + new.excluded.games,
            },
        ).returning(*_entry)

    return Query(statement, _Entry)


def _add_to_count(insert: InsertInto) -> Upsert:
    new = insert(board_counts).values(parameters(*board_counts.c.keys()))
    return new.on_conflict_do_update(
        index_elements=board_counts.primary_key.columns,
        set_={"players": board_counts.c.players + new.excluded.players},
    )


_ADD_TO_COUNT = Command(_add_to_count)
_DELETE_ENTRIES = Query(
    delete(entries).where(entries.c.player_id == bindparam("player_id")).returning(*_entry), _Entry
)


async def add(tx: Transaction, credits_: Iterable[Credit]) -> None:
    """Put results on their boards. The caller holds the player's row."""
    await _change_counts(tx, await _add_totals(tx, _totals(credits_)))


async def replace(tx: Transaction, player_id: str, credits_: Iterable[Credit]) -> None:
    """Make these results all that a player has on any board. The caller holds the player's row."""
    removed = await tx.all(_DELETE_ENTRIES, player_id=player_id)
    changes = await _add_totals(tx, _totals(credits_))
    changes.subtract((player_id, entry.board, entry.score) for entry in removed)
    await _change_counts(tx, changes)


async def remove_player(tx: Transaction, player_id: str) -> None:
    await replace(tx, player_id, ())


def _totals(credits_: Iterable[Credit]) -> dict[tuple[str, str], _Total]:
    """One for each player and board, since a statement may change a row only once."""
    totals: dict[tuple[str, str], _Total] = {}
    for player_id, board, score, finished_at, game_id in credits_:
        total = _Total(player_id, board, -score, finished_at, 1, game_id)
        if earlier := totals.get((player_id, board)):
            total = earlier._replace(
                negated_score=earlier.negated_score - score,
                finished_at=max(earlier.finished_at, finished_at),
                games=earlier.games + 1,
            )
        totals[player_id, board] = total
    return totals


async def _add_totals(tx: Transaction, totals: dict[tuple[str, str], _Total]) -> _Changes:
    changes = _Changes()
    waiting = list(totals.values())
    for start in range(0, len(waiting), _ENTRIES_AT_ONCE):
        batch = waiting[start : start + _ENTRIES_AT_ONCE]
        values = {f"p{n}": value for n, value in enumerate(chain.from_iterable(batch))}
        for player_id, board, score, games in await tx.all(_add_to_entries(len(batch)), **values):
            added = totals[player_id, board]
            changes[player_id, board, score] += 1
            if games > added.games:
                changes[player_id, board, score + added.negated_score] -= 1
    return changes


async def _change_counts(tx: Transaction, changes: _Changes) -> None:
    """Everyone wants these rows, so they are locked last, and in one order: no deadlock."""
    rows: Counter[tuple[str, int, int, int]] = Counter()
    for (player_id, board, score), change in changes.items():
        # SQLite has one writer anyway.
        lot = crc32(player_id.encode()) if tx.backend == "postgresql" else 0
        for shift, striped in STRIPED_BUCKETS.items():
            bucket = score >> shift
            rows[board, shift, bucket, lot % STRIPES[shift] if bucket < striped else 0] += change
    await tx.run_many(
        _ADD_TO_COUNT,
        [
            {"board": board, "shift": shift, "bucket": bucket, "stripe": stripe, "players": change}
            for (board, shift, bucket, stripe), change in sorted(rows.items())
            if change
        ],
    )
