"""Structured logs: one JSON object a line on stderr, with the id of the request at hand."""

import json
import logging
import sys
import time
import traceback
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_requests = logging.getLogger("citrusy.requests")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": _timestamp(record.created),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "request_id": request_id.get(),
        }
        if record.exc_info and record.exc_info[0]:
            # Where it broke, but not the exception's text, which may quote a seed or a token.
            line["error"] = record.exc_info[0].__name__
            frames = traceback.extract_tb(record.exc_info[2])
            line["trace"] = [f"{each.filename}:{each.lineno} in {each.name}" for each in frames]
        return json.dumps(line)


def configure_logging(level: str) -> None:
    """Leaves the handlers alone if the program that hosts us has set up its own."""
    logging.getLogger("citrusy").setLevel(level.upper())
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler])


def log_request(id_: str, method: str, route: str, status: int, seconds: float) -> None:
    """Written directly, since this is on every request's path and `logging` is slow. The caller
    has checked every value, so none needs escaping."""
    if _requests.isEnabledFor(logging.INFO):
        with suppress(OSError):  # a full disk or a closed pipe must not fail the request
            sys.stderr.write(
                f'{{"time": "{_timestamp(time.time())}", "level": "info", "message": "request", '
                f'"request_id": "{id_}", "method": "{method}", "route": "{route}", '
                f'"status": {status}, "ms": {seconds * 1000:.1f}}}\n'
            )


def _timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")
