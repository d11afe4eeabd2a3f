"""What staff can do to a player, by the API or by a command. Servers obey at their next request.

What changes nothing is not logged.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.core.retries import Retry
from citrusy.db.session import Transaction
from citrusy.errors import InvalidRequest, NotFound
from citrusy.features.access.commit import commit
from citrusy.features.accounts import erasure
from citrusy.features.accounts.accounts import set_new_recovery_code, take_back
from citrusy.features.games import statements as game_rows
from citrusy.features.games.standings import recount
from citrusy.features.games.statements import GameRow
from citrusy.features.players import players
from citrusy.features.players import statements as player_rows
from citrusy.features.players.name_keys import keys_of
from citrusy.features.players.names import player_name
from citrusy.features.players.statements import Player
from citrusy.features.reports import reports
from citrusy.features.staff.action_log import log_action
from citrusy.features.staff.callers import StaffCaller

_Answer = TypeVar("_Answer")


async def find(context: Context, id_or_name: str) -> Player:
    player = await player_rows.by_id(context.db, id_or_name) if keys.is_id(id_or_name) else None
    with suppress(UnicodeError):
        player = player or await player_rows.by_name(context.db, keys_of(id_or_name.strip()))
    if player is None:
        raise NotFound(f"No player has the id or name {id_or_name!r}.")
    return player


async def set_ban(
    context: Context,
    staff: StaffCaller,
    player_id: str,
    reason: str | None,
    report_id: str | None = None,
    *,
    banned: bool,
) -> None:
    """Their games stay, so an unban loses nothing."""

    async def apply(tx: Transaction, player: Player) -> None:
        await reports.settle(context, tx, staff, report_id, player.id, reason, "all")
        if banned != (player.banned_at is not None):
            banned_at = context.clock() if banned else None
            await player_rows.set_ban(tx, player.id, banned_at)
            await _log(context, tx, staff, "ban" if banned else "unban", player, reason)
            await recount(tx, player._replace(banned_at=banned_at))

    await _act_on(context, staff, player_id, apply)


async def set_name(
    context: Context,
    staff: StaffCaller,
    player_id: str,
    reason: str | None,
    typed_name: str | None,
    locked: bool | None,
    report_id: str | None = None,
) -> Player:
    """The word list does not bind staff, who may want an official name."""
    name = None if typed_name is None else player_name(typed_name)

    async def apply(tx: Transaction, player: Player) -> Player:
        await reports.settle(context, tx, staff, report_id, player.id, reason, "same reason")
        if name and name.name != player.name:
            await _log(context, tx, staff, "rename", player, reason, new_name=name.name)
            player = await players.rename(tx, player, name)
        if locked is not None and locked != (player.name_locked_at is not None):
            await player_rows.set_name_lock(tx, player.id, context.clock() if locked else None)
            await _log(context, tx, staff, "lock_name" if locked else "unlock_name", player, reason)
        return player

    return await _act_on(context, staff, player_id, apply)


async def set_void(
    context: Context, staff: StaffCaller, game_id: str, reason: str | None, *, voided: bool
) -> None:
    """A game that is still being played can be voided too, and then never reaches a board."""
    row = await game_rows.by_id(context.db, game_id) if keys.is_id(game_id) else None
    if row is None:
        raise NotFound("There is no such game. Check the id.")
    if row.contest_id is None or row.player_id is None:
        raise InvalidRequest("id", "Only a game in a day or a challenge can be voided.")

    async def apply(tx: Transaction, player: Player) -> None:
        row = await game_rows.by_id(tx, game_id)
        if row and voided != (row.voided_at is not None):
            await game_rows.set_void(tx, game_id, context.clock() if voided else None)
            await _log(context, tx, staff, "void" if voided else "unvoid", player, reason, row)
            await recount(tx, player)

    await _act_on(context, staff, row.player_id, apply)


async def replace_recovery_code(
    context: Context,
    staff: StaffCaller,
    player_id: str,
    reason: str | None,
    retry: Retry[str] | None = None,
    *,
    revoke_tokens: bool,
) -> str:
    async def apply(tx: Transaction, player: Player) -> str:
        if revoke_tokens:
            await take_back(tx, player)
            await _log(context, tx, staff, "revoke_tokens", player, reason)
        await _log(context, tx, staff, "replace_recovery_code", player, reason)
        return await set_new_recovery_code(tx, player)

    return await _act_on(context, staff, player_id, apply, retry)


async def note_export(
    context: Context, staff: StaffCaller, player_id: str, reason: str | None
) -> Player:
    async def apply(tx: Transaction, player: Player) -> Player:
        await _log(context, tx, staff, "export", player, reason)
        return player

    return await _act_on(context, staff, player_id, apply)


async def erase(context: Context, staff: StaffCaller, player_id: str, reason: str | None) -> None:
    async def apply(tx: Transaction, player: Player) -> None:
        await _log(context, tx, staff, "erase", player, reason)
        await erasure.erase(tx, player)

    await _act_on(context, staff, player_id, apply)
    await context.db.scrub()


async def _act_on(
    context: Context,
    staff: StaffCaller,
    player_id: str,
    apply: Callable[[Transaction, Player], Awaitable[_Answer]],
    retry: Retry[_Answer] | None = None,
) -> _Answer:
    async def lock_and_apply(tx: Transaction) -> _Answer:
        return await apply(tx, await players.lock(tx, player_id))

    return await commit(context, staff, lock_and_apply, retry, even_past_the_limit=True)


async def _log(
    context: Context,
    tx: Transaction,
    staff: StaffCaller,
    action: str,
    player: Player,
    reason: str | None,
    game: GameRow | None = None,
    new_name: str | None = None,
) -> None:
    await log_action(
        tx,
        staff,
        context.clock(),
        action,
        player_id=player.id,
        game_id=game.id if game else None,
        contest_id=game.contest_id if game else None,
        detail=player.name if new_name else None,
        new_name=new_name,
        reason=reason,
    )
