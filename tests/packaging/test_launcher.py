"""run.py's messages and repairs. Its installs are real, with a lock cut down to one package."""

import ast
import re
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).parents[2] / "run.py"
STAND_IN = """
import os, sys, h11
print(os.getpid(), __file__, *sys.argv[1:], sep="|", flush=True)
sys.exit(int(sys.stdin.read()))
"""


def launch_after(preparation, folder):
    script = shutil.copy(LAUNCHER, folder)
    code = f"import runpy, sys; {preparation}; runpy.run_path({script!r}, run_name='__main__')"
    return subprocess.run([sys.executable, "-c", code, "serve"], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("preparation", "advice"),
    [
        ("sys.version_info = (3, 10, 0)", "needs Python 3.11 or newer"),
        ("sys.modules['ensurepip'] = None", f"apt install python3.{sys.version_info.minor}-venv"),
    ],
)
def test_an_unfit_python_is_told_what_to_install(preparation, advice, tmp_path):
    done = launch_after(preparation, tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert advice in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_an_old_python_can_parse_the_launcher():
    assert ast.parse(LAUNCHER.read_text(), feature_version=(3, 6)).body


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_it_installs_once_and_repairs_what_breaks(checkout, tmp_path):
    lock = checkout / "requirements/runtime.txt"
    small_lock = re.search(r"^h11==.*\n(?: +--hash.*\n)+", lock.read_text(), re.MULTILINE)[0]
    (checkout / "app/citrusy/__main__.py").write_text(STAND_IN)

    def start():
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [sys.executable, checkout / "run.py", "play", "two words"]
        # A shell's background jobs ignore Ctrl-C, and their children would inherit that.
        heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        return subprocess.Popen(command, cwd=tmp_path, text=True, preexec_fn=heed_ctrl_c, **pipes)

    def steps(process):
        out, err = process.communicate("7")
        assert process.returncode == 7, err
        assert out == f"{process.pid}|{checkout}/app/citrusy/__main__.py|play|two words\n"
        return re.findall(r"^(Making|Installing \w+)", err, re.MULTILINE)

    lock.write_text(re.sub(r"sha256:\w{4}", "sha256:0000", small_lock))
    tampered = start()
    assert "Could not install the packages" in tampered.communicate()[1]
    assert tampered.returncode == 1

    lock.write_text(small_lock)
    at_once = [start(), start()]
    assert sorted(map(steps, at_once)) == [[], ["Installing the", "Installing Citrusy"]]

    with start() as running:
        running.stdout.readline()
        running.terminate()
        assert running.wait() == -signal.SIGTERM

    lock.write_text(f"# changed\n{small_lock}")
    with start() as interrupted:
        assert interrupted.stderr.readline().startswith("Installing the runtime")
        interrupted.send_signal(signal.SIGINT)
        assert interrupted.wait() == 130
    shutil.rmtree(next(checkout.glob(".venv/lib/*/site-packages/h11")))
    assert steps(start()) == ["Installing the"]

    checkout = checkout.rename(tmp_path / "moved to ž")
    assert steps(start()) == ["Making", "Installing the", "Installing Citrusy"]

    (checkout / ".venv/bin/python").unlink()
    assert steps(start()) == ["Making", "Installing the", "Installing Citrusy"]
