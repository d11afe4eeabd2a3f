"""Getting a file, a pipe or a URL as something that can be read twice."""

import gzip
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from typing import IO
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from citrusy import __version__
from citrusy.proof.errors import Unreadable
from citrusy.proof.formats import MAX_FILE_BYTES

Report = Callable[[int, int], None]

_CHUNK_BYTES = 2**16
_SILENCE_SECONDS = 60
_DETAIL_LENGTH = 500


@contextmanager
def fetched(location: str, report: Report) -> Iterator[IO[bytes]]:
    """Open a path, an HTTP(S) URL or `-` (standard input) as a seekable file."""
    with ExitStack() as stack:
        if location.lower().startswith(("http://", "https://")):
            file: IO[bytes] = stack.enter_context(tempfile.TemporaryFile())
            _download(location, file, report)
        elif location == "-":
            file = sys.stdin.buffer
        else:
            file = stack.enter_context(Path(location).open("rb"))
        if not file.seekable():
            pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
            _copy(pipe, file, 0, report)
        yield file


def _download(url: str, file: IO[bytes], report: Report) -> None:
    headers = {"Accept-Encoding": "gzip", "User-Agent": f"citrusy/{__version__}"}
    try:
        with urlopen(Request(url, headers=headers), timeout=_SILENCE_SECONDS) as answer:
            _copy(answer, file, answer.length or 0, report)
    except HTTPError as error:
        with error:
            raise Unreadable(f"The server answered {error.code}: {_detail(error)}") from None
    except IncompleteRead:
        raise Unreadable("The download was cut off. Try again.") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise Unreadable(f"Cannot download {url}: {cause}") from None


def _copy(source: IO[bytes], file: IO[bytes], total: int, report: Report) -> None:
    while chunk := source.read(_CHUNK_BYTES):
        file.write(chunk)
        if max(file.tell(), total) > MAX_FILE_BYTES:
            raise Unreadable(f"The file is over the limit of {MAX_FILE_BYTES >> 30} GiB.")
        report(file.tell(), total)


def _detail(error: HTTPError) -> str:
    """What an RFC 9457 problem says, or else the name of the status."""
    packed = error.headers.get("Content-Encoding") == "gzip"
    try:
        body = gzip.GzipFile(fileobj=error) if packed else error
        detail = json.loads(body.read(_CHUNK_BYTES))["detail"]
    except Exception:  # whatever is wrong with the body, the status is still worth telling
        detail = None
    return detail[:_DETAIL_LENGTH] if isinstance(detail, str) else str(error.reason)
