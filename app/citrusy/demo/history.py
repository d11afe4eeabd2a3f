"""Plays the demo's days, one by one and move by move, through the server's own use cases."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import NamedTuple

from citrusy.clock import DAY, MINUTE, SECOND, Instant
from citrusy.core.calendar import ONE_DAY, day_period
from citrusy.core.context import Context
from citrusy.demo.cast import Character, Role, cast
from citrusy.demo.clock import MovableClock
from citrusy.demo.lines import SCOUTED_SEEDS, honest_line, scouted_line
from citrusy.engine import RULES_VERSION, VARIANTS, Variant
from citrusy.errors import Banned, Unauthorized
from citrusy.features.access.callers import Caller, PlayerCaller, identify, signed_in
from citrusy.features.accounts import accounts
from citrusy.features.accounts.views import NewPlayer
from citrusy.features.challenges import challenges
from citrusy.features.contests import contests, editions
from citrusy.features.contests import statements as contest_rows
from citrusy.features.contests.statements import Contest
from citrusy.features.foresight import weighing
from citrusy.features.games import dealing, games, moves
from citrusy.features.games.dealing import GameRequest
from citrusy.features.leagues import leagues
from citrusy.features.reports import reports

_ADDRESS = "demo"
_AT_ONCE = 24  # games that are played side by side share their commits
_STEPS_IN_A_GAME = 9
_LONGEST_PAUSE = 3 * SECOND
_GIVING_UP = 0.03
_LEAGUES = {"The Grove": 12, "Citrusová parta": 6, "みかんの会 🍊": 3, "Official Staff League": 30}
_CHALLENGERS = 6
_LONGEST_CATCH_UP = 14 * DAY  # of a longer jump of the clock, only the end is played


@dataclass(frozen=True, slots=True)
class Person:
    character: Character
    account: NewPlayer
    caller: PlayerCaller


class Turnout(NamedTuple):
    """One person's game in one contest."""

    person: Person
    contest: Contest


