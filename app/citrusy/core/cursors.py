"""Cursors: a place in one list, with a checksum that ties it to that list.

The checksum catches mistakes and is no secret. A forged cursor is only another place in a list
that the caller may read anyway, so all that matters is that its values are safe to query with.
"""

import base64
import hashlib
import struct
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from citrusy.clock import Instant
from citrusy.core.keys import is_id
from citrusy.errors import InvalidCursor

_Row = TypeVar("_Row")

_LAYOUT = struct.Struct(">?iq20s")  # its first byte keeps a dash from leading the text
_CHECKSUM_BYTES = 6


class Cursor(NamedTuple):
    backwards: bool
    number: int
    time: Instant
    id: str


NEWEST = Cursor(False, 0, 2**63 - 1, "")
"""Where a list that runs from new to old begins."""

OLDEST = Cursor(False, 0, 0, "")


def write_cursor(scope: str, cursor: Cursor) -> str:
    place = _LAYOUT.pack(*cursor[:3], cursor.id.encode())
    checksum = hashlib.blake2s(place + scope.encode(), digest_size=_CHECKSUM_BYTES).digest()
    return base64.urlsafe_b64encode(place + checksum).decode()


def read_cursor(scope: str, text: str) -> Cursor:
    try:
        backwards, number, time, id_ = _LAYOUT.unpack_from(base64.urlsafe_b64decode(text))
        cursor = Cursor(backwards, number, time, id_.decode())
        if is_id(cursor.id) and write_cursor(scope, cursor) == text:
            return cursor
    except (ValueError, struct.error):
        pass
    raise InvalidCursor("This cursor is damaged, or from another list. Start again without it.")


def cut_page(
    scope: str, rows: list[_Row], limit: int, place: Callable[[_Row], tuple[Instant, str]]
) -> tuple[list[_Row], str | None]:
    """A page of rows and, if any are left over, the cursor that goes on after it."""
    if len(rows) <= limit:
        return rows, None
    return rows[:limit], write_cursor(scope, Cursor(False, 0, *place(rows[limit - 1])))


def resume(scope: str, text: str | None) -> Cursor:
    """Where a newest-first list goes on."""
    return NEWEST if text is None else read_cursor(scope, text)
