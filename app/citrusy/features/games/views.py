"""Views of a game."""

from dataclasses import dataclass
from datetime import date as Date  # noqa: N812
from typing import Literal, TypeAlias

from pydantic import with_config

from citrusy.core.times import Deadline, Moment
from citrusy.engine import (
    Card,
    Edition,
    GroveCell,
    LegalMove,
    Move,
    PlayedMove,
    ScoredRecipe,
    ScoreParts,
    Supply,
    Title,
)
from citrusy.features.boards.views import Standing
from citrusy.features.players.views import PlayerRef

Status: TypeAlias = Literal["playing", "finished"]


@dataclass
class GameSummary:
    """A game in brief.

    `mode` is `free`, `daily`, `challenge` or `practice`, and `variant` is `classic` or `recipes`.
    `turn` is the move to be played. `ranked` turns false if the contest ends before the game,
    and while staff have `voided` it.
    """

    id: str
    mode: str
    variant: str
    edition: str
    date: Date | None
    challenge_id: str | None
    seed: str | None
    ranked: bool
    voided: bool
    status: Status
    turn: int | None
    score: int
    won: bool | None
    started_at: Moment
    finished_at: Moment | None
    ranked_until: Deadline | None


@with_config(defer_build=True)  # FastAPI would build this large schema twice a route as it starts
@dataclass
class Game(GameSummary):
    """All that a player may know of a game.

    `mode` is `free`, `daily`, `challenge` or `practice`, and `variant` is `classic` or `recipes`.
    `turn` is the move to be played, and `pile` counts the cards still to be drawn. `title`, `won`
    and `standing` come with the end. `legal_moves` is filled by `?include=legal_moves`.
    """

    pile: int
    hand: tuple[Card, ...]
    grove: tuple[GroveCell, ...]
    supply: Supply
    first_card: int
    moves: tuple[PlayedMove, ...]
    score_parts: ScoreParts
    recipes: tuple[ScoredRecipe, ...]
    target: int | None
    title: Title | None
    standing: Standing | None
    legal_moves: tuple[LegalMove, ...] | None
    player: PlayerRef | None


@dataclass(slots=True)
class GameList:
    games: list[GameSummary]
    next: str | None


@dataclass(slots=True)
class LegalMoves:
    turn: int | None
    moves: tuple[LegalMove, ...]


@dataclass(slots=True)
class Position:
    """The table at one moment."""

    hand: tuple[Card, ...]
    grove: tuple[GroveCell, ...]
    supply: Supply
    score: int
    score_parts: ScoreParts
    recipes: tuple[ScoredRecipe, ...]


@dataclass(slots=True)
class Positions:
    """The table at the start, and after each move so far."""

    positions: list[Position]


@dataclass(slots=True)
class Replay:
    """A finished game as a file that `citrusy verify` checks without a server."""

    format: str
    format_version: int
    rules_version: int
    edition: Edition
    variant: str
    seed: str
    moves: list[Move]
    score: int
