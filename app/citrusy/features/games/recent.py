"""Spares a move the replay of those before it."""

from collections import OrderedDict

from citrusy.core.context import Context, per_worker
from citrusy.engine import Edition, Game
from citrusy.features.contests.playback import replay, require_our_rules
from citrusy.features.games.statements import GameRow

_GAMES_KEPT = 2048  # of under 2 kB each
_SHARED_TURNS = 2  # many players of a deal pass through the same first positions


class RecentGames:
    """The key is all that a game is made of, so no entry can go stale, whatever others do."""

    def __init__(self) -> None:
        self._games: OrderedDict[tuple[str, str, str, str], Game] = OrderedDict()

    def get(self, row: GameRow, edition: Edition, seed: str) -> Game:
        require_our_rules(row.rules_version)
        game = self._games.pop((edition.id, row.variant, seed, row.moves), None)
        game = game or replay(row.rules_version, edition, row.variant, seed, row.moves)
        self._add(game, row.moves)
        return game

    def move_on(self, before: str, game: Game, moves: str) -> None:
        """Add the game after a move, in the place of the one whose moves were `before`.
        A finished one is seldom read again."""
        if len(game.moves) > _SHARED_TURNS + 1:
            self._games.pop((game.edition.id, game.variant, game.seed, before), None)
        if not game.finished:
            self._add(game, moves)

    def _add(self, game: Game, moves: str) -> None:
        self._games[game.edition.id, game.variant, game.seed, moves] = game
        if len(self._games) > _GAMES_KEPT:
            self._games.popitem(last=False)


@per_worker
def recent_games(_: Context) -> RecentGames:
    return RecentGames()
