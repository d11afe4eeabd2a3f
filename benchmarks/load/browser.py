"""A whole ranked game: the API calls of a returning player, from the home page to the board."""

import re
import time
from statistics import quantiles

from benchmarks.load.client import Connection, connect, share_out
from benchmarks.load.play import TURNS, Seat
from benchmarks.load.wrk import Request, Round

WITH_LEGAL_MOVES = "?include=legal_moves"

_LOCATION = re.compile(r"location: /v1/games/(\w+)")
_BOARD = "/v1/leaderboards/today?variant=classic"
_EVENTS = "/v1/leaderboards/today/events?variant=classic"


def play_whole_games(port: int, seats: list[Seat], date: str) -> Round:
    seconds = []

    async def play(connection: Connection, seat: Seat) -> None:
        began = time.perf_counter()
        await _Visit(port, connection, seat).play(date)
        seconds.append(time.perf_counter() - began)

    began = time.perf_counter()
    share_out(port, seats, play)
    per_second = len(seats) / (time.perf_counter() - began)
    return Round(len(seats), per_second, quantiles(seconds, n=100, method="inclusive")[-1] * 1000)


class _Visit:
    def __init__(self, port: int, connection: Connection, seat: Seat) -> None:
        self._port = port
        self._connection = connection
        self._seat = seat

    async def play(self, date: str) -> None:
        today = "/v1/daily/today?variant="
        await self._open_the_page()
        await self._get(f"{today}classic", f"{today}recipes", "/v1/players/me")
        await self._watch(f"{_BOARD}&limit=5")
        await self._play_the_deal()
        await self._get(
            f"/v1/daily/{date}?variant=classic",
            f"/v1/leaderboards/{date}/distribution?variant=classic",
            "/v1/players/me",
        )
        await self._watch(_BOARD)

    async def _get(self, *paths: str) -> None:
        for path in paths:
            await self._connection.send(Request("GET", path, self._seat.player.token))

    async def _open_the_page(self) -> None:
        for path in ("/v1", "/v1/daily/today"):
            await self._connection.send(Request("GET", path))

    async def _watch(self, page: str) -> None:
        await self._get(page, "/v1/players/me/blocks")
        async with connect(self._port) as stream:
            await stream.send(Request("GET", _EVENTS))
            await stream.next_event()

    async def _play_the_deal(self) -> None:
        body = '{"mode": "daily", "date": "today", "variant": "classic"}'
        start = Request("POST", f"/v1/games{WITH_LEGAL_MOVES}", self._seat.player.token, body)
        (game_id,) = _LOCATION.findall(await self._connection.send(start))
        for index in range(TURNS):
            await self._connection.send(self._seat.move(index, WITH_LEGAL_MOVES, game_id))
