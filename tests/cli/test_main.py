import os
import subprocess
import sys

import pytest

from citrusy import __version__
from citrusy.cli import terminal
from tests.cli.shell import Outcome, citrusy


def test_version():
    assert citrusy("--version") == Outcome(0, f"citrusy {__version__}\n", "")


def test_help_loads_no_framework():
    command = [sys.executable, "-X", "importtime", "-m", "citrusy", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"fastapi", "pydantic", "sqlalchemy", "uvicorn"}
    assert all(f"\n  {name} " in done.stdout for name in ("serve", "play", "db", "players"))


@pytest.mark.parametrize(
    ("arguments", "environment", "complaint"),
    [
        (["play", "--seed", " "], {}, "seed"),
        (["play"], {"CITRUSY_EDITION": "absent.toml"}, "CITRUSY_EDITION: absent.toml"),
        (["edition", "check", "absent.toml"], {}, "absent.toml: No such file"),
        (["verify", "absent\n\x1b[2J.json"], {}, r"absent \x1b[2J.json: "),
    ],
)
def test_a_failure_is_one_line(arguments, environment, complaint):
    outcome = citrusy(*arguments, **environment)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert complaint in outcome.err


def test_a_console_that_lacks_a_character_gets_its_escape():
    outcome = citrusy("play", "--seed", "蜜柑", encoding="ascii")
    assert (outcome.code, outcome.out.split()[-1]) == (0, r"\u871c\u67d1")


def test_ctrl_c_is_quiet(monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    outcome = citrusy("play")
    assert (outcome.code, outcome.err) == (130, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
@pytest.mark.slow
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "citrusy", "edition", "show"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_say_prints_text_as_text(capsys):
    terminal.say("[red]a[/]\x1b[2J\r\x9b\u202e\n👩‍🌾")
    assert capsys.readouterr().out == "[red]a[/]\\x1b[2J\\r\\x9b\\u202e\n👩‍🌾\n"


@pytest.mark.parametrize("on_a_terminal", [False, True])
def test_the_bar_shows_only_on_a_terminal(on_a_terminal, capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_a_terminal)
    with terminal.progress("Copying [files]") as report:
        report(3, 4)
    out, err = capsys.readouterr()
    assert out == ""
    assert ("Copying [files]" in err and "75%" in err) if on_a_terminal else err == ""
