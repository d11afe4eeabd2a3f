"""Holds many event streams open, and reads them."""

import os
import resource
import selectors
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_REQUEST = b"GET /v1/leaderboards/today/events HTTP/1.1\r\nHost: localhost\r\n\r\n"


@contextmanager
def watching(port: int, count: int) -> Iterator[None]:
    """Fails unless every stream gets an event while the block runs."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        streams = stack.enter_context(selectors.DefaultSelector())
        for _ in range(count):
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            stream.sendall(_REQUEST)
            if not stream.recv(65536).startswith(b"HTTP/1.1 200"):
                raise SystemExit("An event stream was refused.")
            streams.register(stream, selectors.EVENT_READ)
        time.sleep(3)  # let the events pass that the round before has caused
        _drain(streams)
        updated: set[int] = set()
        done = threading.Event()

        def read() -> None:
            while not done.wait(0.05):
                updated.update(_drain(streams))

        reader = threading.Thread(target=read)
        reader.start()
        try:
            yield
            time.sleep(3)  # a change may take that long to be sent
        finally:
            done.set()
            reader.join()
        if len(updated) < count:
            raise SystemExit(f"Only {len(updated)} of {count} streams saw the board change.")
    time.sleep(2.5)  # the server notices within two seconds that they are gone


def _drain(streams: selectors.BaseSelector) -> list[int]:
    ready = [key.fd for key, _ in streams.select(0)]
    return [fd for fd in ready if b"event: leaderboard" in os.read(fd, 65536)]
