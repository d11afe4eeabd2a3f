"""Views of a leaderboard."""

from dataclasses import dataclass

from citrusy.core.times import Moment
from citrusy.features.players.views import PlayerRef


@dataclass(slots=True)
class Standing:
    """`percentile` is the share of the other players who scored lower; null without any."""

    rank: int
    players: int
    percentile: float | None


@dataclass
class Entry:
    """Equal scores share a rank. `game_id` is set on final daily and challenge boards."""

    rank: int
    player: PlayerRef
    score: int
    games: int
    finished_at: Moment
    game_id: str | None


@dataclass
class MyEntry(Entry):
    """The caller's entry. `percentile` is the share of the other players who scored lower."""

    percentile: float | None


@dataclass(slots=True)
class Leaderboard:
    """One page of a board. `period` is resolved; on a challenge's board it is `challenge`."""

    period: str
    variant: str
    final: bool
    players: int
    entries: list[Entry]
    me: MyEntry | None
    next: str | None
    previous: str | None


@dataclass(slots=True)
class ScoreCount:
    score: int
    players: int


@dataclass(slots=True)
class Distribution:
    """How many players have each score, lowest first."""

    scores: list[ScoreCount]
