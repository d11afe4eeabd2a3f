"""What is measured, on one server with a board of one size."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from statistics import fmean
from typing import NamedTuple

from benchmarks.load import browser
from benchmarks.load.counts import has_ratings
from benchmarks.load.fill import TIE_SHARE, Day, tie_score
from benchmarks.load.people import Account, account
from benchmarks.load.play import TURNS, Movers, Plan
from benchmarks.load.replay import play_whole_games
from benchmarks.load.stage import Site
from benchmarks.load.stock import READERS
from benchmarks.load.watchers import watching
from benchmarks.load.wire import Asked
from benchmarks.load.wrk import CONNECTIONS, Request, Round, drive
from citrusy.clock import HOUR
from citrusy.core.cursors import Cursor, write_cursor
from tests.support.client import Client

WATCHERS = 2000
WITH_LEGAL_MOVES = "?include=legal_moves"

_LAST_MOVES = 2000
_WHOLE_GAMES = 64
_LEAGUES_EACH = 3
_HALF_A_LEAGUE = 4
_TODAY = "/v1/leaderboards/today"
_ALL_TIME = "/v1/leaderboards/all-time"


class Sample(NamedTuple):
    per_second: float
    p99_ms: float
    cpu_ms: float
    """For each request, in the worker and in PostgreSQL together."""


class Scenarios:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._movers = movers = Movers(site.database)
        tokens = [account(number).token for number in range(min(site.database.size, READERS))]
        deep = _cursor_into_tie(site.database.day)
        self.all: dict[str, Callable[[], Sample]] = {
            "Place a card": lambda: self._play(movers.all_turns()),
            "The same with `include=legal_moves`": lambda: self._play(
                movers.all_turns(WITH_LEGAL_MOVES), as_browser=True
            ),
            "The same, each game on its own deal": lambda: self._play(
                movers.all_turns(WITH_LEGAL_MOVES, passes=2, own_deals=True), as_browser=True
            ),
            "A last move": lambda: self._play(movers.last_moves(_LAST_MOVES)),
            "Top 25, with a token": lambda: self._read(_TODAY, tokens),
            "Top 25, without a token": lambda: self._read(_TODAY, [""]),
            "25 around me": lambda: self._read(f"{_TODAY}?around=me", tokens),
            "A deep page, in a tie": lambda: self._read(
                f"{_TODAY}?cursor={deep}", tokens[::TIE_SHARE]
            ),
            "All-time 25 around me": lambda: self._read(f"{_ALL_TIME}?around=me", tokens),
            "All-time top 25": lambda: self._read(_ALL_TIME, tokens),
            "A whole game": self._whole_games,
        }
        if has_ratings(site.database.url):
            by_rating = f"{_ALL_TIME}?rank_by=rating"
            self.all |= {
                "All-time top 25 by rating": lambda: self._read(by_rating, tokens),
                "All-time 25 around me by rating": lambda: self._read(
                    f"{by_rating}&around=me", tokens
                ),
            }

    def watchers_cost(self) -> float:
        """The share of play's speed that open event streams take, between two rounds without."""
        before, watched, after = (
            self._play(self._movers.all_turns(passes=8), seconds=2, during=during).per_second
            for during in (None, watching(self.site.server.port, WATCHERS), None)
        )
        return 1 - watched / fmean([before, after])

    def _timed(self, run: Callable[[], Round]) -> tuple[int, Sample]:
        before = self.site.cpu_seconds()
        answered, per_second, p99_ms = run()
        cpu_ms = (self.site.cpu_seconds() - before) * 1000 / answered
        return answered, Sample(per_second, p99_ms, cpu_ms)

    def _read(self, path: str, tokens: list[str]) -> Sample:
        requests = [Request("GET", path, token) for token in tokens]
        return self._timed(partial(drive, self.site.server.url, requests))[1]

    def _play(
        self,
        plan: Plan,
        *,
        as_browser: bool = False,
        seconds: int = 1,
        during: AbstractContextManager[None] | None = None,
    ) -> Sample:
        server = self.site.server
        self._movers.set_up(plan.seats)
        plan.show_to(server.port)
        with during or nullcontext():
            answered, sample = self._timed(
                partial(drive, server.url, plan.requests, as_browser=as_browser, seconds=seconds)
            )
        time.sleep(0.1)  # for the requests that wrk left in flight
        stored = self._movers.clear_away(plan.seats)
        if not answered <= stored <= answered + CONNECTIONS:
            raise SystemExit(f"{answered} moves were answered, but {stored} stored.")
        return sample

    def visit(self) -> browser.Visits:
        seats = self._movers.seats_of(self._regulars[:1])
        self._movers.delete_games(seats)
        visits = browser.record(self.site, seats[0].player)
        self._movers.clear_away(seats)
        self._movers.delete_games(seats)
        return visits

    @cached_property
    def _whole_day(self) -> list[Asked]:
        return self.visit().whole_day

    @cached_property
    def _regulars(self) -> list[Account]:
        """Those who play whole games. Each is in leagues of which half have played already."""
        regulars = [seat.player for seat in self._movers.seats(_WHOLE_GAMES, made=0)]
        for start in range(0, _WHOLE_GAMES, _HALF_A_LEAGUE):
            numbers = range(start, start + _HALF_A_LEAGUE)
            members = [*map(account, numbers), *(regulars[number] for number in numbers)]
            owner, *others = (Client(self.site.server.http, each.token) for each in members)
            for _ in range(_LEAGUES_EACH):
                owner.found_league(*others)
        return regulars

    def _whole_games(self) -> Sample:
        seats = self._movers.seats_of(self._regulars)
        play = partial(play_whole_games, self.site.server.port, seats, self._whole_day)
        self._movers.delete_games(seats)
        _, sample = self._timed(play)
        if (stored := self._movers.clear_away(seats)) != len(seats) * TURNS:
            raise SystemExit(f"{len(seats)} games were played, but {stored} moves stored.")
        self._movers.delete_games(seats)
        return sample


def _cursor_into_tie(day: Day) -> str:
    """Half way down the tie, which is about half way down the board."""
    middle = day.opens_at + 5 * HOUR
    return write_cursor(f"{day.id}:None", Cursor(False, -tie_score(), middle, "0" * 20))
