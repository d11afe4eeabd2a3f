"""Lets a command clean up after the signals that would end Python on the spot."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def cleaning_up_when_stopped() -> Iterator[None]:
    """Without it, SIGTERM and SIGHUP would leave a hidden draft full of secrets."""
    from citrusy.features.backups.drafts import remove_private_folders

    def stop(number: int, _frame: object) -> None:
        # An exception could be swallowed by whatever the signal has interrupted.
        remove_private_folders()
        os._exit(128 + number)

    fatal = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(number) is signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    for number in fatal:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
