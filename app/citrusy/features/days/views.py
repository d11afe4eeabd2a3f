"""Views of a day."""

from dataclasses import dataclass
from datetime import date as Date  # noqa: N812

from pydantic import with_config

from citrusy.core.times import Deadline, Moment
from citrusy.engine import Edition, LegalMove, Move
from citrusy.features.games.views import Position, Status
from citrusy.features.players.views import PlayerRef


@dataclass(slots=True)
class MyGame:
    """The caller's game in a contest."""

    id: str
    """The game's id."""
    status: Status
    """`playing` or `finished`."""
    ranked: bool
    """Whether it counts. This turns false if the contest ends before the game, and while it is
    voided."""
    score: int
    """The score so far."""
    rank: int | None
    """It comes with a ranked finish."""
    voided: bool
    """Whether staff have taken the game off the boards."""
    points: int | None
    """What it adds to the rating. Null unless it is a daily game that was finished in time, or can
    no longer be."""


@dataclass
class Contest:
    variant: str
    """`classic` or `recipes`."""
    edition: str
    """The id of the edition that it is dealt from."""
    opens_at: Deadline
    """When it could first be played."""
    closes_at: Deadline
    """Until then, a ranked game can be started."""
    final_at: Deadline
    """Until then, a ranked game can be finished."""
    final: bool
    """Whether it is over, and its seed public."""
    server_time: Moment
    """The server's time now, to count down by."""
    commitment: str
    """The SHA-256 of the seed, in hex."""
    seed: str | None
    """Null until it is final."""
    par: int | None
    """The best score that the solver found, knowing the pile. It is null until computed, and it can
    be beaten."""
    players: int
    """How many are on its board."""
    my_game: MyGame | None
    """The caller's game, if they have one."""


@dataclass
class Day(Contest):
    """One day's deal."""

    date: Date
    """In the server's time zone."""
    number: int
    """1 for the site's first day."""
    standard: int
    """What a simple player scores on this deal. Points are measured from it."""


@dataclass(slots=True)
class Days:
    days: list[Day]
    """Oldest first."""


@with_config(defer_build=True)  # FastAPI would build this large schema twice a route as it starts
@dataclass(slots=True)
class ParLine:
    """The best line that the solver found."""

    score: int
    """The par."""
    moves: list[LegalMove]
    """Each can be posted as it is."""
    positions: list[Position]
    """The table at the start, and after each move."""


@dataclass(slots=True)
class RecordEntry:
    rank: int
    """Equal scores share a rank."""
    player: PlayerRef
    """Whose game it is."""
    score: int
    """The final score."""
    finished_at: Moment
    """When it was finished."""
    game_id: str
    """The game's id."""
    moves: list[Move]
    """Its moves, in order."""


@dataclass(slots=True)
class DayRecord:
    """A final day as a file that `citrusy verify` checks without a server."""

    format: str
    """Always `citrusy-record`."""
    format_version: int
    """The version of the file's format."""
    rules_version: int
    """The version of the rules."""
    date: Date
    """The day."""
    variant: str
    """`classic` or `recipes`."""
    seed: str
    """What the day was dealt from."""
    commitment: str
    """The SHA-256 of the seed, in hex."""
    edition: Edition
    """The whole edition."""
    players: int
    """How many entries follow."""
    entries: list[RecordEntry]
    """The board, best first."""
