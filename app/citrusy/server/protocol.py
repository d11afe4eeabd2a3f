"""uvicorn's HTTP/1.1, with bounds on what one connection can take from the server."""

import asyncio
from http import HTTPStatus
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from citrusy.http.problems import MEDIA_TYPE, PROBLEM, Problem
from citrusy.server.stalls import StallWatch

MAX_HEAD_BYTES = 32 * 1024
REQUEST_SECONDS = 30

_PIECE_BYTES = 2 * 1024  # the parser cannot be paused, and takes in every request that it is fed
_MOST_UNPARSED_BYTES = 64 * 1024


class HttpProtocol(HttpToolsProtocol):
    """For uvicorn's `--http citrusy.asgi:HttpProtocol`. Unlike uvicorn's own protocol, it:

    - bounds a request's head, and the time to send a request;
    - leaves pipelined requests unparsed until their turn, and still notices a hang-up;
    - answers a request that offers an upgrade, such as h2c, as if it had offered none;
    - closes a connection on which a promised body may never come;
    - aborts a connection whose client has stopped reading.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._unparsed = bytearray()
        self._room = MAX_HEAD_BYTES  # for the rest of a head, or until more of the body comes
        self._answering: RequestResponseCycle | None = None
        self._keep_alive_after_body = False
        self._refusal: bytes | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._stalls = StallWatch(transport)
        self._start_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_deadline()
        self._stalls.stop()
        if self._answering:  # uvicorn tells only the last request, which may be a queued one
            self._answering.disconnected = True
            self._answering.message_event.set()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._stalls.note_progress()
        super().resume_writing()

    def shutdown(self) -> None:
        self._keep_alive_after_body = False
        super().shutdown()

    def data_received(self, data: bytes) -> None:
        if not self._refusal:
            self._unparsed += data
            self._parse()

    def on_headers_complete(self) -> None:
        if self.parser.should_upgrade():
            return  # the parser stops here, and `_parse` decides
        super().on_headers_complete()
        self._answering = self._answering or self.cycle
        if self.expect_100_continue:
            # After an early answer, the next bytes could be this body or a new request.
            self._keep_alive_after_body, self.cycle.keep_alive = self.cycle.keep_alive, False

    def on_body(self, body: bytes) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._room = MAX_HEAD_BYTES
        if self.parser.should_upgrade():
            return
        self._end_deadline()
        if self.expect_100_continue and not self.cycle.response_started:
            self.cycle.keep_alive = self._keep_alive_after_body
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._answering = self.pipeline[-1][0] if self.pipeline else None
        super().on_response_complete()
        if self._answering or self._refusal:
            self._parse()

    def _parse(self) -> None:
        """Parse until a request has to wait for an earlier one."""
        if self.transport.is_closing():
            return
        if self.timeout_keep_alive_task:
            self.timeout_keep_alive_task.cancel()
        while self._unparsed and not (self.pipeline or self._refusal):
            if not self._room:
                detail = f"The URL and headers may have {MAX_HEAD_BYTES} bytes together. Send less."
                self._refusal = _refusal(413, "too_large", detail)
                break
            piece = self._unparsed[: min(self._room, _PIECE_BYTES)]
            del self._unparsed[: len(piece)]
            self._room -= len(piece)
            try:
                self.parser.feed_data(piece)
            except HttpParserError:
                self._refusal = _refusal(400, "http_error", "This is not a valid HTTP request.")
            except HttpParserUpgrade as upgrade:
                if self._takes_upgrade():
                    self._hand_over()
                    return
                self._decline_upgrade(piece[upgrade.args[0] :])
        self._pace_reading()
        if self._answering is None or self._answering.more_body:  # it is the client's turn
            self._start_deadline()
            if self._refusal:
                self._refuse(self._refusal)

    def _pace_reading(self) -> None:
        """uvicorn stops reading behind a queued request, so it misses a hang-up, and starts again
        whenever the app listens, so nothing bounds what it reads."""
        if self.pipeline:
            self.flow.resume_reading()
        if len(self._unparsed) > _MOST_UNPARSED_BYTES:
            self.transport.pause_reading()
        elif not self.flow.read_paused:
            self.transport.resume_reading()

    def _takes_upgrade(self) -> bool:
        """Citrusy has no WebSockets, but a host's routes may."""
        is_possible = self.ws_protocol_class is not None and self._answering is None
        return is_possible and any(
            (name, value.lower()) == (b"upgrade", b"websocket") for name, value in self.headers
        )

    def _hand_over(self) -> None:
        self._end_deadline()
        self._stalls.stop()
        self.scope["method"] = self.parser.get_method().decode()
        self.handle_websocket_upgrade()

    def _decline_upgrade(self, rest: bytearray) -> None:
        """The parser has skipped the body. So parse the request again, without its offer."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            self._refusal = _refusal(400, "http_error", "This server is not a proxy.")
            return
        headers = b"".join(b"%b:%b\r\n" % each for each in self.headers if each[0] != b"upgrade")
        head = b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, headers)
        self._unparsed[:0] = head + rest
        self.parser = HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does

    def _refuse(self, answer: bytes) -> None:
        if not (self._answering and self._answering.response_started):
            self.transport.write(answer)
        self.transport.close()

    def _start_deadline(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(
            REQUEST_SECONDS, self.transport.close
        )

    def _end_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


def _refusal(status: int, code: str, detail: str) -> bytes:
    title = HTTPStatus(status).phrase
    body = PROBLEM.dump_json(Problem(status, title, detail, code, None, None))
    head = (
        f"HTTP/1.1 {status} {title}\r\ncontent-type: {MEDIA_TYPE}\r\n"
        f"content-length: {len(body)}\r\ncache-control: no-store\r\nconnection: close\r\n\r\n"
    )
    return head.encode() + body
