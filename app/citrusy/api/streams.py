"""Answers that are sent piece by piece: large JSON files and server-sent events."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import AbstractContextManager, aclosing, contextmanager, nullcontext, suppress
from dataclasses import fields, replace
from functools import cache
from typing import Any

from fastapi import Response
from pydantic import TypeAdapter
from starlette.types import Receive, Scope, Send

from citrusy.errors import RateLimited, Unavailable

MAX_EVENT_STREAMS = 5000
MAX_EVENT_STREAMS_BY_ADDRESS = 200
MAX_RECORD_DOWNLOADS = 3  # each holds a snapshot, and so a database connection
_STALL_SECONDS = 20
_RETRY_SECONDS = 10


class Seats:
    """How many streams of one kind a worker keeps open at once."""

    def __init__(self, what: str, most: int, most_by_address: int | None = None) -> None:
        self._what = what
        self._most = most
        self._most_by_address = most_by_address or most
        self._by_address: Counter[str] = Counter()
        self.taken = 0

    @contextmanager
    def take(self, address: str) -> Iterator[None]:
        if self.taken >= self._most:
            raise Unavailable(f"Too many {self._what} are open. Try again soon.", _RETRY_SECONDS)
        if self._by_address[address] >= self._most_by_address:
            message = f"Your address has {self._most_by_address} {self._what} open. Close some."
            raise RateLimited(message, _RETRY_SECONDS)
        self.taken += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self.taken -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


class Stream(Response):
    """Unlike Starlette's, it waits for the first chunk before it promises success, always closes
    its source, and drops a client that has stopped reading. An empty chunk sends nothing, and
    only asks whether the client is still there."""

    def __init__(
        self, chunks: AsyncGenerator[bytes], media_type: str, headers: Mapping[str, str]
    ) -> None:
        self._chunks = chunks
        self.status_code = 200
        self.media_type = media_type
        self.background = None
        self.init_headers(headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client_left = asyncio.create_task(_wait_for_disconnect(receive))
        try:
            chunk: bytes | None = await anext(self._chunks)
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            # After a failure the last message is left out, so the client sees a broken answer.
            with suppress(TimeoutError, Unavailable):
                async with asyncio.timeout(None) as patience:
                    while chunk is not None and not client_left.done():
                        _renew(patience)
                        if chunk:
                            await send(
                                {"type": "http.response.body", "body": chunk, "more_body": True}
                            )
                        chunk = await anext(self._chunks, None)
                await send({"type": "http.response.body"})
        finally:
            client_left.cancel()
            await self._chunks.aclose()


def _renew(patience: asyncio.Timeout) -> None:
    """With time to spare, so that thousands of streams need not set a timer for every event."""
    needed = asyncio.get_running_loop().time() + _STALL_SECONDS
    if (patience.when() or 0) < needed:
        patience.reschedule(needed + _STALL_SECONDS / 2)


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def json_download(
    parts: AsyncGenerator[Any], filename: str, seat: AbstractContextManager[None] | None = None
) -> Stream:
    """One JSON object from dataclasses that differ only in their last field, which is a list."""
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Stream(_joined(parts, seat or nullcontext()), "application/json", headers)


async def _joined(
    parts: AsyncGenerator[Any], seat: AbstractContextManager[None]
) -> AsyncGenerator[bytes]:
    with seat:
        async with aclosing(parts):
            part = await anext(parts)
            last = fields(part)[-1]
            opening = _dump(part.__class__, replace(part, **{last.name: []}))
            yield opening.removesuffix(b"]}")
            separator = b""
            while part is not None:
                if items := getattr(part, last.name):
                    yield separator + _dump(last.type, items)[1:-1]
                    separator = b","
                await asyncio.sleep(0)  # SQLite and a fast client would never let others in
                part = await anext(parts, None)
    yield b"]}\n"


_adapter = cache(TypeAdapter)


def _dump(kind: Any, value: object) -> bytes:
    return _adapter(kind).dump_json(value)
