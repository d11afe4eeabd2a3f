"""A request whose body is JSON, whatever it is labelled as. With no cookies, that is safe.

The body's limit is kept here, since FastAPI's own refuses in plain text and not with a problem.
"""

import json
import re
from codecs import BOM_UTF8
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any
from urllib.parse import parse_qsl

from fastapi import Request
from pydantic_core import from_json
from starlette.datastructures import Headers, QueryParams
from starlette.types import Receive, Scope

from citrusy.errors import MalformedJson, TooLarge

MAX_BODY_BYTES = 16 * 1024

_MAY_HOLD_A_FLOAT = re.compile(rb"\d[.eE]")
_MOST_DIGITS = 100  # 1e999999999 is whole too, and would take minutes to write out


class JsonRequest(Request):
    """Call `read` first. FastAPI would turn a refusal from `body` or `json` into its own 400."""

    content = b"{}"
    fields: Any = None

    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self._sent = Headers(raw=[each for each in scope["headers"] if each[0] != b"content-type"])
        pairs = parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)
        self.parameter_names = [name for name, _ in pairs]
        self._filled = QueryParams([pair for pair in pairs if pair[1]])

    @property
    def headers(self) -> Headers:
        return self._sent

    @property
    def query_params(self) -> QueryParams:
        """Without the empty ones, which count as left out."""
        return self._filled

    async def read(self, most_bytes: int) -> None:
        body = b""
        _check_size(declared := int(self.headers.get("content-length", 0)), most_bytes)
        async for chunk in self.stream():
            _check_size(len(body := body + chunk), most_bytes)
        if len(body) < declared or (not body and self._is_chunked_upgrade()):
            raise MalformedJson(
                "The body did not arrive whole. If the request offers an upgrade, such as h2c, "
                "send it as plain HTTP/1.1."
            )
        self.content = body.removeprefix(BOM_UTF8).strip() or b"{}"
        self.fields = _parse(self.content)

    async def body(self) -> bytes:
        return self.content

    async def json(self) -> Any:
        return self.fields

    def _is_chunked_upgrade(self) -> bool:
        """Some servers drop the body of an upgrade. In chunks, no length gives that away."""
        return "upgrade" in self.headers and "transfer-encoding" in self.headers


def _check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise TooLarge(f"A body may have {most_bytes} bytes. Send less.")


def _parse(content: bytes) -> Any:
    """pydantic's parser is the quicker and the stricter, but only Python's shows the digits."""
    try:
        fields = from_json(content, allow_inf_nan=False)
        if _MAY_HOLD_A_FLOAT.search(content):
            return json.loads(content, parse_float=_number)
        return fields
    except ValueError as error:
        raise MalformedJson(f"The body is not JSON in UTF-8: {error}.") from None


def _number(written: str) -> int | float:
    """A number with no fraction is that whole number, however it is written."""
    with suppress(InvalidOperation):
        exact = Decimal(written)
        if exact.adjusted() < _MOST_DIGITS and exact == exact.to_integral_value():
            return int(exact)
    return float(written)
