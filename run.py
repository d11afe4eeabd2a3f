#!/usr/bin/env python3
"""Run Citrusy from this checkout. What it needs is installed into .venv, and nowhere else.

python3 run.py serve [--host --port]     start the server
python3 run.py test [--full] [ARGS]      run the tests; ARGS go to pytest
python3 run.py lint                      check style, types and import layers
python3 run.py COMMAND [ARGS]            any other citrusy command; --help lists them
"""

# This file keeps to the syntax of Python 3.6, so that an old Python gets as far as the message.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Citrusy needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Run this again with a newer one: https://www.python.org/downloads/"
    )

import hashlib
import importlib.util
import os
import signal
import subprocess
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STAMPS = VENV / "stamps"
PYTHON = VENV / "Scripts/python.exe" if sys.platform == "win32" else VENV / "bin/python"
LOCKS = {"test": ["runtime", "test"], "lint": ["runtime", "test", "lint"]}
LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
MAX_TEST_WORKERS = 4
UNFINISHED = "unfinished"


def main(arguments: list[str]) -> NoReturn:
    if not arguments:
        print(__doc__)
        sys.exit(0)
    command, *rest = arguments
    with one_at_a_time():
        make_environment()
        for name in LOCKS.get(command, ["runtime"]):
            install_lock(name)
        install_project()
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if command == "test":
        os.chdir(ROOT)
        # Containers often set this. Each process that the tests start would compile Citrusy again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        # The slow tests often wait, so a worker more keeps the cores busy.
        workers = 0 if "--pdb" in rest else min(cores() + ("--full" in rest), MAX_TEST_WORKERS)
        hand_over("-m", "pytest", "-n", str(workers), "--dist", "worksteal", *rest)
    if command == "lint":
        codes = [
            subprocess.call([PYTHON.parent / tool, *args], cwd=ROOT) for tool, *args in LINTERS
        ]
        sys.exit(int(any(codes)))
    hand_over("-P", "-m", "citrusy", *arguments)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A second terminal waits for the first one's install, instead of installing over it."""
    with Path(__file__).open("rb") as script:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(script, fcntl.LOCK_EX)
        yield


def make_environment() -> None:
    """Keep .venv if it was made at this path and still runs; else make it anew."""
    if read_stamp("place") == str(ROOT) and environment_runs():
        return
    if importlib.util.find_spec("ensurepip") is None:
        package = f"python3.{sys.version_info.minor}-venv"
        sys.exit(
            "This Python cannot make a virtual environment: it lacks ensurepip. "
            f"On Debian or Ubuntu, run `sudo apt install {package}`, then this again."
        )
    note(f"Making {VENV}")
    active = Path(sys.prefix).resolve() == VENV.resolve()
    if not active:
        venv.create(VENV.resolve(), clear=True, symlinks=sys.platform != "win32")
    run_python("put pip into .venv", "-I", "-m", "ensurepip", "--default-pip", quiet=True)
    write_stamp("place", str(ROOT))


def environment_runs() -> bool:
    try:
        return (
            subprocess.run([PYTHON, "-I", "-c", "import pip"], capture_output=True).returncode == 0
        )
    except OSError:
        return False


def install_lock(name: str) -> None:
    lock = ROOT / "requirements" / f"{name}.txt"
    stamp, wanted = read_stamp(name), digest(lock)
    if stamp == wanted:
        return
    write_stamp(name, UNFINISHED)
    note(f"Installing the {name} dependencies")
    # pip would take a package that it was stopped in the middle of for a whole one.
    again = ["--ignore-installed"] if stamp == UNFINISHED else []
    pip_install("--require-hashes", "-r", str(lock), *again)
    write_stamp(name, wanted)


def install_project() -> None:
    """Link the checkout into .venv, with a locked build backend that does not stay there."""
    wanted = digest(ROOT / "pyproject.toml") + str(ROOT)
    if read_stamp("project") == wanted:
        return
    note("Installing Citrusy")
    with tempfile.TemporaryDirectory() as backend:
        lock = ROOT / "requirements" / "build.txt"
        pip_install("--require-hashes", "-r", str(lock), "--target", backend)
        pip_install("--no-build-isolation", "--ignore-installed", "-e", str(ROOT), path=backend)
    write_stamp("project", wanted)


def pip_install(*arguments: str, path: str = "") -> None:
    options = ["--quiet", "--no-deps", "--no-user", "--no-input", "--disable-pip-version-check"]
    purpose = "install the packages"
    run_python(purpose, "-P", "-m", "pip", "install", *options, *arguments, path=path)


def run_python(purpose: str, *arguments: str, path: str = "", quiet: bool = False) -> None:
    """Standard input and output are left to the command that was asked for."""
    code = subprocess.call(
        [PYTHON, *arguments],
        env={**os.environ, "PYTHONPATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL if quiet else sys.stderr,
    )
    if code:
        sys.exit(f"Could not {purpose}; the cause is above. It is safe to run this again.")


def hand_over(*arguments: str) -> NoReturn:
    """Become the command, so that signals and the exit code are its own."""
    if sys.platform == "win32":
        # Windows has no exec, but its console sends Ctrl-C to the child as well.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [str(PYTHON), *arguments])


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def read_stamp(name: str) -> str:
    stamp = STAMPS / name
    return os.fsdecode(stamp.read_bytes()) if stamp.exists() else ""


def write_stamp(name: str, text: str) -> None:
    STAMPS.mkdir(exist_ok=True)
    (STAMPS / name).write_bytes(os.fsencode(text))


def note(text: str) -> None:
    print(f"{text} ...", file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, ValueError) as error:
        sys.exit(f"Could not set up {VENV}: {error}")
