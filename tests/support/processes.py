"""Starting programs, and watching the processes that a test started. Linux only."""

import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.system import eventually


def _status(pid):
    """The fields of /proc/PID/status, or none once the process has ended."""
    if not Path("/proc/self/status").exists():
        pytest.skip("needs Linux's /proc")
    with suppress(OSError):
        lines = Path(f"/proc/{pid}/status").read_text(errors="replace").splitlines()
        fields = dict(line.split(":", 1) for line in lines)
        if "zombie" not in fields["State"]:
            return fields
    return {}


def is_running(pid):
    return bool(_status(pid))


def peak_bytes(pid):
    return int(_status(pid)["VmHWM"].split()[0]) * 1024


def descendants(pid, command=""):
    """The processes below this one whose command line holds the text."""
    parents = {
        int(each.name): int(_status(each.name).get("PPid", 0))
        for each in Path("/proc").glob("[0-9]*")
    }
    family = [pid]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return [member for member in family[1:] if command in _command_line(member)]


def _command_line(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_text(errors="replace")
    return ""


def send(number, pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def assert_all_end(pids):
    """Those that do not are killed, so that a failing test leaves nothing behind."""
    try:
        eventually(lambda: not any(map(is_running, pids)), seconds=30)
    finally:
        send(signal.SIGKILL, filter(is_running, pids))


@contextmanager
def listening(command, port, **options):
    """Runs a program, from when it accepts connections to the end of the block."""

    def accepts():
        assert process.poll() is None, f"{command} ended"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            eventually(accepts)
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()
