"""A release's own code, taken from git's history."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

from tests.support.system import program

COMMITS = {"1.0.0": "03dbd2b", "1.1.0": "a77e265"}


def unpack(version, folder):
    """Gives what to put in `PYTHONPATH`."""
    archive = subprocess.run(
        [program("git"), "archive", COMMITS[version], "app", "migrations"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
    )
    if archive.returncode:
        pytest.skip(f"needs the commit {COMMITS[version]} in git's history")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / "app"
