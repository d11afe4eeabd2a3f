"""What games add to a player's entry on a board. An entry is the sum of its credits."""

from typing import Any, NamedTuple

from citrusy.clock import Instant
from citrusy.features.boards.ratings import rating_in_tenths

SUMMED = ("negated_score", "games", "points", "forfeits", "days")
HIGHEST = ("finished_at", "best")


class Credit(NamedTuple):
    """`tables.py` explains the fields."""

    player_id: str
    board: str
    negated_score: int
    finished_at: Instant
    games: int
    game_id: str | None = None
    points: int = 0
    forfeits: int = 0
    days: int | None = None
    best: int | None = None

    @property
    def rating(self) -> int | None:
        """In tenths. There is none on a contest's own board, or before the first finish."""
        if not (self.points and self.games):
            return None
        return rating_in_tenths(self.points, self.games + self.forfeits)

    def plus(self, other: "Credit") -> "Credit":
        combined: dict[str, Any] = {
            name: combine(values)
            for combine, names in ((sum, SUMMED), (max, HIGHEST))
            for name in names
            if (values := [v for v in (getattr(self, name), getattr(other, name)) if v is not None])
        }
        return self._replace(**combined)

    def before(self, added: "Credit") -> "Credit":
        """As far as its total and its rating go."""
        return Credit(
            self.player_id,
            self.board,
            self.negated_score - added.negated_score,
            self.finished_at,
            self.games - added.games,
            points=self.points - added.points,
            forfeits=self.forfeits - added.forfeits,
        )
