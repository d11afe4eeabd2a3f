"""A proxy on loopback that makes the server seem far away, and notes each request on its way."""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from httptools import HttpRequestParser

ROUND_TRIP_SECONDS = 0.15


class Asked(NamedTuple):
    at: float
    method: str
    path: str
    headers: dict[str, str]
    body: str


class Wire(NamedTuple):
    url: str
    asked: list[Asked]


class _Notes:
    """What httptools calls as it reads one connection."""

    def __init__(self, asked: list[Asked]) -> None:
        self.parser = HttpRequestParser(self)
        self._asked = asked

    def on_message_begin(self) -> None:
        self._path, self._body = "", ""
        self._headers: dict[str, str] = {}

    def on_url(self, part: bytes) -> None:
        self._path += part.decode()

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers[name.decode().lower()] = value.decode()

    def on_body(self, part: bytes) -> None:
        self._body += part.decode()

    def on_message_complete(self) -> None:
        method = self.parser.get_method().decode()
        self._asked.append(Asked(time.time(), method, self._path, self._headers, self._body))


@contextmanager
def wire_to(port: int) -> Iterator[Wire]:
    """Each request waits one round trip. Opening a connection costs none."""
    listener, asked = socket.create_server(("127.0.0.1", 0)), list[Asked]()
    finished = threading.Event()

    async def relay(requests: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        answers, server = await asyncio.open_connection("127.0.0.1", port)
        loop, notes = asyncio.get_running_loop(), _Notes(asked)

        async def pass_back() -> None:
            with closing(client), suppress(ConnectionError):
                while data := await answers.read(1 << 16):
                    client.write(data)

        passing = asyncio.create_task(pass_back())
        with closing(server), suppress(ConnectionError, asyncio.CancelledError):
            while data := await requests.read(1 << 16):
                notes.parser.feed_data(data)
                loop.call_later(ROUND_TRIP_SECONDS, server.write, data)
        passing.cancel()

    async def serve() -> None:
        async with await asyncio.start_server(relay, sock=listener):
            await asyncio.to_thread(finished.wait)

    thread = threading.Thread(target=asyncio.run, args=(serve(),))
    thread.start()
    try:
        yield Wire(f"http://127.0.0.1:{listener.getsockname()[1]}", asked)
    finally:
        finished.set()
        thread.join()
