"""Checking a record's entries one by one: the game, the order, the rank, and nobody twice."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime

from citrusy.engine import Game
from citrusy.proof.errors import ProofError, Refuted
from citrusy.proof.fields import Fields
from citrusy.proof.games import play_out

_NAME_LENGTH = 40
_INDEX_CACHE_KIB = 512


def check_entries(start: Game, entries: Iterable[object]) -> tuple[int, int | None]:
    """Check every entry, and return their number and the best score."""
    try:
        # An empty name makes a temporary database on disk, so memory does not grow with the board.
        with closing(sqlite3.connect("")) as index:
            board = _Board(start, index)
            for entry in entries:
                board.add(entry)
    except sqlite3.Error as error:
        raise ProofError(f"Cannot keep an index in the temporary folder: {error}.") from None
    return board.count, board.best


class _Board:
    def __init__(self, start: Game, index: sqlite3.Connection) -> None:
        self.count = 0
        self.best: int | None = None
        self._start = start
        self._rank = 0
        self._last: tuple[int, datetime] | None = None
        self._index = index
        index.executescript(f"""
            PRAGMA journal_mode = OFF;
            PRAGMA cache_size = -{_INDEX_CACHE_KIB};
            CREATE TABLE seen (kind, id, entry, PRIMARY KEY (kind, id)) WITHOUT ROWID;
        """)

    def add(self, value: object) -> None:
        self.count += 1
        entry = Fields.of(value, f"Entry {self.count}")
        player = Fields(entry.get("player", dict), f"{entry.place}, player")
        entry = Fields(entry.values, f"{entry.place} ({player.get('name', str)[:_NAME_LENGTH]})")
        self._check_once("player", player.get("id", str), entry)
        self._check_once("game", entry.get("game_id", str), entry)
        self._check_standing(play_out(self._start, entry).score, entry)

    def _check_once(self, kind: str, identifier: str, entry: Fields) -> None:
        try:
            self._index.execute("INSERT INTO seen VALUES (?, ?, ?)", (kind, identifier, self.count))
        except sqlite3.IntegrityError:
            query = "SELECT entry FROM seen WHERE kind = ? AND id = ?"
            (first,) = self._index.execute(query, (kind, identifier)).fetchone()
            raise Refuted(
                f"{entry.place}: this {kind} is already listed as entry {first}."
            ) from None

    def _check_standing(self, score: int, entry: Fields) -> None:
        finished_at = entry.moment("finished_at")
        if self._last is None:
            self.best, self._rank = score, 1
        elif score < self._last[0]:
            self._rank = self.count
        elif score > self._last[0]:
            raise Refuted(f"{entry.place} is out of order: {score} comes after {self._last[0]}.")
        elif finished_at < self._last[1]:
            raise Refuted(
                f"{entry.place} is out of order: it reached {score} before the entry above."
            )
        self._last = score, finished_at
        claimed = entry.get("rank", int)
        if claimed != self._rank:
            raise Refuted(f"{entry.place}: the rank is given as {claimed}, but it is {self._rank}.")
