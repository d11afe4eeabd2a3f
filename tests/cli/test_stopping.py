import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from citrusy.cli.stopping import cleaning_up_when_stopped
from citrusy.features.backups.drafts import draft_beside


def test_a_signal_stops_the_job_even_where_exceptions_are_swallowed(tmp_path):
    command = [sys.executable, __file__, tmp_path / "backup.db"]
    job = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (job.returncode, job.stdout, job.stderr) == (128 + signal.SIGTERM, "", "")
    assert list(tmp_path.iterdir()) == []


if __name__ == "__main__":
    with cleaning_up_when_stopped(), draft_beside(Path(sys.argv[1])):
        with suppress(BaseException):  # as asyncpg and the garbage collector do
            signal.raise_signal(signal.SIGTERM)
        print("It went on.")
