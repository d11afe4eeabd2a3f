"""Weighs one player's games, on whichever worker claims the player first."""

from contextlib import suppress

from citrusy import solver
from citrusy.clock import MINUTE, Instant
from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.engine import RULES_VERSION
from citrusy.errors import Unavailable
from citrusy.features.contests import contests, editions
from citrusy.features.contests.playback import replay
from citrusy.features.foresight import statements
from citrusy.features.foresight.evidence import deserves_a_flag, running_totals
from citrusy.features.foresight.statements import FLAG_REASON, Finding, GameToWeigh
from citrusy.features.players import statements as player_rows
from citrusy.features.reports import statements as report_rows
from citrusy.features.reports.statements import Report
from citrusy.solver.draws import METHOD

_CLAIM = 2 * MINUTE  # after this, another worker takes over from one that died
_GAMES_IN_A_COMMIT = 20


async def bring_up_to(context: Context, moment: Instant, player_id: str) -> bool:
    """Weigh the player, unless it was done since `moment`. False if another worker has them."""
    found = await statements.finding(context.db, player_id)
    if found and found.method >= METHOD and found.weighed_until >= moment:
        return True
    now = context.clock()
    async with context.db.write() as tx:
        if not await player_rows.lock(tx, player_id):
            return True
        if not await statements.claim(tx, player_id, now, now + _CLAIM):
            return False
    try:
        await _weigh_games(context, player_id, now)
        await _settle(context, player_id, now)
    except BaseException:
        with suppress(Unavailable):
            await statements.set_claim(context.db, player_id, None)
        raise
    return True


async def _weigh_games(context: Context, player_id: str, now: Instant) -> None:
    games = await statements.games_to_weigh(context.db, player_id, METHOD, now)
    for start in range(0, len(games), _GAMES_IN_A_COMMIT):
        some = games[start : start + _GAMES_IN_A_COMMIT]
        by_game = {game.id: await _evidence(context, game) for game in some}
        async with context.db.write() as tx:
            if not await player_rows.lock(tx, player_id):
                return
            await statements.add_evidence(tx, METHOD, by_game)
            await statements.set_claim(tx, player_id, context.clock() + _CLAIM)


async def _evidence(context: Context, stored: GameToWeigh) -> float:
    # Evidence tells of the pile, so it follows the seal.
    if stored.sealed_at is None and not (await contests.get(context, stored.contest_id)).final:
        raise Unavailable("The contest could not be sealed.")
    edition = await editions.get(context, stored.edition_id)
    game = replay(RULES_VERSION, edition, stored.variant, stored.seed, stored.moves)
    if stored.moves_in_time is not None:
        game = game.history()[stored.moves_in_time]
    return (await context.solvers.weighing.run(solver.foresight, game)).evidence


async def _settle(context: Context, player_id: str, now: Instant) -> None:
    """Games that a flag has covered, open or closed, never count towards another."""
    games = await statements.evidence(context.db, player_id)
    *_, total = 1.0, *running_totals(games)
    async with context.db.write() as tx:
        if not await player_rows.lock(tx, player_id):
            return
        before = await statements.finding(tx, player_id)
        flagged_until = before.flagged_until if before else None
        if await statements.has_open_flag(tx, player_id):
            flagged_until = now
        elif deserves_a_flag(game for game in games if game.final_at > (flagged_until or 0)):
            await report_rows.add(
                tx, Report(keys.new_id(), None, player_id, None, FLAG_REASON, now)
            )
            flagged_until = now
        found = Finding(METHOD, now, len(games), total, flagged_until)
        await statements.settle(tx, player_id, found)
