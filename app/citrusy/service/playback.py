"""From stored moves to the engine's game."""

from collections import OrderedDict

from citrusy.engine import Edition, Game, Variant
from citrusy.store.notation import read_moves

_GAMES_KEPT = 4096  # of about 4 kB each


def replay(edition: Edition, variant: Variant, seed: str, moves: str) -> Game:
    game = Game.deal(seed, variant, edition)
    for move in read_moves(moves):
        game = game.play(move)
    return game


class RecentGames:
    """Spares a move the replay of those before it. The key is all that a game is made of, so an
    entry can never be stale, whatever other workers do."""

    def __init__(self) -> None:
        self._games: OrderedDict[tuple[str, str, str, str], Game] = OrderedDict()

    def get(self, edition: Edition, variant: Variant, seed: str, moves: str) -> Game:
        game = self._games.pop((edition.id, variant, seed, moves), None)
        game = game or replay(edition, variant, seed, moves)
        self.add(game, moves)
        return game

    def add(self, game: Game, moves: str) -> None:
        self._games[game.edition.id, game.variant, game.seed, moves] = game
        if len(self._games) > _GAMES_KEPT:
            self._games.popitem(last=False)
