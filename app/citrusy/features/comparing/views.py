"""Views of results over time, and of a player's leagues at a glance."""

from dataclasses import dataclass
from datetime import date as Date  # noqa: N812

from citrusy.features.players.views import PlayerRef


@dataclass(slots=True)
class DailyResult:
    """A daily game that counts for the rating."""

    date: Date
    """The day of its deal."""
    score: int | None
    """Null if the game was not finished in time."""
    standard: int
    """The day's standard."""
    points: int
    """50 plus the score minus the standard, and at least 30."""
    game_id: str | None
    """Null if the caller may not read the game."""


@dataclass(slots=True)
class HeadToHead:
    """The caller against another player, over the days of the range that both finished."""

    won: int
    """The days on which the caller scored more."""
    lost: int
    """The days on which the caller scored less."""
    tied: int
    """The days on which both scored the same."""


@dataclass(slots=True)
class PlayerResults:
    """A player's games that count for the rating, in a range of days."""

    results: list[DailyResult]
    """Oldest first."""
    head_to_head: HeadToHead | None
    """Null unless the caller is another player."""


@dataclass(slots=True)
class MemberResults:
    """One member's games that count for the rating."""

    player: PlayerRef
    """The member."""
    results: list[DailyResult]
    """Oldest first."""


@dataclass(slots=True)
class LeagueResults:
    """A league's games that count for ratings, in a range of days."""

    members: list[MemberResults]
    """Every member, in the order in which they joined."""


@dataclass(slots=True)
class Win:
    """The first place by rating in a final week or month."""

    period: str
    """An ISO week such as `2026-W52`, or a month such as `2026-12`."""
    rating: float
    """The winning rating."""
    players: list[PlayerRef]
    """All who share the first place."""


@dataclass(slots=True)
class Winners:
    """A page of a league's past weeks and months."""

    winners: list[Win]
    """Newest first."""
    next: str | None
    """The `cursor` of the next page, or null on the last."""


@dataclass(slots=True)
class LeaguePlace:
    """A league's board in brief."""

    period: str
    """The day or the ISO week."""
    players: int
    """How many members are on the board."""
    rank: int | None
    """The caller's rank, or null if they are not on it."""
    leaders: list[PlayerRef]
    """All who share the first place."""


@dataclass(slots=True)
class LeagueStandings:
    """How the caller stands in one league."""

    id: str
    """The league's id."""
    name: str
    """The league's name."""
    today: LeaguePlace
    """Today's board."""
    yesterday: LeaguePlace
    """Yesterday's board."""
    week: LeaguePlace
    """This week's board, by rating."""


@dataclass(slots=True)
class Streak:
    """A run of dates with a ranked finish."""

    length: int
    """How many days in a row."""
    last_date: Date
    """The last of them."""


@dataclass(slots=True)
class Standings:
    """How the caller stands in one variant."""

    streak: int
    """As in the caller's profile."""
    latest_streak: Streak | None
    """The caller's newest streak, also if it has ended. Null before their first finish."""
    month_rating: float | None
    """The caller's rating this month, or null before their first finish in it."""
    month_rating_before_today: float | None
    """The same without today's game."""
    leagues: list[LeagueStandings]
    """The caller's leagues, newest first."""
