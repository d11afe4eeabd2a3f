"""`citrusy players`: moderation. Each command is logged, as staff's actions are."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from citrusy.cli.connection import with_context
from citrusy.cli.terminal import say

if TYPE_CHECKING:
    from citrusy.core.context import Context
    from citrusy.features.players.statements import Player
    from citrusy.features.staff.callers import StaffCaller

_Result = TypeVar("_Result")

app = typer.Typer(help="Moderate players. Running servers obey at once.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="PLAYER", help="An id or a name.")]
Reason = Annotated[str | None, typer.Option(help="Why, for the log.")]


@app.command()
def ban(who: Who, reason: Reason = None) -> None:
    """Take a player off every board, and refuse their requests."""
    from citrusy.features.moderation import sanctions

    player, _ = _moderate(who, partial(sanctions.set_ban, reason=reason, banned=True))
    say(f"{player.name} ({player.id}) {'was already' if player.banned_at else 'is'} banned.")


@app.command()
def unban(who: Who, reason: Reason = None) -> None:
    """Lift a ban, and put the player's results back."""
    from citrusy.features.moderation import sanctions

    player, _ = _moderate(who, partial(sanctions.set_ban, reason=reason, banned=False))
    say(f"{player.name} ({player.id}) {'is no longer' if player.banned_at else 'was not'} banned.")


@app.command()
def rename(
    who: Who,
    name: Annotated[str, typer.Argument(metavar="NEW_NAME")],
    lock: Annotated[
        bool | None, typer.Option("--lock/--unlock", help="Whether they are kept from changing it.")
    ] = None,
    reason: Reason = None,
) -> None:
    """Give a player another name."""
    from citrusy.features.moderation import sanctions

    _, player = _moderate(
        who, partial(sanctions.set_name, reason=reason, typed_name=name, locked=lock)
    )
    say(f"{player.id} is now called {player.name}.")


@app.command("recovery-code")
def recovery_code(
    who: Who,
    revoke_tokens: Annotated[
        bool,
        typer.Option(
            "--revoke-tokens", help="Sign all their devices out, and unlink added identities."
        ),
    ] = False,
    reason: Reason = None,
) -> None:
    """Give a locked-out player a new recovery code. The old one stops working."""
    from citrusy.features.moderation import sanctions

    replace = partial(sanctions.replace_recovery_code, reason=reason, revoke_tokens=revoke_tokens)
    player, code = _moderate(who, replace)
    say(f"The new recovery code of {player.name} ({player.id}):\n{code}")


def _moderate(
    who: str, act: Callable[["Context", "StaffCaller", str], Awaitable[_Result]]
) -> tuple["Player", _Result]:
    """Gives the player as they were before, and what the action gave."""
    from citrusy.features.moderation import sanctions
    from citrusy.features.staff.callers import COMMAND_LINE

    async def job(context: "Context") -> tuple["Player", _Result]:
        player = await sanctions.find(context, who)
        return player, await act(context, COMMAND_LINE, player.id)

    return with_context(job)
