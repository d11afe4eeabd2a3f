"""The daily results of a player, or of a league's members, day by day."""

import asyncio
from datetime import date

from citrusy.core.calendar import ONE_DAY, day_period
from citrusy.core.context import Context
from citrusy.engine import Variant
from citrusy.features.boards import friends
from citrusy.features.boards.ratings import points_of
from citrusy.features.boards.results import Result
from citrusy.features.comparing import statements, views
from citrusy.features.contests import contests, site
from citrusy.features.leagues import leagues
from citrusy.features.players import players
from citrusy.features.players.statements import Player

USUAL_DAYS = 30
MOST_DAYS_OF_A_PLAYER = 366
MOST_DAYS_OF_A_LEAGUE = 62

_DAYS_THAT_MAY_BE_OPEN = 3  # today, and a grace of up to a day, which a clock change may stretch


async def of_player(
    context: Context,
    reader: Player | None,
    player_id: str,
    variant: Variant,
    first: str | None,
    last: str,
) -> views.PlayerResults:
    days = await _range(context, reader, variant, first, last, MOST_DAYS_OF_A_PLAYER)
    player = await players.get_public(context.db, player_id)
    theirs = await days.results_of(player.id)
    if reader is None or reader.id == player.id:
        return views.PlayerResults(theirs, None)
    return views.PlayerResults(theirs, _head_to_head(await days.results_of(reader.id), theirs))


async def of_league(
    context: Context, reader: Player, league_id: str, variant: Variant, first: str | None, last: str
) -> views.LeagueResults:
    days = await _range(context, reader, variant, first, last, MOST_DAYS_OF_A_LEAGUE)
    members = []
    for member in (await leagues.get(context, reader, league_id)).members:
        members.append(views.MemberResults(member, await days.results_of(member.id)))
        await asyncio.sleep(0)  # SQLite's reads never give way to a request by themselves
    return views.LeagueResults(members)


class _Range:
    """Some days of one variant, as one reader may see them."""

    def __init__(
        self, context: Context, reader: Player | None, variant: Variant, days: list[date]
    ) -> None:
        self._db, self._variant, self._days = context.db, variant, days
        self._reader_id = reader.id if reader else None
        self.open_days: dict[str, friends.MayRead] = {}

    async def results_of(self, player_id: str) -> list[views.DailyResult]:
        if not self._days:
            return []
        ends = self._days[0].isoformat(), self._days[-1].isoformat()
        found = await statements.results_between(self._db, player_id, self._variant, *ends)
        return [self._view(result) for result in found]

    def _view(self, result: Result) -> views.DailyResult:
        assert result.date is not None
        assert result.standard is not None
        may_read = self.open_days.get(result.contest_id, friends.everyone)
        is_readable = result.player_id == self._reader_id or (
            result.score is not None and may_read(result.player_id)
        )
        return views.DailyResult(
            date=date.fromisoformat(result.date),
            score=result.score,
            standard=result.standard,
            points=points_of(result.score, result.standard),
            game_id=result.game_id if is_readable else None,
        )


async def _range(
    context: Context,
    reader: Player | None,
    variant: Variant,
    first: str | None,
    last: str,
    most: int,
) -> _Range:
    await site.catch_up(context)
    days = context.calendar.read_days(first, last, usual=USUAL_DAYS, most=most)
    found = _Range(context, reader, variant, days)
    oldest_open = context.calendar.today() - (_DAYS_THAT_MAY_BE_OPEN - 1) * ONE_DAY
    for day in days[-_DAYS_THAT_MAY_BE_OPEN:]:
        if day >= oldest_open:
            board = day_period(day).board(variant)
            if (contest := await contests.find(context, board)) is None:
                found.open_days[board] = friends.nobody  # it may be dealt and played meanwhile
            elif not contest.final:
                found.open_days[board] = await friends.in_open_contest(context.db, reader, contest)
    return found


def _head_to_head(
    mine: list[views.DailyResult], theirs: list[views.DailyResult]
) -> views.HeadToHead:
    my_scores = {result.date: result.score for result in mine}
    leads = [
        my_score - result.score
        for result in theirs
        if result.score is not None and (my_score := my_scores.get(result.date)) is not None
    ]
    return views.HeadToHead(
        won=sum(lead > 0 for lead in leads),
        lost=sum(lead < 0 for lead in leads),
        tied=leads.count(0),
    )
