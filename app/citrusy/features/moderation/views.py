"""What staff get to see. None of it holds a seed or a move."""

from dataclasses import dataclass
from datetime import date as Date  # noqa: N812

from pydantic import with_config

from citrusy.core.times import Moment
from citrusy.features.foresight.views import Foresight, WeighedGame
from citrusy.features.games.views import Status
from citrusy.features.identities.views import Identity
from citrusy.features.leagues.views import LeagueRef
from citrusy.features.players.views import PlayerRef
from citrusy.features.reports.views import Report
from citrusy.features.staff.views import Action


@dataclass(slots=True)
class Result:
    """A game in a day or a challenge. Its `score` and `seconds` are null until it ends."""

    game_id: str
    mode: str
    date: Date | None
    variant: str
    score: int | None
    ranked: bool
    voided: bool
    started_at: Moment
    seconds: int | None
    status: Status
    """`playing` or `finished`."""
    turn: int | None
    """The turn that comes next, or null once the game has ended."""


@dataclass
class FoundPlayer:
    id: str
    name: str
    created_at: Moment
    banned: bool
    name_locked: bool


@dataclass(slots=True)
class FoundPlayers:
    players: list[FoundPlayer]


@with_config(defer_build=True)  # FastAPI would build this large schema twice a route as it starts
@dataclass
class PlayerFile(FoundPlayer):
    """A player's page. Results, reports and sanctions are the newest hundred, newest first."""

    external_id: str | None
    identities: list[Identity]
    results: list[Result]
    reports: list[Report]
    sanctions: list[Action]
    foresight: Foresight
    weighed_games: list[WeighedGame]


@dataclass(slots=True)
class ReviewEntry:
    """`seconds` is how long the game took. `below_par` is null until there is a par."""

    rank: int
    player: PlayerRef
    score: int
    game_id: str
    seconds: int
    below_par: int | None
    foresight: Foresight


@dataclass(slots=True)
class DayReview:
    date: Date
    variant: str
    final: bool
    par: int | None
    entries: list[ReviewEntry]


@dataclass(slots=True)
class WordMatch:
    """A name that the word list would refuse."""

    player: PlayerRef | None
    """Null if the name is a league's."""
    league: LeagueRef | None
    """Null if the name is a player's."""


@dataclass(slots=True)
class WordMatches:
    """On a large site, a page may be short or empty and still have a `next`."""

    matches: list[WordMatch]
    """The leagues come first, and then the players."""
    next: str | None
    """The `cursor` of the next page, or null on the last."""
