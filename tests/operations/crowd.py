"""Players who play on through any outage, and remember every answer that they were given.

`benchmarks.soak` uses them too, which is why this module is typed and needs no test library.
"""

import json
import random
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from typing import Any, Self

_HANG_SECONDS = 120
_PAUSE_SECONDS = 0.1


@dataclass
class Memory:
    """What one player was told about their daily game."""

    player_id: str
    token: str
    game: dict[str, Any] = field(default_factory=dict)


class Crowd:
    """Plays while the `with` block runs. Each request goes to any of the ports.

    On leaving, the players finish their games, and all that they remember is checked.
    """

    def __init__(self, *ports: int, size: int = 6) -> None:
        self.memories: list[Memory] = []
        self.tally: Counter[str] = Counter()
        self._ports = ports
        self._size = size
        self._counting = threading.Lock()
        self._leaving = threading.Event()
        self._abandoned = threading.Event()

    def __enter__(self) -> Self:
        self._threads = ThreadPoolExecutor(self._size)
        self._players = [self._threads.submit(self._play, seed) for seed in range(self._size)]
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._leaving.set()
        if failure:
            self._abandoned.set()
        self._threads.shutdown()
        if not failure:
            for player in self._players:
                player.result()
            self._check_memories()

    def wait_for(self, count: int, what: str = "moves") -> None:
        """Until there were this many more `moves`, `broken` connections or `unavailable`s."""
        goal, deadline = self.tally[what] + count, time.monotonic() + _HANG_SECONDS
        while self.tally[what] < goal:
            for player in self._players:
                if player.done():
                    player.result()
            assert time.monotonic() < deadline, f"waited in vain for {what}: {self.tally}"
            time.sleep(0.002)

    def _play(self, seed: int) -> None:
        choose = random.Random(seed).choice
        while not self._leaving.is_set():
            player = self._ask("POST", "/v1/players")
            memory = Memory(player["id"], player["token"])
            memory.game = self._ask("POST", "/v1/games", memory.token, {"mode": "daily"})
            self.memories.append(memory)
            path = f"/v1/games/{memory.game['id']}"
            while turn := memory.game["turn"]:
                legal = self._ask("GET", f"{path}/legal-moves", memory.token)
                assert legal["turn"] == turn, f"an answered move of {path} was lost"
                game = self._ask("POST", f"{path}/moves", memory.token, choose(legal["moves"]))
                assert game["moves"][:-1] == memory.game["moves"], f"{path} has changed"
                memory.game = game
                self._count("moves")

    def _ask(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        """Repeats a request, as any client should, until it gets through. It must succeed."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        content = json.dumps(body) if body else None
        deadline = time.monotonic() + _HANG_SECONDS
        while time.monotonic() < deadline and not self._abandoned.is_set():
            port = random.choice(self._ports)
            try:
                with closing(HTTPConnection("127.0.0.1", port, _HANG_SECONDS)) as connection:
                    connection.request(method, path, content, headers)
                    response = connection.getresponse()
                    answer = json.loads(response.read())
            except ConnectionRefusedError:
                self._count("refused")
            except (ConnectionError, HTTPException):
                self._count("broken")
            else:
                if response.status in (200, 201):
                    return answer
                assert response.status == 503, f"{method} {path}: {answer}"
                assert int(response.headers["Retry-After"]) > 0
                self._count("unavailable")
            time.sleep(_PAUSE_SECONDS)
        raise TimeoutError(f"{method} {path} never got through")

    def _count(self, what: str) -> None:
        with self._counting:
            self.tally[what] += 1

    def _check_memories(self) -> None:
        for memory in self.memories:
            stored = self._ask("GET", f"/v1/games/{memory.game['id']}", memory.token)
            assert stored["moves"] == memory.game["moves"], f"{stored['id']} has changed"
        scores = sorted((memory.game["score"] for memory in self.memories), reverse=True)
        expected = sorted(
            (memory.player_id, memory.game["score"], scores.index(memory.game["score"]) + 1)
            for memory in self.memories
        )
        listed = [(e["player"]["id"], e["score"], e["rank"]) for e in self._whole_board()]
        assert sorted(listed) == expected, "the board differs from what the players were told"

    def _whole_board(self) -> Iterator[Any]:
        path, token = "/v1/leaderboards/all-time?limit=100", self.memories[0].token
        page = self._ask("GET", path, token)
        yield from page["entries"]
        while page["next"]:
            page = self._ask("GET", f"{path}&cursor={page['next']}", token)
            yield from page["entries"]
