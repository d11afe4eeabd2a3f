"""Boards as everyone without a token sees them: read once a second, however many ask or watch."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import NamedTuple

from pydantic import TypeAdapter

from citrusy.clock import SECOND, Instant
from citrusy.core.context import Context, per_worker
from citrusy.errors import Unavailable
from citrusy.features.boards import leaderboards, views
from citrusy.features.boards.leaderboards import Board, PageQuery
from citrusy.http.etags import version_of
from citrusy.http.streams import StreamLimit
from citrusy.settings import rates

MAX_EVENT_STREAMS = 5000

_MOST_PAGES = 512
_QUIET_SECONDS = 14  # proxies close a connection that stays silent for long
_CROWD = 1000  # more watchers than this hear every other second, so that play keeps its speed

PAGE_JSON = TypeAdapter(views.Leaderboard)


class PublicPage(NamedTuple):
    view: views.Leaderboard
    json: bytes
    digest: str


@per_worker
def watchers(context: Context) -> StreamLimit:
    by_address = context.limits.most(rates.EVENT_STREAMS)
    return StreamLimit("event streams", MAX_EVENT_STREAMS, by_address)


@per_worker
def _pages(_: Context) -> dict[tuple[Board, PageQuery], tuple[Instant, asyncio.Task[PublicPage]]]:
    return {}


async def page(context: Context, board: Board, query: PageQuery) -> PublicPage:
    pages, now = _pages(context), context.clock()
    read_at, reading = pages.get((board, query), (0, None))
    if reading is None or not 0 <= now - read_at < SECOND:
        if len(pages) >= _MOST_PAGES:
            pages.clear()
        reading = asyncio.create_task(_read(context, board, query))
        pages[board, query] = now, reading
    return reading.result() if reading.done() else await asyncio.shield(reading)


async def events(
    context: Context, find_board: Callable[[], Awaitable[Board]], address: str
) -> AsyncGenerator[bytes]:
    """The top page now, and after each change. Watching `today` follows it past midnight."""
    with watchers(context).hold_one(address):
        sent = await page(context, await find_board(), PageQuery())
        yield b"retry: 3000\n" + _event(sent)
        quiet = 0
        while not context.stopping:
            pause = 1 if watchers(context).open <= _CROWD else 2
            await asyncio.sleep(pause)
            try:
                latest = await page(context, await find_board(), PageQuery())
            except Unavailable:
                latest = sent
            if latest.digest != sent.digest:
                sent, quiet = latest, 0
                yield _event(latest)
            elif (quiet := quiet + pause) >= _QUIET_SECONDS:
                quiet = 0
                yield b": still here\n\n"
            else:
                yield b""


async def _read(context: Context, board: Board, query: PageQuery) -> PublicPage:
    view = await leaderboards.page(context, board, None, query)
    json = PAGE_JSON.dump_json(view)
    return PublicPage(view, json, version_of(json))


def _event(top: PublicPage) -> bytes:
    return b"event: leaderboard\ndata: %b\n\n" % top.json
