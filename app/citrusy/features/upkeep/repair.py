"""`citrusy db repair-days`: undoes what a clock that ran ahead did to the days still to come."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from citrusy.clock import HOUR, Instant, to_datetime
from citrusy.db.session import Database
from citrusy.features.contests import statements as contest_rows
from citrusy.features.contests.site import require_a_set_clock
from citrusy.features.contests.statements import Contest
from citrusy.features.games.standings import recount
from citrusy.features.players import statements as player_rows
from citrusy.features.staff.action_log import log_action
from citrusy.features.staff.callers import COMMAND_LINE
from citrusy.features.upkeep import statements

_LONGEST_HONEST_WAIT = HOUR  # but for a day's storage, whose count may as well start again


class Plan(NamedTuple):
    """What a repair would do, if the clock is right."""

    today: str | None
    """In the site's time zone, if it has one yet."""
    latest_time: Instant | None
    games_by_day: dict[Contest, int]
    new_first_date: str | None


class Repaired(NamedTuple):
    games_set_free: int
    beyond_repair: list[Contest]
    """These have begun, and their seeds were shown too early."""


async def plan_repair(db: Database, now: Instant) -> Plan:
    require_a_set_clock(now)
    async with db.read() as snapshot:
        days = await statements.days_to_come(snapshot, now)
        games = {day: len(await statements.competitors(snapshot, day.id)) for day in days}
        stored = await contest_rows.read_site(snapshot)
    if stored is None:
        return Plan(None, None, games, None)
    today = to_datetime(now).astimezone(ZoneInfo(stored.timezone)).date().isoformat()
    return Plan(today, stored.latest_time, games, today if today < stored.first_date else None)


async def repair_days(db: Database, plan: Plan, now: Instant) -> Repaired:
    """A withdrawn day is made again by its first reader. This is safe to stop and to repeat."""
    games_set_free = sum([await _withdraw(db, contest) for contest in plan.games_by_day])
    async with db.write() as tx:
        if stored := await contest_rows.read_site(tx):
            await contest_rows.set_back(tx, plan.new_first_date or stored.first_date, now)
        await statements.drop_waits_beyond(tx, now + _LONGEST_HONEST_WAIT)
        withdrawn = f"{len(plan.games_by_day)} withdrawn"
        await log_action(tx, COMMAND_LINE, now, "repair_days", detail=withdrawn)
    return Repaired(games_set_free, await statements.sealed_early(db, now))


async def _withdraw(db: Database, contest: Contest) -> int:
    """Its games are kept as free games. Gives the number of those that were ranked."""
    games = 0
    while True:
        for player_id in await statements.competitors(db, contest.id):
            async with db.write() as tx:
                player = await player_rows.lock(tx, player_id)
                await statements.set_game_free(tx, contest, player_id)
                if player:
                    await recount(tx, player)
                    games += 1
        async with db.write() as tx:
            if await statements.delete_unless_played(tx, contest):
                return games
