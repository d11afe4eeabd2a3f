"""How a player stands in each of their leagues, for a home screen."""

from collections import defaultdict
from datetime import date
from operator import attrgetter

from citrusy.core.calendar import ONE_DAY, Period, day_period, month_of, week_of
from citrusy.core.context import Context
from citrusy.engine import Variant
from citrusy.features.boards import careers
from citrusy.features.boards.credits import Credit
from citrusy.features.boards.ratings import as_shown
from citrusy.features.boards.results import credits_for
from citrusy.features.comparing import statements, views
from citrusy.features.comparing.statements import Seated
from citrusy.features.leagues import statements as league_rows
from citrusy.features.players.statements import Player


async def of_player(context: Context, player: Player, variant: Variant) -> views.Standings:
    today = context.calendar.today()
    months = await careers.months_of(context, player.id)
    this_month = month_of(today).board(variant)
    month = next((each for each in months if each.board == this_month), None)
    earlier = month and await _without_today(context, month, variant, today)
    runs = careers.runs_of(months, variant)
    return views.Standings(
        latest_streak=views.Streak(*runs[-1]) if runs else None,
        streak=careers.stats_of(months, variant, today).streak,
        month_rating=as_shown(month.rating if month else None),
        month_rating_before_today=as_shown(earlier.rating if earlier else None),
        leagues=await _in_leagues(context, player, variant, today),
    )


async def _without_today(context: Context, month: Credit, variant: Variant, today: date) -> Credit:
    if not (month.days or 0) >> (today.day - 1):
        return month
    day = today.isoformat()
    results = await statements.results_between(context.db, month.player_id, variant, day, day)
    return next((month.before(c) for c in credits_for(results) if c.board == month.board), month)


async def _in_leagues(
    context: Context, player: Player, variant: Variant, today: date
) -> list[views.LeagueStandings]:
    if not (leagues := await league_rows.of_player(context.db, player.id)):
        return []
    periods = {
        "today": day_period(today),
        "yesterday": day_period(today - ONE_DAY),
        "week": week_of(today),
    }
    boards = {name: period.board(variant) for name, period in periods.items()}
    entries = defaultdict(list)
    for entry in await statements.in_leagues_of(context.db, player.id, **boards):
        entries[entry.league_id, entry.board].append(entry)
    return [
        views.LeagueStandings(
            league.id,
            league.name,
            **{
                name: _place(period, entries[league.id, boards[name]], player.id)
                for name, period in periods.items()
            },
        )
        for league in sorted(leagues, key=attrgetter("created_at", "id"), reverse=True)
    ]


def _place(period: Period, entries: list[Seated], player_id: str) -> views.LeaguePlace:
    entries.sort(key=lambda entry: (-entry.mark, entry.finished_at, entry.player.id))
    marks = [entry.mark for entry in entries]
    ranks = (marks.index(entry.mark) + 1 for entry in entries if entry.player.id == player_id)
    leaders = [entry.player for entry in entries if entry.mark == marks[0]]
    return views.LeaguePlace(period.name, len(entries), next(ranks, None), leaders)
