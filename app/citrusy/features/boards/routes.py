"""The boards of days, weeks, months and all time."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Path, Query, Request, Response
from pydantic import BaseModel

from citrusy.features.access.guards import Anyone
from citrusy.features.boards import leaderboards, views
from citrusy.features.boards.answers import (
    EVENT_STREAM,
    NOT_MODIFIED,
    LeagueOption,
    PageOptions,
    board_events,
    board_page,
)
from citrusy.features.boards.statements import RankBy
from citrusy.http.dependencies import ContextDep, context_of
from citrusy.http.parameters import VariantOption, WholeQuery
from citrusy.http.routing import api_router

router = api_router("Leaderboards")


PeriodText = Annotated[
    str,
    Path(
        description="`today`, `yesterday`, `2026-12-25`, `this-week`, `last-week`, "
        "`2026-W52` (ISO), `this-month`, `last-month`, `2026-12` or `all-time`.",
        examples=["today", "this-week", "all-time"],
    ),
]


RankByOption = Annotated[
    RankBy, Query(description="The order of a week, a month or all time. A day has only one.")
]


class _Variant(BaseModel):
    variant: VariantOption = "classic"


class _PeriodOptions(PageOptions, _Variant):
    """`variant` comes first, since generated clients take parameters in their released order."""

    rank_by: RankByOption = "total"


_page_query = WholeQuery(_PeriodOptions)


@router.get(
    "/leaderboards/{period}",
    response_model=views.Leaderboard,
    responses=NOT_MODIFIED,
    openapi_extra=_page_query.openapi,
)
async def get_leaderboard(
    request: Request,
    caller: Anyone,
    period: PeriodText,
    options: Annotated[_PeriodOptions, Depends(_page_query)],
) -> Response:
    """A page of a board. Longer periods rank by the total of daily scores, or by rating.

    With a token the answer is current, and has `me`. Without one it may be a second old.
    """
    context = context_of(request)
    board = await leaderboards.of_period(context, period, options.variant, options.rank_by)
    return await board_page(request, context, caller, board, options)


@router.get("/leaderboards/{period}/distribution")
async def get_distribution(
    caller: Anyone,
    context: ContextDep,
    period: PeriodText,
    variant: VariantOption = "classic",
    league: LeagueOption = None,
) -> views.Distribution:
    """How many players have each score."""
    board = await leaderboards.of_period(context, period, variant)
    return await leaderboards.distribution(context, board, caller.player, league)


@router.get("/leaderboards/{period}/events", response_class=Response, responses=EVENT_STREAM)
async def watch_leaderboard(
    caller: Anyone,
    context: ContextDep,
    period: PeriodText,
    variant: VariantOption = "classic",
    rank_by: RankByOption = "total",
) -> Response:
    """The public top page: at once, and after each change, at most once a second."""
    find_board = partial(leaderboards.of_period, context, period, variant, rank_by)
    return board_events(context, caller, find_board)
