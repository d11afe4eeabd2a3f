import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = ["app", "migrations", "requirements"]
FILES = [".gitignore", "LICENSE", "README.md", "pyproject.toml", "run.py"]


@pytest.fixture
def checkout(tmp_path):
    """A git repository of the project as it is now, edits included."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    copy = tmp_path / "checkout"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in FILES:
        shutil.copy(ROOT / file, copy)
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Snapshot"]):
        subprocess.run(["git", *settings, *step], cwd=copy, check=True)
    return copy
