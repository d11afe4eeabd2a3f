"""`citrusy db`: looking after the database."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citrusy.cli.connection import sqlite_file, with_context
from citrusy.cli.stopping import cleaning_up_when_stopped
from citrusy.cli.terminal import progress, say

if TYPE_CHECKING:
    from citrusy.core.context import Context

app = typer.Typer(help="Migrate, check, back up and restore the database.", no_args_is_help=True)

File = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]


@app.command()
def migrate() -> None:
    """Create the tables, or bring them up to date."""

    async def describe(context: "Context") -> str:
        return context.db.description

    say(f"{with_context(describe, create=True, if_older='migrate')} is up to date.")


@app.command()
def check() -> None:
    """Replay every game, and compare every board with the games. Safe while serving."""
    from citrusy.db.sqlite.file import is_backup
    from citrusy.features.upkeep import audit

    with ExitStack() as stack:
        copy = None
        if (file := sqlite_file()) and is_backup(file):
            from citrusy.features.backups.restore import checked_backup

            stack.enter_context(cleaning_up_when_stopped())
            copy = stack.enter_context(checked_backup(file)).path
        with progress("Checking") as report:
            checked = with_context(lambda context: audit.check(context, report), file=copy)
    say(f"The boards match the games. Games: {checked.games:,}. Players: {checked.players:,}.")


@app.command()
def backup(file: File) -> None:
    """Copy the database into a new SQLite file. Safe while serving."""
    from citrusy.features.backups.backup import back_up

    with cleaning_up_when_stopped(), progress("Backing up") as report:
        rows = with_context(lambda context: back_up(context.db, file, report), if_older="leave")
    say(f"Saved {rows:,} rows in {file}. It holds the secret seeds: keep it private.")
