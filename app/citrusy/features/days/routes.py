"""The daily deal."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import PlainTextResponse

from citrusy.features.access.guards import ANYONE, Anyone
from citrusy.features.boards.answers import players_in_words
from citrusy.features.days import days, records, views
from citrusy.http.dependencies import ContextDep
from citrusy.http.downloads import json_download
from citrusy.http.parameters import DateText, Format, LastDay, VariantOption
from citrusy.http.routing import api_router, refuses

router = api_router("Contests")


@router.get("/daily")
async def list_days(
    caller: Anyone,
    context: ContextDep,
    first: Annotated[
        str | None, Query(alias="from", description="By default, 61 days before `to`.")
    ] = None,
    last: LastDay = "today",
    variant: VariantOption = "classic",
) -> views.Days:
    """A calendar of up to 62 days, oldest first. It leaves out days that do not exist."""
    return await days.between(context, caller.player, first, last, variant)


@router.get("/daily/{date}", response_model=views.Day)
async def get_day(
    caller: Anyone,
    context: ContextDep,
    date: DateText,
    variant: VariantOption = "classic",
    form: Format = "json",
) -> views.Day | Response:
    """One day's contest, with the caller's game in it."""
    day = await days.get(context, caller.player, date, variant)
    return PlainTextResponse(_as_text(day)) if form == "text" else day


@router.get("/daily/{date}/par", dependencies=[ANYONE], openapi_extra=refuses("still_secret"))
async def get_day_par(
    context: ContextDep, date: DateText, variant: VariantOption = "classic"
) -> views.ParLine:
    """A final day's best line. It is `unavailable` while it is being computed."""
    return await days.par_line(context, date, variant)


@router.get(
    "/daily/{date}/record", response_model=views.DayRecord, openapi_extra=refuses("still_secret")
)
async def get_day_record(
    caller: Anyone,
    context: ContextDep,
    date: DateText,
    variant: VariantOption = "classic",
) -> Response:
    """A final day as one file, streamed from one snapshot. `citrusy verify` checks it."""
    filename, parts = await records.of_day(context, caller, date, variant)
    return json_download(context, parts, filename, caller.address)


def _as_text(day: views.Day) -> str:
    players = players_in_words(day.players, day.final)
    lines = [
        f"Citrusy, {day.variant}, day {day.number}, {day.date}: {players}",
        "",
        f"Start by:   {day.closes_at:%Y-%m-%d %H:%M} UTC",
        f"Finish by:  {day.final_at:%Y-%m-%d %H:%M} UTC",
        f"Standard:   {day.standard}",
        f"Par:        {'not known yet' if day.par is None else day.par}",
        f"Seed:       {day.seed or 'secret until the day is final'}",
        f"Commitment: {day.commitment}",
    ]
    if game := day.my_game:
        rank = f", rank {game.rank}" if game.rank else "" if game.ranked else ", unranked"
        lines.append(f"Your game:  {game.id}, {game.status}, score {game.score}{rank}")
    return "\n".join(lines) + "\n"
