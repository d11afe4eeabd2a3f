"""Fills a database with years of days, a league of veterans, and a hoarder of free games."""

import json
from collections.abc import Iterator
from datetime import date
from itertools import product

from benchmarks.load import bulk
from benchmarks.load.people import SEED, account, line
from citrusy.clock import HOUR, MINUTE, system_clock
from citrusy.core import keys
from citrusy.core.calendar import ONE_DAY, Calendar, day_period
from citrusy.db.opening import open_database
from citrusy.engine import BUILTIN_EDITION, RULES_VERSION, VARIANTS, Game
from citrusy.features.contests.playback import replay
from citrusy.features.games.standings import recount
from citrusy.features.players import statements as player_rows
from citrusy.features.players.name_keys import keys_of
from citrusy.settings import Settings
from citrusy.solver.standard import standard_of, trial_scores

*VETERANS, HOARDER, BYSTANDER = EVERYONE = [account(number) for number in range(22)]
LEAGUE_ID = "1" * 20

_LINES = 20
_GAME = (
    "edition_id rules_version seed_chosen id player_id mode contest_id variant seed ranked "
    "started_at moves score finished_at"
)
_TERMS = (BUILTIN_EDITION.id, RULES_VERSION)


async def fill(settings: Settings, days: int, heap: int) -> None:
    """Each veteran has finished both variants on 11 days in 12, up to yesterday."""
    url, calendar = settings.database_url, Calendar(system_clock, settings.timezone, date.min)
    past = [calendar.today() - back * ONE_DAY for back in range(days, 0, -1)]
    began = calendar.start_of(past[0])
    await bulk.create_tables(url, "head")
    site = (1, settings.timezone, past[0].isoformat())
    await bulk.insert(url, "site", "id timezone first_date", [site])
    edition = (BUILTIN_EDITION.id, json.dumps(BUILTIN_EDITION.to_data()))
    await bulk.insert(url, "editions", "id content", [edition])
    await _add_people(url, began)
    await bulk.insert(
        url,
        "contests",
        "edition_id rules_version seed id date variant standard opens_at closes_at final_at "
        "sealed_at",
        _contests(calendar, past),
    )
    await bulk.insert(url, "games", _GAME, _daily_games(calendar, past))
    await bulk.insert(url, "games", _GAME, _heap(heap, calendar.start_of(past[-1])))
    async with open_database(settings, long_jobs=True) as db:
        for each in EVERYONE:
            async with db.write() as tx:
                player = await player_rows.lock(tx, each.id)
                assert player
                await recount(tx, player)


async def _add_people(url: str, began: int) -> None:
    players = ((p.id, *keys_of(p.name), keys.digest(p.id), began) for p in EVERYONE)
    columns = "id name spelling_key look_key recovery_hash created_at"
    await bulk.insert(url, "players", columns, players)
    tokens = ((keys.digest(p.token), p.id, began) for p in EVERYONE)
    await bulk.insert(url, "tokens", "hash player_id created_at", tokens)
    league = (LEAGUE_ID, "Veterans", keys.new_invite_code(), began)
    await bulk.insert(url, "leagues", "id name invite_code created_at", [league])
    seats = ((LEAGUE_ID, p.id, p.number + 1, began) for p in EVERYONE)
    await bulk.insert(url, "members", "league_id player_id seat joined_at", seats)


def _contests(calendar: Calendar, past: list[date]) -> Iterator[tuple[object, ...]]:
    for variant in VARIANTS:
        standard = standard_of(trial_scores(Game.deal(SEED, variant)))
        for day in past:
            opens_at, closes_at = map(calendar.start_of, (day, day + ONE_DAY))
            times = (opens_at, closes_at, closes_at + HOUR, closes_at + HOUR)
            yield *_TERMS, SEED, day_period(day).board(variant), f"{day}", variant, standard, *times


def _daily_games(calendar: Calendar, past: list[date]) -> Iterator[tuple[object, ...]]:
    played = {
        (variant, number): (
            moves,
            replay(RULES_VERSION, BUILTIN_EDITION, variant, SEED, moves).score,
        )
        for variant, number in product(VARIANTS, range(_LINES))
        for moves in [line(number).stored]
    }
    for day, variant, each in product(past, VARIANTS, [*VETERANS, HOARDER]):
        if (lot := day.toordinal() + each.number) % 12:
            start = calendar.start_of(day) + each.number * MINUTE
            game = (keys.new_id(), each.id, "daily", day_period(day).board(variant), variant, None)
            yield *_TERMS, False, *game, True, start, *played[variant, lot % _LINES], start + MINUTE


def _heap(count: int, start: int) -> Iterator[tuple[object, ...]]:
    """Free games that were only begun, and are newer than all the finished ones."""
    for number in range(count):
        game = (keys.new_id(), HOARDER.id, "free", None, "classic", SEED)
        yield *_TERMS, False, *game, False, start + HOUR + number, "", None, None