class History:
    def __init__(self, context: Context, clock: MovableClock, now: Instant) -> None:
        """The clock stands at the site's first day, and is brought up to `now`."""
        self._context = context
        self._clock = clock
        self._now = now
        self._chance = Random("demo")
        self._people: list[Person] = []
        self._has_played: set[tuple[str, str]] = set()
        self._passing = asyncio.Lock()

    async def play(self, players: int, days: int, report: Callable[[int, int], None]) -> NewPlayer:
        """Gives the account of the one who has not played today yet."""
        characters = cast(players, days, self._chance)
        for number in range(days):
            day = self._context.calendar.first_date + number * ONE_DAY
            days_left = days - 1 - number
            self._clock.set(self._context.calendar.start_of(day))
            newcomers = [each for each in characters if each.first_day == number]
            self._people += await asyncio.gather(*map(self._sign_up, newcomers))
            if number == 0:
                await self._found_leagues()
            if 0 < days_left <= len(SCOUTED_SEEDS):
                await self._deal(day, "classic", SCOUTED_SEEDS[days_left - 1])
            if days_left:  # a search for a winnable deal on each day would slow the start
                await self._deal(day, "recipes", f"demo-recipes-{days_left}")
            turnouts = await self._daily_turnouts(day, self._people[not days_left :])
            if days_left in (0, 2, 5):
                turnouts += await self._challenge(hours=168 if days_left < 5 else 48)
            await self._play_in_one_day(turnouts)
            report(number + 1, days)
        self._clock.ahead = max(0, self._clock.ahead)
        await self._file_reports()
        return self._people[0].account

    async def let_pass(self, context: Context, span: int) -> None:
        """Move the running server's clock on, while everyone but the first person plays."""
        async with self._passing:
            self._context, self._now = context, self._clock() + span
            self._clock.bring_up_to(self._now - _LONGEST_CATCH_UP)
            while (start := self._clock()) < self._now:
                day = context.calendar.date_of(start)
                midnight = context.calendar.start_of(day + ONE_DAY)
                if midnight <= self._now:
                    await self._deal(day, "recipes", f"demo-recipes-{day}")
                end = min(midnight, self._now)
                share = (end - start) / (midnight - start)
                awake = [each for each in self._people[1:] if self._chance.random() < share]
                await self._play_in_one_day(await self._daily_turnouts(day, awake))
                self._clock.bring_up_to(end)

    async def _sign_up(self, character: Character) -> Person:
        language = self._chance.choice(["en", "en", "cs"])
        account = await accounts.sign_up(
            self._context, Caller(_ADDRESS, None), character.name, language
        )
        caller = await identify(self._context, _ADDRESS, account.token)
        return Person(character, account, signed_in(caller))

    async def _found_leagues(self) -> None:
        """The first person owns the first league, and is in each."""
        you = self._people[0]
        for number, (name, size) in enumerate(_LEAGUES.items()):
            owner = self._people[number % len(self._people)]
            league = await leagues.create(self._context, owner.caller, name)
            for member in (you, *self._some(size - 1)):
                await leagues.join(self._context, member.caller, league.invite_code)
        await reports.about_league(self._context, you.caller, league.id, "name")

    async def _deal(self, day: date, variant: Variant, seed: str) -> None:
        context = self._context
        opens_at = context.calendar.start_of(day)
        contest = Contest(
            id=day_period(day).board(variant),
            date=day.isoformat(),
            variant=variant,
            edition_id=editions.current(context).id,
            rules_version=RULES_VERSION,
            seed=seed,
            opens_at=opens_at,
            closes_at=opens_at + DAY,
            final_at=opens_at + DAY + context.settings.grace_minutes * MINUTE,
        )
        await contest_rows.add(context.db, await contests.with_standard(context, contest))

    async def _daily_turnouts(self, day: date, people: list[Person]) -> list[Turnout]:
        deals = [await contests.day(self._context, day, variant) for variant in VARIANTS]
        return [
            Turnout(person, contest)
            for person in people
            if self._chance.random() < person.character.habit
            for contest in deals[: 1 + person.character.likes_recipes]
            if (person.account.id, contest.id) not in self._has_played
        ]

    async def _challenge(self, hours: int) -> list[Turnout]:
        you = self._people[0]
        made = await challenges.create(self._context, you.caller, "classic", hours)
        contest = await contests.challenge(self._context, made.id)
        return [Turnout(person, contest) for person in (you, *self._some(_CHALLENGERS))]

    async def _play_in_one_day(self, turnouts: list[Turnout]) -> None:
        """Spread over what is left of the day, or of today so far."""
        self._chance.shuffle(turnouts)
        groups = [turnouts[i : i + _AT_ONCE] for i in range(0, len(turnouts), _AT_ONCE)]
        start = self._clock()
        calendar = self._context.calendar
        end = min(calendar.start_of(calendar.today() + ONE_DAY), self._now)
        slot = max(0, end - start) // (len(groups) + 1)
        pause = min(slot // (_AT_ONCE * _STEPS_IN_A_GAME), _LONGEST_PAUSE)
        for number, group in enumerate(groups):
            self._clock.bring_up_to(start + number * slot)
            await asyncio.gather(*(self._play(*each, pause) for each in group))

    async def _play(self, person: Person, contest: Contest, longest_pause: int) -> None:
        character = person.character
        if character.role == "scout" and contest.seed in SCOUTED_SEEDS:
            line = scouted_line(contest.seed)
        else:
            line = honest_line(contest.seed, contest.variant, character.skill, self._chance)
        if character.role == "player" and self._chance.random() < _GIVING_UP:
            line = line[:4]
        request = (
            GameRequest("daily", contest.variant, date=contest.date)
            if contest.date
            else GameRequest("challenge", challenge_id=contest.id)
        )
        self._has_played.add((person.account.id, contest.id))
        with suppress(Banned, Unauthorized):  # the demo's staff can ban and erase
            started = await dealing.start(self._context, person.caller, request)
            game = await games.to_read(self._context, person.caller.player, started.game.view.id)
            for move in line:
                self._clock.ahead += round(self._chance.random() * longest_pause)
                game = await moves.place(self._context, person.caller, game, move, None)

    async def _file_reports(self) -> None:
        """A report has its player's games weighed, which is what flags the scouts."""
        reporter = self._people[0].caller
        for person in self._in_role("impostor"):
            await reports.about_player(self._context, reporter, person.account.id, "name")
        for person in self._in_role("scout"):
            await reports.about_player(self._context, reporter, person.account.id, "cheating")
        await weighing.catch_up(self._context)

    def _in_role(self, role: Role) -> list[Person]:
        return [person for person in self._people if person.character.role == role]

    def _some(self, count: int) -> list[Person]:
        """Of all but the first."""
        others = self._people[1:]
        return self._chance.sample(others, min(count, len(others)))
