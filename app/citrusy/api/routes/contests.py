"""The daily deal and challenges."""

from typing import Annotated

from fastapi import Query, Response

from citrusy.api.bodies import NewChallenge
from citrusy.api.calls import Call, PlayerCall
from citrusy.api.parameters import CursorOption, DateText, Id, Limit, VariantOption
from citrusy.api.routing import api_router, refuses
from citrusy.api.streams import json_download
from citrusy.engine import Variant
from citrusy.service import limits
from citrusy.service.records import record_parts
from citrusy.service.views import contests as views
from citrusy.store.contests import Contest

router = api_router("Contests")


@router.get("/daily")
async def list_days(
    call: Call,
    first: Annotated[
        str | None, Query(alias="from", description="By default, 61 days before `to`.")
    ] = None,
    last: Annotated[
        str, Query(alias="to", description="`today`, `yesterday` or a date.")
    ] = "today",
    variant: VariantOption = "classic",
) -> views.Days:
    """A calendar of up to 62 days, oldest first. It leaves out days that do not exist."""
    read_date = call.service.calendar.read_date
    start = None if first is None else read_date(first, "from")
    return await call.service.reports.days(call.player, start, read_date(last, "to"), variant)


@router.get("/daily/{date}")
async def get_day(call: Call, date: DateText, variant: VariantOption = "classic") -> views.Day:
    """One day's contest, with the caller's game in it."""
    return await call.service.reports.day(call.player, await _day(call, date, variant))


@router.get("/daily/{date}/par", openapi_extra=refuses("still_secret"))
async def get_day_par(
    call: Call, date: DateText, variant: VariantOption = "classic"
) -> views.ParLine:
    """A final day's best line. It is `unavailable` while it is being computed."""
    return await call.service.reports.par_line(await _day(call, date, variant))


@router.get(
    "/daily/{date}/record", response_model=views.DayRecord, openapi_extra=refuses("still_secret")
)
async def get_day_record(
    call: Call, date: DateText, variant: VariantOption = "classic"
) -> Response:
    """A final day as one file, streamed from one snapshot. `citrusy verify` checks it."""
    call.service.limits.count(limits.DOWNLOADS_BY_ADDRESS, call.address)
    contest = await _day(call, date, variant)
    edition = await call.service.editions.get(contest.edition_id)
    return json_download(
        record_parts(call.service.db, contest, edition),
        f"citrusy-{contest.date}-{variant}.json",
        call.worker.downloads.take(call.address),
    )


@router.post("/challenges", status_code=201, openapi_extra=refuses("limit_reached"))
async def create_challenge(call: PlayerCall, body: NewChallenge) -> views.Challenge:
    """Make a private contest. The browser client opens it at `/c/{id}`."""
    call.count(limits.CREATIONS_BY_ADDRESS, limits.CREATIONS_BY_PLAYER)
    contest = await call.service.contests.make_challenge(call.player, body.variant, body.hours)
    call.created(f"/v1/challenges/{contest.id}")
    return await call.service.reports.challenge(call.player, contest)


@router.get("/challenges")
async def list_challenges(
    call: PlayerCall, limit: Limit = 25, cursor: CursorOption = None
) -> views.ChallengeList:
    """The challenges that the caller made or played, newest first."""
    return await call.service.reports.challenges(call.player, limit, cursor)


@router.get("/challenges/{id}")
async def get_challenge(call: Call, id_: Id) -> views.Challenge:
    """A challenge, with the caller's game in it."""
    return await call.service.reports.challenge(
        call.player, await call.service.contests.challenge(id_)
    )


@router.get("/challenges/{id}/par", openapi_extra=refuses("still_secret"))
async def get_challenge_par(call: Call, id_: Id) -> views.ParLine:
    """A final challenge's best line. It is `unavailable` while it is being computed."""
    return await call.service.reports.par_line(await call.service.contests.challenge(id_))


async def _day(call: Call, text: str, variant: Variant) -> Contest:
    return await call.service.contests.day(call.service.calendar.read_date(text), variant)
