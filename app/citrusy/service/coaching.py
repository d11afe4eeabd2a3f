"""Hints during a game, and its analysis afterwards."""

from pydantic import TypeAdapter

from citrusy import solver
from citrusy.errors import GameFinished, HintNotAllowed
from citrusy.service.contests import Contests
from citrusy.service.par import Par
from citrusy.service.solving import Solvers
from citrusy.service.stored_game import StoredGame
from citrusy.service.views.games import Analysis, Hint, TurnReview
from citrusy.store import games
from citrusy.store.session import Database

_STORED_FORM = TypeAdapter(Analysis)


class Coaching:
    def __init__(self, db: Database, contests: Contests, par: Par, solvers: Solvers) -> None:
        self._db = db
        self._contests = contests
        self._par = par
        self._solvers = solvers

    async def hint(self, stored: StoredGame) -> Hint:
        if stored.row.contest_id:
            raise HintNotAllowed("There are no hints in a contest. Try a free or practice game.")
        if stored.game.finished:
            raise GameFinished("The game is over. Ask for its analysis instead.")
        return Hint(await self._solvers.hints.run(solver.hint, stored.game))

    async def analysis(self, stored: StoredGame) -> Analysis:
        stored.require_finished()
        if analysis := await self.stored_analysis(stored):
            return analysis
        contest = stored.contest and await self._contests.refreshed(stored.contest)
        par_line = await self._par.line(contest) if contest else None
        found = await self._solvers.analyses.run(solver.analyse, stored.game, par_line)
        analysis = Analysis(
            found.par, [TurnReview(t.turn, t.lost, t.best_move) for t in found.turns]
        )
        content = _STORED_FORM.dump_json(analysis).decode()
        await self._db.run(games.ADD_ANALYSIS, id=stored.row.id, content=content)
        return _as_shown(analysis, stored)

    async def stored_analysis(self, stored: StoredGame) -> Analysis | None:
        content = await self._db.first(games.ANALYSIS, id=stored.row.id)
        return _as_shown(_STORED_FORM.validate_json(content), stored) if content else None


def _as_shown(analysis: Analysis, stored: StoredGame) -> Analysis:
    if stored.seed_is_public:
        return analysis
    return Analysis(analysis.par, [TurnReview(t.turn, t.lost, None) for t in analysis.turns])
