"""Hints during a game, and its analysis afterwards."""

from contextlib import suppress

from citrusy import solver
from citrusy.core.context import Context
from citrusy.errors import GameFinished, HintNotAllowed, RateLimited, StillSecret, Unavailable
from citrusy.features.access.callers import Caller
from citrusy.features.coaching import statements, views
from citrusy.features.coaching.stored_analysis import read_analysis, write_analysis
from citrusy.features.contests import par
from citrusy.features.games import games
from citrusy.features.games.stored_game import StoredGame
from citrusy.solver.analysis import with_luck_and_mistakes


async def hint(context: Context, caller: Caller, game_id: str) -> views.Hint:
    stored = await _to_solve(context, caller, game_id)
    if stored.row.contest_id:
        raise HintNotAllowed("There are no hints in a contest. Try a free or practice game.")
    if stored.game.finished:
        raise GameFinished("The game is over. Ask for its analysis instead.")
    move = await context.solvers.hints.run(
        solver.hint, stored.game, address=caller.address, player_id=caller.player_id
    )
    return views.Hint(move)


async def analysis(context: Context, caller: Caller, game_id: str) -> views.Analysis:
    stored = await _to_solve(context, caller, game_id)
    stored.require_finished()
    if not stored.seed_is_public and stored.row.player_id != caller.player_id:
        raise StillSecret("Another player's analysis is secret until the contest is final.")
    found = await _read(context, stored)
    if found and stored.contest and found.par < (stored.contest.par or found.par):
        found = None  # it was made before par was known
    if found is None or found.luck is None:
        found = await _analyse(context, caller, stored, found)
        with suppress(RateLimited, Unavailable):  # it is then worked out again the next time
            await context.limits.count_storage(context.db, caller.address, caller.player_id, 2)
            await statements.put(context.db, game_id, write_analysis(found))
    return _view(found, stored)


async def analysis_if_stored(context: Context, stored: StoredGame) -> views.Analysis | None:
    """As it stands, with no work for the solver."""
    found = await _read(context, stored)
    return _view(found, stored) if found else None


async def _read(context: Context, stored: StoredGame) -> solver.Analysis | None:
    content = await statements.of_game(context.db, stored.row.id)
    return read_analysis(content, stored.game) if content else None


async def _analyse(
    context: Context, caller: Caller, stored: StoredGame, earlier: solver.Analysis | None
) -> solver.Analysis:
    queue = context.solvers.analyses
    if earlier:
        return await queue.run(
            with_luck_and_mistakes,
            earlier,
            stored.game,
            address=caller.address,
            player_id=caller.player_id,
        )
    par_line = await par.line(context, stored.contest) if stored.contest else None
    return await queue.run(
        solver.analyse, stored.game, par_line, address=caller.address, player_id=caller.player_id
    )


async def _to_solve(context: Context, caller: Caller, game_id: str) -> StoredGame:
    stored = await games.to_read(context, caller.player, game_id)
    context.limits.count_solving(caller.address, caller.player_id or game_id)
    return stored


def _view(analysis: solver.Analysis, stored: StoredGame) -> views.Analysis:
    """A move that the player never made would help a friend who has yet to play."""
    public = stored.seed_is_public
    turns = [
        views.TurnReview(
            turn=turn.turn,
            lost=turn.lost,
            best_move=turn.best_move if public else None,
            luck=turn.luck,
            mistake=turn.mistake,
            blind_move=turn.blind_move if public else None,
        )
        for turn in analysis.turns
    ]
    return views.Analysis(analysis.par, turns, analysis.luck, analysis.skill_score)
