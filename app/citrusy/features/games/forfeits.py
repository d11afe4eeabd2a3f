"""Counts the daily games that were not finished in time, once their day is final.

Each batch marks its games and changes their players' entries in one transaction. So a kill loses
nothing, and two workers count no game twice.
"""

import asyncio

from citrusy.clock import SECOND
from citrusy.core.chores import Chore
from citrusy.core.context import Context
from citrusy.db.session import Transaction
from citrusy.features.boards import scoring
from citrusy.features.boards import statements as board_rows
from citrusy.features.boards.results import Result, credits_for
from citrusy.features.contests import contests
from citrusy.features.contests.statements import Contest
from citrusy.features.games import forfeit_statements as statements

_GAMES_AT_ONCE = 100
_PAUSE_SECONDS = 0.005  # in which another process gets SQLite's write lock


async def count_due(context: Context) -> None:
    contest_id: str | None = ""
    while contest_id := await board_rows.next_unsettled_day(context.db, contest_id or ""):
        contest = await contests.get(context, contest_id)
        while contest.final:
            async with context.db.write() as tx:
                if not await _count_some(tx, contest):
                    break
            await asyncio.sleep(_PAUSE_SECONDS)


async def _count_some(tx: Transaction, day: Contest) -> bool:
    """False if there were none."""
    if not (picked := await statements.unsettled(tx, day.id, _GAMES_AT_ONCE)):
        return False
    unbanned = await statements.lock_unsettled_players(
        tx, day.id, picked[0].player_id, picked[-1].player_id
    )
    # While we waited, another worker may have counted some, or staff may have voided one.
    ids = {game.id for game in picked}
    due = [g for g in await statements.unsettled(tx, day.id, _GAMES_AT_ONCE) if g.id in ids]
    await statements.mark_forfeited(tx, [game.id for game in due])
    results = [
        Result(game.player_id, game.id, day.id, day.date, day.variant, None, None, day.standard)
        for game in due
        if game.voided_at is None and game.player_id in unbanned
    ]
    await scoring.add(tx, credits_for(results))
    return True


CHORE = Chore(count_due, "Unfinished games could not be counted.", every=10 * SECOND)
