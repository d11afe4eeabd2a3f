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
    """The caller's game in a contest. `rank` comes with a ranked finish."""

    id: str
    status: Status
    ranked: bool
    score: int
    rank: int | None
    voided: bool


@dataclass
class Contest:
    variant: str
    edition: str
    opens_at: Deadline
    closes_at: Deadline
    final_at: Deadline
    final: bool
    server_time: Moment
    commitment: str
    seed: str | None
    par: int | None
    players: int
    my_game: MyGame | None


@dataclass
class Day(Contest):
    """One day's deal. A ranked game may start until `closes_at` and finish until `final_at`.

    `commitment` is the hex SHA-256 of `seed`, which is shown once the day is final. `par` is the
    best score that the solver found; it is null until computed, and it can be beaten.
    """

    date: Date
    number: int


@dataclass(slots=True)
class Days:
    days: list[Day]


@with_config(defer_build=True)  # FastAPI would build this large schema twice a route as it starts
@dataclass(slots=True)
class ParLine:
    """The best line that the solver found. Each move can be posted as it is."""

    score: int
    moves: list[LegalMove]
    positions: list[Position]


@dataclass(slots=True)
class RecordEntry:
    rank: int
    player: PlayerRef
    score: int
    finished_at: Moment
    game_id: str
    moves: list[Move]


@dataclass(slots=True)
class DayRecord:
    """A final day as a file that `citrusy verify` checks without a server."""

    format: str
    format_version: int
    rules_version: int
    date: Date
    variant: str
    seed: str
    commitment: str
    edition: Edition
    players: int
    entries: list[RecordEntry]
