"""Ports, programs and waiting."""

import os
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    """The path of an installed program. Without it, the test is skipped."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    return shutil.which(name, path=path) or pytest.skip(f"needs {name}")


def eventually(condition, seconds=60):
    """The condition's first true value. The limit only ends a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def at_once(jobs):
    """The results of functions that all start together, each in a thread."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
