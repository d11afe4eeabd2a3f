"""Logs go through `logging`. Unless a host has set up handlers, each is a JSON line on stderr."""

import json
import logging
import select
import traceback
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any, TextIO

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
refusal: ContextVar[dict[str, str]] = ContextVar("refusal")
"""What a request's line says besides, if the request is refused."""

_FIELDS = ("request_id", "method", "route", "status", "ms", "code", "game_id", "error", "trace")
_LONGEST_LINE = 4095  # with its line break, what a Linux pipe that has any room takes at once

_requests = logging.getLogger("citrusy.requests")
_crashes = logging.getLogger("citrusy.crashes")
_logged: ContextVar[BaseException | None] = ContextVar("logged_crash", default=None)
_broken_off: ContextVar[bool] = ContextVar("broken_off", default=False)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        _hide_exception_text(record)
        fields = vars(record)
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "request_id": request_id.get(),
        }
        line |= {name: fields[name] for name in _FIELDS if name in fields}
        while len(text := json.dumps(line)) > _LONGEST_LINE and line["message"]:
            if line.get("trace"):
                line["trace"] = line["trace"][1:]
            else:
                line["message"] = line["message"][: len(line["message"]) // 2]
        return text


class _DroppingHandler(logging.StreamHandler[TextIO]):
    """Drops lines while a pipe is full, since waiting for its reader would stop the worker."""

    _dropped = 0

    def emit(self, record: logging.LogRecord) -> None:
        if self._dropped and self._has_room():
            notice = "Log lines were dropped, because nothing was reading them: %d."
            super().emit(
                logging.LogRecord(__name__, logging.WARNING, "", 0, notice, (self._dropped,), None)
            )
            self._dropped = 0
        if self._has_room():
            super().emit(record)
        else:
            self._dropped += 1

    def _has_room(self) -> bool:
        try:
            return bool(select.select([], [self.stream], [], 0)[1])
        except (OSError, TypeError, ValueError):  # Windows, or a stream that is no file
            return True


def configure_logging(level: str) -> None:
    """Leaves the handlers alone if the program that hosts us has set up its own."""
    logging.getLogger("citrusy").setLevel(level.upper())
    logging.getLogger("uvicorn.error").addFilter(_filter_uvicorn)
    _crashes.addFilter(_hide_exception_text)
    handler = _DroppingHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler])
    if handler in logging.root.handlers:
        logging.captureWarnings(True)


def note_for_a_refusal(**fields: str) -> None:
    refusal.get({}).update(fields)


def log_request(id_: str, method: str, route: str, status: int, seconds: float) -> None:
    ms = round(seconds * 1000, 1)
    fields = {"request_id": id_, "method": method, "route": route, "status": status, "ms": ms}
    if status >= HTTPStatus.BAD_REQUEST:
        fields |= refusal.get({})
    with suppress(Exception):  # a host's handler or filter must not fail the request
        _requests.info("request", extra=fields)


def log_crash(message: str, error: BaseException) -> None:
    """Log where it broke, and spare uvicorn's log a second line about it."""
    with suppress(Exception):
        _crashes.error(message, exc_info=error, extra={"request_id": request_id.get()})
        _logged.set(error)


def log_broken_off(cause: str) -> None:
    """An answer was left unfinished on purpose, which uvicorn would log as a fault of ours."""
    _requests.warning("An answer was broken off: %s", cause)
    _broken_off.set(True)


def _filter_uvicorn(record: logging.LogRecord) -> bool:
    if _broken_off.get() and not record.exc_info:
        return False
    if record.exc_info and record.exc_info[1] is _logged.get():
        return False
    return _hide_exception_text(record)


def _hide_exception_text(record: logging.LogRecord) -> bool:
    """Keep an exception's type and trace, but not its text, which may quote a seed or a token."""
    if record.exc_info and record.exc_info[0]:
        error = record.exc_info[0].__name__
        frames = traceback.extract_tb(record.exc_info[2])
        trace = [f"{each.filename}:{each.lineno} in {each.name}" for each in frames]
        vars(record).update(error=error, trace=trace)
        record.exc_info, record.exc_text = None, "\n".join([*trace, error])
    return True
