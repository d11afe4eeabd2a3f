"""uvicorn's HTTP, with the two bounds that it lacks: on a request's head, and on its time."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from citrusy.api.problems import problem

MAX_HEAD_BYTES = 32 * 1024
REQUEST_SECONDS = 30


class BoundedHttp(HttpToolsProtocol):
    _room = MAX_HEAD_BYTES
    """How many more bytes may come before the head ends, or more of the body."""

    _incomplete = True
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_deadline()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._incomplete = True
        while data and not self.transport.is_closing():
            if not self._room:
                self._refuse()
                return
            piece, data = data[: self._room], data[self._room :]
            self._room -= len(piece)
            super().data_received(piece)
        if self._incomplete:
            self._start_deadline()

    def on_message_begin(self) -> None:
        self._incomplete = True
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._room = MAX_HEAD_BYTES
        self._incomplete = False
        self._end_deadline()
        super().on_message_complete()

    def _start_deadline(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(
            REQUEST_SECONDS, self.transport.close
        )

    def _end_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _refuse(self) -> None:
        answer = problem(
            "too_large",
            f"The URL and headers may have {MAX_HEAD_BYTES} bytes together. Send less.",
            headers={"Connection": "close"},
        )
        headers = b"".join(b"%b: %b\r\n" % header for header in answer.raw_headers)
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n%b\r\n" % headers + answer.body)
        self.transport.close()
