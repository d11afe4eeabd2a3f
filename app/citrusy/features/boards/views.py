"""Views of a leaderboard."""

from dataclasses import dataclass

from citrusy.core.times import Moment
from citrusy.features.players.views import PlayerRef


@dataclass(slots=True)
class Standing:
    """Where a score stands on its contest's board."""

    rank: int
    """Equal scores share a rank."""
    players: int
    """How many are on the board."""
    percentile: float | None
    """The share of the other players who stand lower, in percent. Null if there are none."""


@dataclass
class Entry:
    """One player on a board."""

    rank: int
    """Equal scores, or equal ratings, share a rank."""
    player: PlayerRef
    """Whose entry it is."""
    score: int
    """The game's score or, in a longer period, the total."""
    games: int
    """How many finished games the score comes from."""
    finished_at: Moment
    """When the last of them was finished. Among equals, the earlier comes first."""
    game_id: str | None
    """The game of a day or a challenge, once that is final. Before then it is set only for friends
    whose games the caller may read."""
    rating: float | None
    """Null unless the board is ranked by rating."""


@dataclass
class MyEntry(Entry):
    """The caller's entry."""

    percentile: float | None
    """The share of the other players who stand lower, in percent. Null if there are none."""


@dataclass(slots=True)
class Leaderboard:
    """One page of a board."""

    period: str
    """A date, an ISO week, a month, `all-time` or `challenge`."""
    variant: str
    """`classic` or `recipes`."""
    final: bool
    """Whether no more games can count. A ban, a void or an erasure can still change it."""
    players: int
    """How many are on the whole board."""
    entries: list[Entry]
    """The page, best first."""
    me: MyEntry | None
    """The caller's entry, on whichever page it is."""
    next: str | None
    """The `cursor` of the next page, or null on the last."""
    previous: str | None
    """The `cursor` of the page before, or null on the first."""
    rank_by: str
    """`total` or `rating`."""


@dataclass(slots=True)
class ScoreCount:
    score: int
    """A score or a total."""
    players: int
    """How many have it."""


@dataclass(slots=True)
class Distribution:
    """How many players have each score."""

    scores: list[ScoreCount]
    """Lowest first."""


@dataclass(slots=True)
class VariantStats:
    """The figures of a player's ranked daily games."""

    played: int
    """How many they have finished in time."""
    best: int | None
    """The highest score, or null without any."""
    average: float | None
    """The mean score, or null without any."""
    streak: int
    """The days in a row with a finish. Today's unplayed deal does not break it."""
    longest_streak: int
    """The most days in a row ever."""
    rating: float | None
    """The all-time rating, or null without a finish."""
