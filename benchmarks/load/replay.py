"""Many whole games at once, each sending just what Chromium sent for one."""

import re
import time
import uuid
from itertools import count
from statistics import quantiles

from benchmarks.load.client import Connection, connect, share_out
from benchmarks.load.play import Seat
from benchmarks.load.wire import Asked
from benchmarks.load.wrk import Round

_LOCATION = re.compile(r"location: /v1/games/(\w+)")


def play_whole_games(port: int, seats: list[Seat], visit: list[Asked]) -> Round:
    seconds = []

    async def play(connection: Connection, seat: Seat) -> None:
        began = time.perf_counter()
        await _repeat(visit, seat, port, connection)
        seconds.append(time.perf_counter() - began)

    began = time.perf_counter()
    share_out(port, seats, play)
    per_second = len(seats) / (time.perf_counter() - began)
    return Round(len(seats), per_second, quantiles(seconds, n=100, method="inclusive")[-1] * 1000)


async def _repeat(visit: list[Asked], seat: Seat, port: int, connection: Connection) -> None:
    """With the seat's own token, game and moves."""
    game_id, turns = "", count()
    own = {"authorization": f"Bearer {seat.player.token}", "citrusy-token": seat.player.token}
    for _, method, recorded_path, recorded_headers, recorded_body in visit:
        path = re.sub(r"(?<=/v1/games/)\w+", game_id, recorded_path)
        body = seat.move(next(turns), "").body if "/moves?" in path else recorded_body
        own |= {"idempotency-key": str(uuid.uuid4()), "content-length": str(len(body))}
        headers = {name: own.get(name, value) for name, value in recorded_headers.items()}
        if "/events" in path:
            async with connect(port) as stream:
                await stream.exchange(method, path, headers, body)
                await stream.next_event()
        elif made := _LOCATION.search(await connection.exchange(method, path, headers, body)):
            game_id = made[1]
