"""The daily deal."""

from contextlib import suppress
from datetime import date

from citrusy.core.context import Context
from citrusy.engine import Variant
from citrusy.features.contests import contests, par, site
from citrusy.features.contests.statements import Contest
from citrusy.features.days import summaries, views
from citrusy.features.players.statements import Player

MAX_CALENDAR_DAYS = 62


async def get(context: Context, player: Player | None, day: str, variant: Variant) -> views.Day:
    contest = await contests.named_day(context, day, variant)
    par.want(context, contest)
    return await _view(context, player, contest)


async def between(
    context: Context, player: Player | None, first: str | None, last: str, variant: Variant
) -> views.Days:
    """Oldest first. Without `first`, it goes as far back as a calendar may."""
    await site.catch_up(context)
    days = context.calendar.read_days(first, last, usual=MAX_CALENDAR_DAYS, most=MAX_CALENDAR_DAYS)
    found = []
    for day in days:
        with suppress(contests.NotDealt):
            found.append(await _view(context, player, await contests.day(context, day, variant)))
    return views.Days(found)


async def par_line(context: Context, day: str, variant: Variant) -> views.ParLine:
    return await summaries.par_line(context, await contests.named_day(context, day, variant))


async def _view(context: Context, player: Player | None, contest: Contest) -> views.Day:
    day = date.fromisoformat(str(contest.date))
    number = (day - context.calendar.first_date).days + 1
    summary = await summaries.summary(context, player, contest)
    assert contest.standard is not None
    return views.Day(**vars(summary), date=day, number=number, standard=contest.standard)
