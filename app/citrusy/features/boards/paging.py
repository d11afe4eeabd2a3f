"""Finds one page of a board, whether it is read from its index or held in a list."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from citrusy.db.session import Session
from citrusy.features.boards import windows
from citrusy.features.boards.statements import Entry, Key, RankBy, Tally
from citrusy.features.boards.windows import Window

_LAST_ID = "z" * 20


class Rows(Protocol):
    """One board, as one reader sees it. Each window is a snapshot, and a page is cut from one."""

    async def top(self, count: int) -> Window: ...
    async def after(self, key: Key, count: int) -> Window: ...
    async def before(self, key: Key, count: int) -> Window: ...
    async def around_me(self, above: int, below: int) -> Window: ...


class WholeBoard(NamedTuple):
    session: Session
    board: str
    rank_by: RankBy
    player_id: str | None

    async def top(self, count: int) -> Window:
        return await windows.top(*self, count)

    async def after(self, key: Key, count: int) -> Window:
        return await windows.after(*self, key, count)

    async def before(self, key: Key, count: int) -> Window:
        return await windows.before(*self, key, count)

    async def around_me(self, above: int, below: int) -> Window:
        return await windows.around(*self, above, below)


class LeagueBoard:
    """A league is small enough to be read whole."""

    def __init__(self, entries: Iterable[Entry], player_id: str | None) -> None:
        self._entries = sorted(entries, key=lambda entry: entry.key)
        self._keys = [entry.key for entry in self._entries]
        self._me = next((entry for entry in self._entries if entry.player.id == player_id), None)

    async def top(self, count: int) -> Window:
        return self._window(0, count)

    async def after(self, key: Key, count: int) -> Window:
        start = bisect_right(self._keys, key)
        return self._window(start, start + count)

    async def before(self, key: Key, count: int) -> Window:
        end = bisect_left(self._keys, key)
        return self._window(end - count, end)

    async def around_me(self, above: int, below: int) -> Window:
        if self._me is None:
            return self._window(0, 0)
        place = self._entries.index(self._me)
        return self._window(place - above, place + 1 + below)

    def _window(self, start: int, end: int) -> Window:
        entries, me = self._entries[max(start, 0) : end], self._me
        first_tally = self._tally(entries[0].mark if entries else 0)
        return Window(entries, first_tally, (me, self._tally(me.mark)) if me else None)

    def _tally(self, mark: int) -> Tally:
        marks = [entry.mark for entry in self._entries]
        return Tally(sum(other > mark for other in marks), marks.count(mark), len(marks))


class Page(NamedTuple):
    entries: list[Entry]
    ranks: list[int]
    players: int
    mine: tuple[Entry, Tally] | None
    previous: Key | None
    """The entries before this key are the page before."""
    next: Key | None


async def first_page(rows: Rows, limit: int) -> Page:
    window = await rows.top(limit)
    return _cut(window, 0, limit, goes_on=window.first_tally.players > limit)


async def page_after(rows: Rows, key: Key, limit: int) -> Page:
    page = _cut(await rows.after(key, limit + 1), 0, limit)
    # If those who came next have been erased, the way back includes the entry at the key.
    previous = page.entries[0].key if page.entries else key._replace(player_id=_LAST_ID)
    return page._replace(previous=previous)


async def page_before(rows: Rows, key: Key, limit: int) -> Page:
    window = await rows.before(key, limit + 1)
    if not window.entries:
        return await first_page(rows, limit)
    return _cut(window, max(len(window.entries) - limit, 0), limit, goes_on=True)


async def page_around_me(rows: Rows, limit: int) -> Page:
    """A full page, with the reader as near its middle as the ends of the board allow."""
    room_above = (limit - 1) // 2
    window = await rows.around_me(room_above + 1, limit - room_above)
    if window.mine and len(window.entries) < limit + 2:  # near an end, the other side gives more
        window = await rows.around_me(limit, limit)
    if window.mine is None:
        return await first_page(rows, limit)
    start = window.entries.index(window.mine[0]) - room_above
    return _cut(window, max(min(start, len(window.entries) - limit), 0), limit)


def _cut(window: Window, start: int, limit: int, *, goes_on: bool = False) -> Page:
    """Entries that are left over at either end show that the board goes on there."""
    end = start + limit
    entries, ranks = window.entries[start:end], list(_ranks(window))[start:end]
    previous = entries[0].key if start else None
    following = entries[-1].key if goes_on or end < len(window.entries) else None
    return Page(entries, ranks, window.first_tally.players, window.mine, previous, following)


def _ranks(window: Window) -> Iterator[int]:
    """The window may begin inside a tie. Every later tie in it begins where it is seen to."""
    above, level, _ = window.first_tally
    rank, next_rank = above + 1, above + level + 1
    mark = first_mark = window.entries[0].mark if window.entries else 0
    for entry in window.entries:
        if entry.mark != mark:
            rank, mark = next_rank, entry.mark
        next_rank += mark != first_mark
        yield rank
