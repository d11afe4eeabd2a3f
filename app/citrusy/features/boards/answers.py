"""How the routes of periods and of challenges are asked for a board, and answer with it."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, Literal

from fastapi import Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from citrusy.core.context import Context
from citrusy.drawing import BoardLine, draw_leaderboard
from citrusy.features.access.callers import Caller
from citrusy.features.boards import leaderboards, public_pages, views
from citrusy.features.boards.leaderboards import PAGE_SIZE, Board, PageQuery
from citrusy.http.etags import client_has, etag
from citrusy.http.parameters import CursorOption, Format, Limit
from citrusy.http.streams import Stream

NOT_MODIFIED: dict[int | str, dict[str, Any]] = {
    304: {"description": "No token was sent, and `If-None-Match` is the `ETag`."}
}
EVENT_STREAM: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "Events named `leaderboard`, each with a Leaderboard as its data.",
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    }
}

_KEPT_FOR_A_SECOND = {
    "Cache-Control": "max-age=0, s-maxage=1",  # by a proxy; a browser asks each time
    "Vary": "Authorization, Citrusy-Token",
}


Around = Annotated[
    Literal["me"] | None, Query(description="The page with the caller in its middle.")
]
LeagueOption = Annotated[
    str | None, Query(description="A league's id: only its members are counted.")
]


class PageOptions(BaseModel):
    limit: Limit = PAGE_SIZE
    cursor: CursorOption = None
    around: Around = None
    league: LeagueOption = None
    form: Format = "json"


async def board_page(
    request: Request, context: Context, caller: Caller, board: Board, options: PageOptions
) -> Response:
    query = PageQuery(options.limit, options.cursor, options.around == "me", options.league)
    if caller.player:
        view = await leaderboards.page(context, board, caller.player, query)
        if options.form == "text":
            return PlainTextResponse(_as_text(view))
        return Response(public_pages.PAGE_JSON.dump_json(view), media_type="application/json")
    page = await public_pages.page(context, board, query)
    version = f"{page.digest}-{options.form}"
    headers = {"ETag": etag(version), **_KEPT_FOR_A_SECOND}
    if client_has(request, version):
        return Response(status_code=304, headers=headers)
    if options.form == "text":
        return PlainTextResponse(_as_text(page.view), headers=headers)
    return Response(page.json, headers=headers, media_type="application/json")


def board_events(
    context: Context, caller: Caller, find_board: Callable[[], Awaitable[Board]]
) -> Stream:
    events = public_pages.events(context, find_board, caller.address)
    return Stream(events, "text/event-stream", {"X-Accel-Buffering": "no"})


def _as_text(board: views.Leaderboard) -> str:
    def line(entry: views.Entry) -> BoardLine:
        mine = board.me is not None and entry.player.id == board.me.player.id
        return BoardLine(
            entry.rank, entry.player.name, entry.score, entry.games, mine, entry.rating
        )

    players = players_in_words(board.players, board.final)
    heading = f"Citrusy, {board.variant}, {board.period}: {players}"
    text = draw_leaderboard(
        heading, [line(e) for e in board.entries], line(board.me) if board.me else None
    )
    return f"{text}\nMore with cursor={board.next}\n" if board.next else text


def players_in_words(count: int, final: bool) -> str:
    return f"{count} player{'s' * (count != 1)}{', final' * final}"
