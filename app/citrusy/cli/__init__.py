"""The `citrusy` command. Each command imports its heavy parts itself, so that all start quickly."""

import io
import os
import sys
from typing import Annotated, NoReturn

import typer

from citrusy import __version__
from citrusy.cli import (
    db,
    demo,
    edition,
    play,
    players,
    repair,
    restore,
    serve,
    solve,
    staff,
    verify,
)
from citrusy.cli.terminal import say
from citrusy.engine import EditionError, SeedError
from citrusy.errors import CitrusyError, this_user

_INTERRUPTED = 130

app = typer.Typer(
    help="A daily nine-card solitaire, and the server that keeps its scores honest.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(demo.demo)
app.command()(play.play)
app.command()(solve.solve)
app.command()(verify.verify)
app.add_typer(edition.app, name="edition")
db.app.command()(restore.restore)
db.app.command()(repair.repair_days)
app.add_typer(db.app, name="db")
app.add_typer(players.app, name="players")
app.add_typer(staff.app, name="staff")


def _show_version(asked: bool) -> None:
    if asked:
        say(f"citrusy {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command line. A failure that the user can mend is one line and exit code 1."""
    _tolerate_any_encoding()
    try:
        app(prog_name="citrusy")
    except (CitrusyError, EditionError, SeedError) as error:
        _fail(str(error))
    except OSError as error:
        cause = error.strerror or str(error) or type(error).__name__
        if isinstance(error, PermissionError):
            cause += f" for {this_user()}"
        _fail(f"{error.filename}: {cause}" if error.filename else cause)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        _drop_unwritable_output()


def _fail(message: str) -> NoReturn:
    say("Error: " + " ".join(message.splitlines()), err=True)
    sys.exit(1)


def _tolerate_any_encoding() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, and would complain of a closed pipe or a full disk."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
