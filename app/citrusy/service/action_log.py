"""The log of what staff did. Each line commits with the change that it tells of."""

import re

from citrusy.clock import Instant
from citrusy.service import keys
from citrusy.service.callers import StaffCaller
from citrusy.store import action_log, players
from citrusy.store.action_log import Action
from citrusy.store.driver.session import Transaction
from citrusy.store.players import MAX_FORMER_NAMES, Player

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
) -> None:
    """The `detail` of a rename is the name before it."""
    await action_log.add(
        tx,
        Action(keys.new_id(), now, who.name, action, player_id, league_id, game_id, detail, reason),
    )


async def forget_names(tx: Transaction, player: Player) -> None:
    """Keep what was done to a player, but none of their names, not even in a reason."""
    actions = await action_log.about(tx, player.id)
    former = await players.former_names_of(tx, player.id)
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
        await action_log.redact(tx, action.id, reason)
