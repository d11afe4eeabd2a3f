"""The boards of periods and of challenges."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Response
from fastapi.responses import PlainTextResponse

from citrusy.api.calls import Call
from citrusy.api.etags import client_has, etag
from citrusy.api.parameters import (
    Around,
    CursorOption,
    Format,
    Id,
    LeagueOption,
    Limit,
    PeriodText,
    VariantOption,
)
from citrusy.api.routing import api_router
from citrusy.api.streams import Stream
from citrusy.api.text import leaderboard_text
from citrusy.service.leaderboards import Board, PageWish
from citrusy.service.views.boards import Distribution, Leaderboard

router = api_router("Leaderboards")

_PAGE: dict[str, Any] = {
    "response_model": Leaderboard,
    "responses": {304: {"description": "No token was sent, and `If-None-Match` is the `ETag`."}},
}
_EVENTS: dict[str, Any] = {
    "response_class": Response,
    "responses": {
        200: {
            "description": "Events named `leaderboard`, each with a Leaderboard as its data.",
            "content": {"text/event-stream": {"schema": {"type": "string"}}},
        }
    },
}


@router.get("/leaderboards/{period}", **_PAGE)
async def get_leaderboard(
    call: Call,
    period: PeriodText,
    variant: VariantOption = "classic",
    limit: Limit = 25,
    cursor: CursorOption = None,
    around: Around = None,
    league: LeagueOption = None,
    form: Format = "json",
) -> Leaderboard | Response:
    """A page of a board. Longer periods add up a player's ranked daily scores.

    With a token the answer is current, and has `me`. Without one it may be a second old.
    """
    board = await call.service.leaderboards.of_period(period, variant)
    return await _page(call, board, PageWish(limit, cursor, around == "me", league), form)


@router.get("/leaderboards/{period}/distribution")
async def get_distribution(
    call: Call, period: PeriodText, variant: VariantOption = "classic", league: LeagueOption = None
) -> Distribution:
    """How many players have each score."""
    board = await call.service.leaderboards.of_period(period, variant)
    return await call.service.leaderboards.distribution(board, call.player, league)


@router.get("/leaderboards/{period}/events", **_EVENTS)
async def watch_leaderboard(
    call: Call, period: PeriodText, variant: VariantOption = "classic"
) -> Response:
    """The public top page: at once, and after each change, at most once a second."""
    return _events(call, lambda: call.service.leaderboards.of_period(period, variant))


@router.get("/challenges/{id}/leaderboard", **_PAGE)
async def get_challenge_leaderboard(
    call: Call,
    id_: Id,
    limit: Limit = 25,
    cursor: CursorOption = None,
    around: Around = None,
    league: LeagueOption = None,
    form: Format = "json",
) -> Leaderboard | Response:
    """A page of a challenge's board."""
    board = await call.service.leaderboards.of_challenge(id_)
    return await _page(call, board, PageWish(limit, cursor, around == "me", league), form)


@router.get("/challenges/{id}/leaderboard/distribution")
async def get_challenge_distribution(
    call: Call, id_: Id, league: LeagueOption = None
) -> Distribution:
    """How many of a challenge's players have each score."""
    board = await call.service.leaderboards.of_challenge(id_)
    return await call.service.leaderboards.distribution(board, call.player, league)


@router.get("/challenges/{id}/leaderboard/events", **_EVENTS)
async def watch_challenge_leaderboard(call: Call, id_: Id) -> Response:
    """A challenge's top page: at once, and after each change, at most once a second."""
    return _events(call, lambda: call.service.leaderboards.of_challenge(id_))


async def _page(call: Call, board: Board, wish: PageWish, form: Format) -> Leaderboard | Response:
    if call.player:
        view = await call.service.leaderboards.page(board, call.player, wish)
        return PlainTextResponse(leaderboard_text(view)) if form == "text" else view
    page = await call.worker.public_boards.page(board, wish)
    version = f"{page.digest}-{form}"
    headers = {"ETag": etag(version), "Cache-Control": "no-cache", "Vary": "Authorization"}
    if client_has(call, version):
        return Response(status_code=304, headers=headers)
    if form == "text":
        return PlainTextResponse(leaderboard_text(page.view), headers=headers)
    return Response(page.json, headers=headers, media_type="application/json")


def _events(call: Call, find_board: Callable[[], Awaitable[Board]]) -> Stream:
    events = call.worker.public_boards.events(find_board, call.address)
    return Stream(events, "text/event-stream", {"X-Accel-Buffering": "no"})
