"""`citrusy db restore`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citrusy.cli.connection import sqlite_file, with_context
from citrusy.cli.db import File
from citrusy.cli.stopping import cleaning_up_when_stopped
from citrusy.cli.terminal import progress, say
from citrusy.errors import CitrusyError

if TYPE_CHECKING:
    from citrusy.core.context import Context
    from citrusy.features.backups.since_backup import TakenAway
    from citrusy.features.staff.statements import Member


def restore(
    file: File,
    replace: Annotated[
        bool,
        typer.Option(
            "--replace",
            help="Put it in the place of the SQLite database, which is kept under another name. "
            "Erasures, bans and revoked keys are carried over. Stop the server first.",
        ),
    ] = False,
    exact: Annotated[
        bool, typer.Option("--exact", help="Carry nothing over from the replaced database.")
    ] = False,
) -> None:
    """Fill an empty SQLite or PostgreSQL database from a backup, or replace a SQLite one."""
    from citrusy.features.backups.carry_over import carry_over
    from citrusy.features.backups.replacing import replacing
    from citrusy.features.backups.restore import checked_backup
    from citrusy.features.backups.since_backup import NoWitness, taken_away_since
    from citrusy.features.staff.statements import all_members

    async def fill(context: "Context") -> tuple[int, list["Member"]]:
        rows = await backup.restore_into(context.db, report)
        if taken:
            await carry_over(context.db, taken)
        return rows, await all_members(context.db)

    replaced = _replaced_file() if replace else None
    taken, why_exact = None, "you asked for that" if exact else "it replaced no database"
    with cleaning_up_when_stopped(), ExitStack() as stack:
        draft, old = stack.enter_context(replacing(replaced)) if replaced else (None, None)
        with checked_backup(file) as backup, progress("Restoring") as report:
            if replaced and not exact:
                try:
                    taken = taken_away_since(backup.file, replaced)
                except NoWitness as reason:
                    why_exact = str(reason)
            rows, members = with_context(fill, create=True, if_older="leave", file=draft)
    say(f"Restored {rows:,} rows from {file}.")
    if taken:
        _show_carried_over(taken)
    else:
        _show_exact(why_exact, members)
    if old:
        say(f"The database that was there is now {old}. Delete it when you no longer need it.")


def _replaced_file() -> Path:
    if path := sqlite_file():
        return path
    raise CitrusyError(
        "--replace is for SQLite. On PostgreSQL, create an empty database and restore into that."
    )


def _show_carried_over(taken: "TakenAway") -> None:
    say("Carried over from the old database:")
    for what, each in {
        "Erased players": taken.erased,
        "Bans": taken.bans,
        "Replaced recovery codes": taken.recovery_hashes,
        "Revoked tokens": taken.tokens,
        "Unlinked identities": taken.identities,
        "Removed staff": taken.staff,
    }.items():
        say(f"  {what}: {len(each):,}")


def _show_exact(reason: str, members: list["Member"]) -> None:
    say(
        f"The backup was restored as it is, because {reason}. Any later erasures, bans, sign-outs, "
        "new recovery codes and removals of staff are undone."
    )
    keys = ", ".join(f"{member.name} ({member.role})" for member in members)
    say(f"The staff keys that are live again: {keys or 'none'}.")
