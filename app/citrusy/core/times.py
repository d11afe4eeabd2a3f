"""The two forms of a time in a view. A field keeps to one, since many parsers take only one."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import PlainSerializer, WithJsonSchema

from citrusy.clock import SECOND, Instant, to_datetime


def _with_fraction(moment: datetime) -> Any:
    """pydantic leaves the fraction out when it is zero."""
    return moment if moment.microsecond else f"{moment:%Y-%m-%dT%H:%M:%S}.000000Z"


def _like(example: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "format": "date-time", "examples": [example]})


Moment = Annotated[
    datetime,
    PlainSerializer(_with_fraction, when_used="json"),
    _like("2026-12-25T12:34:56.789000Z"),
]
"""When something happened, always with six digits of a fraction."""

Deadline = Annotated[datetime, _like("2026-12-26T00:00:00Z")]
"""When a contest opens or ends, which is on a whole second."""


def opening(opens_at: Instant, closes_at: Instant) -> Deadline:
    """A whole number of seconds before the close. The stored fraction only orders challenges."""
    return to_datetime(opens_at - (opens_at - closes_at) % SECOND)
