"""`citrusy edition`: start an edition file, and check one."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from citrusy.cli.terminal import say
from citrusy.engine import BUILTIN_EDITION, edition_toml

app = typer.Typer(
    help="Start and check an edition file: cards, recipes and titles.", no_args_is_help=True
)


@app.command()
def show() -> None:
    """Print the built-in edition as TOML, to start your own from."""
    # TOML is UTF-8, whatever the console's encoding.
    sys.stdout.buffer.write(edition_toml(BUILTIN_EDITION).encode())
    sys.stdout.buffer.flush()


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An edition in TOML.")],
) -> None:
    """Check an edition file, and show its id."""
    from citrusy.settings import read_edition

    edition = read_edition(file)
    origin = " (the built-in one)" if edition.id == BUILTIN_EDITION.id else ""
    say(f'"{edition.name}" is a valid edition with the id {edition.id}{origin}.')
    say(
        f"{len(edition.cards)} cards, {len(edition.recipes)} recipes, "
        f"{len(edition.titles)} titles; the squirrel costs {edition.squirrel_cost}."
    )
