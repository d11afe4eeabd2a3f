"""Neither Git nor the image takes the secrets and databases that lie in a checkout."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.system import program

ROOT = Path(__file__).parents[2]
NAMES = """
.env .env.production site.env .pgpass client.key .citrusy-draft-x1/draft
citrusy.db citrusy.db-wal citrusy.db-shm citrusy.db-journal citrusy.db-wal-owner citrusy.db.bak
citrusy.db.replaced-1 citrusy.db.replaced-1-wal site.replaced-2 backup.sqlite site.sqlite3-wal
"""


def scatter_private_files(checkout):
    files = [Path(folder, name) for folder in (".", "app/citrusy") for name in NAMES.split()]
    for file in files:
        (checkout / file).parent.mkdir(exist_ok=True)
        (checkout / file).touch()
    return files


def test_git_takes_none(checkout):
    scatter_private_files(checkout)
    command = ["git", "-c", "core.excludesFile=", "status", "--porcelain"]
    assert subprocess.check_output(command, cwd=checkout, text=True) == ""


@pytest.mark.slow
def test_the_build_context_takes_none(checkout, tmp_path):
    if os.geteuid() != 0:
        pytest.skip("needs root, for buildah")
    files, context = scatter_private_files(checkout), tmp_path / "context"
    shutil.copy(ROOT / ".dockerignore", checkout)
    (checkout / "Dockerfile").write_text("FROM scratch\nCOPY . /\n")
    command = [program("buildah"), "--root", tmp_path / "store", "--runroot", tmp_path / "run"]
    command += ["--storage-driver", "vfs", "build", "--isolation", "chroot"]
    subprocess.run([*command, "--output", f"type=local,dest={context}", checkout], check=True)
    assert (context / "app/citrusy/asgi.py").exists()
    assert [file for file in files if (context / file).exists()] == []
