"""The server's side of one solver process: starts it, carries jobs to it, and ends it."""

import asyncio
import logging
import math
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from citrusy.errors import Unavailable

RETRY_SECONDS = 3
_LONGEST_REST_SECONDS = 600

_COMMAND = (sys.executable, "-P", "-m", "citrusy.core.solving.child_main")

log = logging.getLogger(__name__)


class Child:
    """The process is started on need, and again after it dies. If it keeps dying, as under a memory
    cap, it rests for twice as long each time, and jobs are refused meanwhile.

    `ProcessPoolExecutor` does not fit: its child imports the host's `__main__`, and before
    Python 3.14 it cannot end a job that has begun.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=f"solver-{name}")
        self._guard = threading.Lock()
        self._interrupted = threading.Event()
        self._deaths_in_a_row = 0
        self._rests_until = 0.0
        self.process: subprocess.Popen[bytes] | None = None

    def solve(self, job: bytes) -> asyncio.Future[Any]:
        """The result of a pickled pair of a function and its arguments."""
        return asyncio.wrap_future(self._thread.submit(self._solve, job, self._interrupted))

    def interrupt(self) -> None:
        """Stop the jobs that it was given so far. The only way is to end the process."""
        self._interrupted.set()
        self._interrupted = threading.Event()
        if process := self._kill():
            self._thread.submit(_reap, process)

    def close(self) -> None:
        self._interrupted.set()
        if process := self._kill():
            _reap(process)
        self._thread.shutdown(wait=False)

    def _solve(self, job: bytes, interrupted: threading.Event) -> Any:
        while time.monotonic() >= self._rests_until:
            with self._guard:
                if interrupted.is_set():
                    break
                process = self.process = self.process or self._start()
            try:
                assert process.stdin and process.stdout  # noqa: PT018
                process.stdin.write(job)
                process.stdin.flush()
                result = pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                if not interrupted.is_set():
                    self._note_death()
                if dead := self._kill():
                    _reap(dead)
            else:
                self._deaths_in_a_row = 0
                return result
        wait = max(RETRY_SECONDS, math.ceil(self._rests_until - time.monotonic()))
        raise Unavailable("The solver stopped. Try again later.", wait)

    def _start(self) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:  # nothing ran, so the next try need not wait
            log.warning("The solver process for %s could not start: %s", self._name, error)
            raise Unavailable("The solver could not start. Try again.", RETRY_SECONDS) from error

    def _note_death(self) -> None:
        rest = min(RETRY_SECONDS * (2**self._deaths_in_a_row - 1), _LONGEST_REST_SECONDS)
        self._deaths_in_a_row += 1
        self._rests_until = time.monotonic() + rest
        log.warning("The solver process for %s died, and is replaced after %d s.", self._name, rest)

    def _kill(self) -> subprocess.Popen[bytes] | None:
        with self._guard:
            process, self.process = self.process, None
        if process:
            process.kill()
        return process


def _reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # closes the pipes, and waits for the end
        pass
