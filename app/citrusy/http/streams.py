"""An answer that is sent piece by piece, and how many of them a worker keeps open.

FastAPI's event streams encode each event anew for each watcher, and cannot refuse a request once
they have begun.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager

from fastapi import Response
from starlette.types import Receive, Scope, Send

from citrusy.errors import RateLimited, Unavailable
from citrusy.http.dependencies import wait_for_hang_up
from citrusy.logs import log_broken_off

_RETRY_SECONDS = 10
_STALL_SECONDS = 120
"""For other servers than ours, whose protocol acts sooner. Seen from here, a slow reader stands
still until the kernel has room for another megabyte or so."""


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
        client_left = asyncio.create_task(wait_for_hang_up(receive))
        try:
            chunk: bytes | None = await anext(self._chunks)
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            # After a failure the last message is left out, so the client sees a broken answer.
            try:
                async with asyncio.timeout(None) as patience:
                    while chunk is not None and not client_left.done():
                        _renew(patience)
                        if chunk:
                            await send(
                                {"type": "http.response.body", "body": chunk, "more_body": True}
                            )
                        chunk = await anext(self._chunks, None)
                await send({"type": "http.response.body"})
            except TimeoutError:
                log_broken_off("its client had stopped reading")
            except Unavailable as error:
                log_broken_off(getattr(error, "cause", str(error)))
        finally:
            client_left.cancel()
            await self._chunks.aclose()


def _renew(patience: asyncio.Timeout) -> None:
    """With time to spare, so that thousands of streams need not set a timer for every event."""
    needed = asyncio.get_running_loop().time() + _STALL_SECONDS
    if (patience.when() or 0) < needed:
        patience.reschedule(needed + _STALL_SECONDS / 2)


class StreamLimit:
    def __init__(self, what: str, most: int, most_by_address: int | None = None) -> None:
        self._what = what
        self._most = most
        self._most_by_address = most_by_address or most
        self._by_address: Counter[str] = Counter()
        self.open = 0

    @contextmanager
    def hold_one(self, address: str) -> Iterator[None]:
        if self.open >= self._most:
            raise Unavailable(f"Too many {self._what} are open. Try again soon.", _RETRY_SECONDS)
        if self._by_address[address] >= self._most_by_address:
            message = f"Your address has {self._most_by_address} {self._what} open. Close some."
            raise RateLimited(message, _RETRY_SECONDS)
        self.open += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self.open -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]
