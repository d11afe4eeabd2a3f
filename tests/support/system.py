"""Ports, programs and waiting."""

import os
import shutil
import socket
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

_RESERVED_PORTS = 64
_reservations = deque()


def free_port():
    """A port that refuses connections until a server of this test listens on it.

    On Linux it stays bound, so that it is given to nobody else before the server starts, or while
    it restarts. The server can still bind it, since both sockets have SO_REUSEADDR.
    """
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    port = reservation.getsockname()[1]
    _reservations.append(reservation)
    if sys.platform != "linux" or len(_reservations) > _RESERVED_PORTS:
        _reservations.popleft().close()
    return port


def program(name):
    """The path of an installed program. Without it, the test is skipped."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    return shutil.which(name, path=path) or pytest.skip(f"needs {name}")


def eventually(condition, seconds=60):
    """The condition's first true value. The limit only ends a hang; it measures nothing."""
    deadline, pause = time.monotonic() + seconds, 0.002
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
        pause = min(pause * 1.2, 0.05)
    return value


def at_once(jobs):
    """The results of functions that all start together, each in a thread."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def each_at_once(job, items):
    return at_once([partial(job, item) for item in items])
