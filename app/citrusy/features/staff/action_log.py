"""The log of what staff did. Each line commits with the change that it tells of."""

import re

from citrusy.clock import Instant, to_datetime
from citrusy.core import cursors, keys
from citrusy.core.context import Context
from citrusy.db.session import Transaction
from citrusy.errors import InvalidRequest
from citrusy.features.players import statements as player_rows
from citrusy.features.players.statements import MAX_FORMER_NAMES, Player
from citrusy.features.staff import statements, views
from citrusy.features.staff.callers import StaffCaller
from citrusy.features.staff.statements import Action

SANCTIONS = frozenset({"ban", "unban", "rename", "lock_name", "unlock_name", "void", "unvoid"})


async def log_action(
    tx: Transaction,
    who: StaffCaller,
    now: Instant,
    action: str,
    *,
    player_id: str | None = None,
    league_id: str | None = None,
    game_id: str | None = None,
    detail: str | None = None,
    reason: str | None = None,
    league_name: str | None = None,
    new_name: str | None = None,
    contest_id: str | None = None,
) -> None:
    """The `detail` of a rename is the name before it."""
    line = Action(
        id=keys.new_id(),
        at=now,
        staff=who.name,
        action=action,
        player_id=player_id,
        league_id=league_id,
        game_id=game_id,
        detail=detail,
        reason=reason,
        league_name=league_name,
        new_name=new_name,
        contest_id=contest_id,
    )
    await statements.add_action(tx, line)


async def forget_names(tx: Transaction, player: Player) -> None:
    """Keep what was done to a player, but none of their names, not even in a reason."""
    actions = await statements.actions_about(tx, player.id)
    former = await player_rows.former_names_of(tx, player.id)
    names = {
        player.name,
        *former,
        *(a.detail for a in actions if a.action == "rename" and a.detail),
    }
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    unwanted = rf"(?i)(?<![a-z])(?:{longest_first})(?![a-z])"
    if len(former) >= MAX_FORMER_NAMES:  # not all were kept, so any word may be one
        unwanted = r"(?s).+"
    for action in actions:
        reason = action.reason and re.sub(unwanted, "[erased]", action.reason)
        await statements.redact(tx, action.id, reason)


async def newest(
    context: Context, player_id: str | None, limit: int, cursor: str | None
) -> views.ActionList:
    if player_id is not None and not keys.is_id(player_id):
        raise InvalidRequest("player", "Give a player's id.")
    scope = f"log:{player_id}"
    start = cursors.resume(scope, cursor)
    found = await statements.actions_before(context.db, player_id, start.time, start.id, limit + 1)
    page, following = cursors.cut_page(
        scope, found, limit, lambda each: (each.action.at, each.action.id)
    )
    return views.ActionList([action_view(*each) for each in page], following)


def action_view(action: Action, player_name: str | None) -> views.Action:
    return views.Action(
        id=action.id,
        at=to_datetime(action.at),
        staff=action.staff,
        action=action.action,
        player_id=action.player_id,
        player_name=player_name,
        league_id=action.league_id,
        game_id=action.game_id,
        detail=action.detail,
        reason=action.reason,
        league_name=action.league_name,
        new_name=action.new_name,
        contest=action.contest_id,
    )
