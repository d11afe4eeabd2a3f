"""Fills a database with one day's players, each with a real game and its entries."""

import asyncio
import json
import random
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from benchmarks.load import bulk
from benchmarks.load.people import SEED, Account, account, line
from citrusy.clock import HOUR, SECOND, Instant, system_clock
from citrusy.core import keys
from citrusy.core.calendar import ALL_TIME, ONE_DAY, Calendar, day_period, month_of, week_of
from citrusy.engine import BUILTIN_EDITION, RULES_VERSION, VARIANTS
from citrusy.features.boards.statements import COARSE, FINE
from citrusy.features.players.name_keys import keys_of
from citrusy.settings import Settings

DIFFERENT_TOTALS = 20_000
TIE_SHARE = 10
"""Every tenth player has the same score: a tie of 100,000 on a board of a million."""

_LINES = 500


class Day(NamedTuple):
    """The contest that everyone plays."""

    id: str
    date: str
    opens_at: Instant


def tie_score() -> int:
    return sorted(line(number).score for number in range(_LINES))[_LINES // 2]


async def fill(
    settings: Settings,
    finished: int,
    *,
    signed_in: int,
    playing: int,
    days_ago: int,
    veterans: bool,
) -> Day:
    """Accounts from 0 have `finished`, and the `playing` ones after them have only begun.

    It makes and fills the tables of release 1.1.0, from which any later commit can migrate. With
    `veterans`, the all-time totals are made up, as if from a year of play.
    """
    url = settings.database_url
    await bulk.create_tables(url, "0002")
    day = await _add_day(url, settings.timezone, days_ago)
    everyone = sorted(map(account, range(finished + playing)), key=lambda each: each.id)
    await bulk.insert(
        url,
        "players",
        "id name spelling_key look_key recovery_hash created_at",
        (_player(each, day) for each in everyone),
    )
    online = (each for each in everyone if not signed_in <= each.number < finished)
    tokens = ((keys.digest(each.token), each.id, day.opens_at) for each in online)
    await bulk.insert(url, "tokens", "hash player_id created_at", tokens)
    # As on a real server, the games under way are the newest rows.
    everyone.sort(key=lambda each: (each.number >= finished, each.game_id))
    await bulk.insert(
        url,
        "games",
        "id player_id mode contest_id variant edition_id rules_version seed_chosen ranked "
        "started_at moves score finished_at",
        _games(everyone, finished, day),
    )
    await asyncio.to_thread(_derive_boards, url, day, veterans)
    return day


async def _add_day(url: str, timezone: str, days_ago: int) -> Day:
    calendar = Calendar(system_clock, timezone, date.min)
    day = calendar.today() - days_ago * ONE_DAY
    opens_at, closes_at = calendar.start_of(day), calendar.start_of(day + ONE_DAY)
    edition = BUILTIN_EDITION
    await bulk.insert(url, "site", "id timezone first_date", [(1, timezone, day.isoformat())])
    await bulk.insert(url, "editions", "id content", [(edition.id, json.dumps(edition.to_data()))])
    terms = (day.isoformat(), edition.id, RULES_VERSION, SEED)
    times = (opens_at, closes_at, closes_at + HOUR)
    await bulk.insert(
        url,
        "contests",
        "id variant date edition_id rules_version seed opens_at closes_at final_at par par_moves",
        [
            (day_period(day).board(variant), variant, *terms, *times, line(0).score, line(0).stored)
            for variant in VARIANTS
        ],
    )
    return Day(day_period(day).board("classic"), day.isoformat(), opens_at)


def _arrival(each: Account, day: Day) -> Instant:
    return day.opens_at + int(each.game_id, 16) % (10 * HOUR)


def _player(each: Account, day: Day) -> tuple[object, ...]:
    recovery_hash = bytes.fromhex(each.id.ljust(64, "0"))
    return each.id, *keys_of(each.name), recovery_hash, _arrival(each, day)


def _games(everyone: list[Account], finished: int, day: Day) -> Iterator[tuple[object, ...]]:
    lines, tie = [line(number) for number in range(_LINES)], tie_score()
    tied = [each for each in lines if each.score == tie]
    others = [each for each in lines if each.score != tie]
    terms = ("daily", day.id, "classic", BUILTIN_EDITION.id, RULES_VERSION, False, True)
    chance = random.Random(2)
    for each in everyone:
        started_at = _arrival(each, day)
        begun = (each.game_id, each.id, *terms, started_at)
        if each.number < finished:
            played = chance.choice(others if each.number % TIE_SHARE else tied)
            seconds = chance.randrange(60, 600)
            yield *begun, played.stored, played.score, started_at + seconds * SECOND
        else:
            yield *begun, "", None, None


def _derive_boards(url: str, day: Day, veterans: bool) -> None:
    today = date.fromisoformat(day.date)
    for period in (day_period(today), week_of(today), month_of(today), ALL_TIME):
        score = f"finished_at % {DIFFERENT_TOTALS}" if veterans and period is ALL_TIME else "score"
        game_id = "id" if period == day_period(today) else "NULL"
        bulk.execute(
            url,
            "INSERT INTO entries (player_id, board, negated_score, finished_at, games, game_id) "
            f"SELECT player_id, '{period.board('classic')}', -({score}), finished_at, 1, {game_id} "
            "FROM games WHERE score IS NOT NULL ORDER BY player_id",
        )
    for shift in (FINE, COARSE):
        bulk.execute(
            url,
            "INSERT INTO board_counts (board, shift, bucket, stripe, players) "
            f"SELECT board, {shift}, (-negated_score) >> {shift}, 0, count(*) "
            "FROM entries GROUP BY 1, 3",
        )
