"""Large JSON files, written while they are sent."""

import asyncio
import os
import zlib
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import fields, replace
from functools import cache
from tempfile import SpooledTemporaryFile
from typing import Any

from pydantic import TypeAdapter

from citrusy.core.context import Context, per_worker
from citrusy.db.session import DatabaseUnavailable
from citrusy.errors import Unavailable
from citrusy.http.streams import Stream, StreamLimit

MAX_DOWNLOADS = 32
MAX_DOWNLOADS_BY_ADDRESS = 4
READING_SECONDS = 600

_BYTES_IN_MEMORY = 2**20
_RETRY_SECONDS = 10


def json_download(
    context: Context, parts: AsyncGenerator[Any], filename: str, address: str
) -> Stream:
    """One JSON object from dataclasses that differ only in their last field, which is a list.

    The parts are read as fast as the database goes, however slowly the client reads, since they
    may hold a snapshot, which keeps the database from tidying up.
    """

    async def send() -> AsyncGenerator[bytes]:
        with _open_downloads(context).hold_one(address):
            async with aclosing(_spooled(_read_in_time(parts))) as chunks:
                async for chunk in chunks:
                    yield chunk

    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Stream(send(), "application/json", headers)


@per_worker
def _open_downloads(context: Context) -> StreamLimit:
    by_address = MAX_DOWNLOADS_BY_ADDRESS if context.settings.rate_limits else None
    return StreamLimit("downloads", MAX_DOWNLOADS, by_address)


async def _read_in_time(parts: AsyncGenerator[Any]) -> AsyncGenerator[bytes]:
    try:
        async with asyncio.timeout(READING_SECONDS), aclosing(_joined(parts)) as chunks:
            async for chunk in chunks:
                yield chunk
    except TimeoutError:
        raise DatabaseUnavailable("a download could not be read from it in time") from None


async def _joined(parts: AsyncGenerator[Any]) -> AsyncGenerator[bytes]:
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


async def _spooled(chunks: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    """The same chunks. Until they are asked for, they wait compressed in a file with no name."""
    sizes: asyncio.Queue[int | None] = asyncio.Queue()

    async def fill() -> None:
        async with aclosing(chunks):
            async for chunk in chunks:
                spool.seek(0, os.SEEK_END)
                sizes.put_nowait(spool.write(zlib.compress(chunk, level=1)))

    try:
        with SpooledTemporaryFile(_BYTES_IN_MEMORY) as spool:
            filling = asyncio.create_task(fill())
            filling.add_done_callback(lambda _: sizes.put_nowait(None))
            try:
                offset = 0
                while size := await sizes.get():
                    spool.seek(offset)
                    offset += size
                    yield zlib.decompress(spool.read(size))
                    await asyncio.sleep(0)  # a fast client would never let others in
                await filling
            finally:
                filling.cancel()
                await asyncio.gather(filling, return_exceptions=True)
    except OSError as error:
        message = f"A download needs a temporary file: {error.strerror}. Try again later."
        raise Unavailable(message, _RETRY_SECONDS) from None
