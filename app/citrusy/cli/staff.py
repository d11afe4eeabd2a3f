"""`citrusy staff`: who may use /admin and the admin API."""

from typing import Annotated, Literal

import typer

from citrusy.cli.connection import with_context
from citrusy.cli.terminal import say
from citrusy.clock import spell_time

app = typer.Typer(help="Add and remove staff. Running servers obey at once.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="As the log will show it.")]


@app.command()
def add(
    name: Name,
    role: Annotated[
        Literal["moderator", "backend", "admin"],
        typer.Option(
            case_sensitive=False, help="A backend is your own server. An admin may do all."
        ),
    ],
) -> None:
    """Print a new staff key. Only its hash is stored, so this is the one time that it is shown."""
    from citrusy.features.staff.members import add_member

    say(with_context(lambda context: add_member(context, name, role)))


@app.command("list")
def list_() -> None:
    """Show every member of staff, with their role."""
    from citrusy.features.staff.statements import all_members

    members = with_context(lambda context: all_members(context.db))
    for member in members:
        say(f"{member.role:<9}  since {spell_time(member.created_at)}  {member.name}")
    if not members:
        say("There is no staff yet. Add some with `citrusy staff add NAME --role ROLE`.", err=True)


@app.command()
def remove(name: Name) -> None:
    """Make a member's key stop working. Their actions stay in the log."""
    from citrusy.features.staff.members import remove_member

    with_context(lambda context: remove_member(context, name))
    say(f"The key of {name} no longer works.")
