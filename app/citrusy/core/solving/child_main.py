"""The child process that solves. It ends when its parent closes the pipe, or dies."""

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import Any

_NICENESS = 10


def _read_jobs(jobs: SimpleQueue[Any]) -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # even in the middle of a search: nobody waits for its answer any more


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent acts
    if sys.platform != "win32":
        os.nice(_NICENESS)
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=(jobs,), daemon=True).start()
    while True:
        function, arguments = jobs.get()
        pickle.dump(function(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
