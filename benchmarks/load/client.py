"""A lean HTTP client, for requests that depend on earlier answers, which wrk cannot send."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, closing
from typing import TypeVar

import uvloop

from benchmarks.load.wrk import CONNECTIONS, Request

_Job = TypeVar("_Job")

_LENGTH = re.compile(r"content-length: (\d+)")


class Connection:
    """It does not look into the bodies that it gets."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    async def send(self, request: Request) -> str:
        method, path, token, body = request
        headers = {"host": "localhost", "content-length": str(len(body))}
        if token:
            headers["authorization"] = f"Bearer {token}"
        return await self.exchange(method, path, headers, body)

    async def exchange(self, method: str, path: str, headers: dict[str, str], body: str) -> str:
        """Gives the answer's headers. Any answer but 2xx or 304 ends the run."""
        lines = [f"{method} {path} HTTP/1.1", *map(": ".join, headers.items())]
        self._writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        if not head.startswith(("HTTP/1.1 2", "HTTP/1.1 304")):
            raise SystemExit(f"{method} {path} was answered with:\n{head}")
        if length := _LENGTH.search(head):
            await self._reader.readexactly(int(length[1]))
        return head

    async def next_event(self) -> None:
        await self._reader.readuntil(b"}\n\n")


@asynccontextmanager
async def connect(port: int) -> AsyncIterator[Connection]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        yield Connection(reader, writer)


def share_out(
    port: int, jobs: Iterable[_Job], work: Callable[[Connection, _Job], Awaitable[object]]
) -> None:
    """Do every job, on as many connections at once as wrk uses."""
    waiting = iter(jobs)

    async def take_jobs() -> None:
        async with connect(port) as connection:
            for job in waiting:
                await work(connection, job)

    async def all_connections() -> None:
        await asyncio.gather(*(take_jobs() for _ in range(CONNECTIONS)))

    uvloop.run(all_connections())
