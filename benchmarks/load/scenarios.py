"""What is measured, on one server with a board of one size."""

import asyncio
import http.client
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from statistics import fmean

from benchmarks.load.fill import TIE_SHARE, account, tie_score
from benchmarks.load.play import Movers, Plan
from benchmarks.load.watchers import watching
from benchmarks.load.wrk import CONNECTIONS, Request, Round, drive
from citrusy.clock import HOUR
from citrusy.service.cursors import Cursor, write_cursor
from citrusy.settings import Settings
from citrusy.store.contests import Contest
from tests.support.servers import ProcessServer

READERS = 5000
WATCHERS = 2000

_TODAY = "/v1/leaderboards/today"
_ALL_TIME = "/v1/leaderboards/all-time"


class Scenarios:
    def __init__(
        self, server: ProcessServer, settings: Settings, contest: Contest, size: int
    ) -> None:
        self._server = server
        self._movers = movers = Movers(settings, size)
        tokens = [account(number).token for number in range(min(size, READERS))]
        deep = _cursor_into_tie(contest)
        self.all: dict[str, Callable[[], Round]] = {
            "Place a card": lambda: self._play(movers.all_turns()),
            "The same with `include=legal_moves`": lambda: self._play(
                movers.all_turns("?include=legal_moves"), as_browser=True
            ),
            "A last move": lambda: self._play(movers.last_moves()),
            "Top 25, with a token": lambda: self._read(_TODAY, tokens),
            "Top 25, without one": lambda: self._read(_TODAY, [""]),
            "25 around me": lambda: self._read(f"{_TODAY}?around=me", tokens),
            "25 around me, in the tie": lambda: self._read(
                f"{_TODAY}?around=me", tokens[::TIE_SHARE]
            ),
            "A deep page, in the tie": lambda: self._read(f"{_TODAY}?cursor={deep}", tokens),
            "All-time top 25, with a token": lambda: self._read(_ALL_TIME, tokens),
            "All-time 25 around me": lambda: self._read(f"{_ALL_TIME}?around=me", tokens),
        }

    def watchers_cost(self) -> float:
        """The share of play's speed that open event streams take, between two rounds without."""
        before, watched, after = (
            self._play(self._movers.all_turns(), seconds=2, during=during).per_second
            for during in (None, watching(self._server.port, WATCHERS), None)
        )
        return 1 - watched / fmean([before, after])

    def _read(self, path: str, tokens: list[str]) -> Round:
        return drive(self._server.url, [Request("GET", path, token) for token in tokens])

    def _play(
        self,
        plan: Plan,
        *,
        as_browser: bool = False,
        seconds: int = 1,
        during: AbstractContextManager[None] | None = None,
    ) -> Round:
        asyncio.run(self._movers.set_up(plan))
        self._look_at_games(plan)
        with during or nullcontext():
            result = drive(self._server.url, plan.requests, as_browser=as_browser, seconds=seconds)
        time.sleep(0.1)  # for the requests that wrk left in flight
        stored = asyncio.run(self._movers.clear_away(plan))
        if not result.answered <= stored <= result.answered + CONNECTIONS:
            raise SystemExit(f"{result.answered} moves were answered, but {stored} stored.")
        return result

    def _look_at_games(self, plan: Plan) -> None:
        """The server has seen a game under way, as it would have when the move before was made."""
        with closing(http.client.HTTPConnection("127.0.0.1", self._server.port)) as connection:
            for look in (seat.look() for seat in plan.seats if seat.made):
                connection.request(
                    "GET", look.path, headers={"Authorization": f"Bearer {look.token}"}
                )
                connection.getresponse().read()


def _cursor_into_tie(contest: Contest) -> str:
    """Half way down the tie, which is about half way down the board."""
    middle = contest.opens_at + 5 * HOUR
    return write_cursor(f"{contest.id}:None", Cursor(False, -tie_score(), middle, "0" * 20))
