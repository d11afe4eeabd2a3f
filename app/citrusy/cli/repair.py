"""`citrusy db repair-days`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from citrusy.cli.connection import with_context
from citrusy.cli.terminal import say
from citrusy.clock import Instant, spell_time
from citrusy.errors import CitrusyError

if TYPE_CHECKING:
    from citrusy.core.context import Context
    from citrusy.features.upkeep.repair import Plan, Repaired


def repair_days(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask. This clock is right.")] = False,
) -> None:
    """After a clock ran ahead: give every day that has not begun a new secret seed, in its time.

    Set every server's clock right first, and this machine's too. Safe while serving.
    """
    from citrusy.features.upkeep import repair

    async def look(context: "Context") -> "Plan":
        plan = await repair.plan_repair(context.db, now := context.clock())
        _show_plan(plan, now)
        return plan

    plan = with_context(look)
    if not yes:
        _ask()
    _show_outcome(
        plan, with_context(lambda context: repair.repair_days(context.db, plan, context.clock()))
    )


def _show_plan(plan: "Plan", now: Instant) -> None:
    today = f", so today is {plan.today}" if plan.today else ""
    say(f"This machine's clock says {spell_time(now)}{today}.")
    if plan.latest_time:
        say(f"The latest time that the database has seen is {spell_time(plan.latest_time)}.")
    for day, games in plan.games_by_day.items():
        say(f"{day.date}, {day.variant}: to be withdrawn. Games that leave the boards: {games:,}.")
    if not plan.games_by_day:
        say("No day was dealt before its time.")
    if plan.new_first_date:
        say(f"Day 1 is to become {plan.new_first_date}.")


def _ask() -> None:
    risk = "If this clock is behind, real days and their boards are lost for good."
    if not (sys.stdin and sys.stdin.isatty()):
        raise CitrusyError(f"{risk} If it is right, add --yes. Nothing was changed.")
    if not typer.confirm(f"{risk}\nIs the clock right, and shall the repair go ahead?"):
        raise CitrusyError("The repair was declined. Nothing was changed.")


def _show_outcome(plan: "Plan", done: "Repaired") -> None:
    say(f"Repaired. Days that get a new seed when they begin: {len(plan.games_by_day):,}.")
    if done.games_set_free:
        say(f"Their ranked games are now free games, on no board: {done.games_set_free:,}.")
    if plan.new_first_date:
        say(f"Day 1 is now {plan.new_first_date}.")
    days = [contest for contest in done.beyond_repair if contest.date]
    for contest in days:
        say(
            f"{contest.date}, {contest.variant}: cannot be repaired. It has begun and its seed "
            "is public, so it stays final."
        )
    if challenges := len(done.beyond_repair) - len(days):
        say(f"Challenges that ended early and cannot be repaired: {challenges:,}.")
