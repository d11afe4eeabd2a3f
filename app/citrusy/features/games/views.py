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
    """A game in brief."""

    id: str
    """The game's id. Whoever has it can play a game that has no player."""
    mode: str
    """`free`, `daily`, `challenge` or `practice`."""
    variant: str
    """`classic` or `recipes`."""
    edition: str
    """The id of the edition that it is dealt from."""
    date: Date | None
    """The day that it plays or practises, if any."""
    challenge_id: str | None
    """The challenge that it plays or practises, if any."""
    seed: str | None
    """Null while it is secret."""
    ranked: bool
    """Whether it counts. This turns false if the contest ends before the game, and while it is
    voided."""
    voided: bool
    """Whether staff have taken the game off the boards."""
    status: Status
    """`playing` or `finished`."""
    turn: int | None
    """The move to be played, from 1 to 8. Null after the end."""
    score: int
    """What the grove is worth now."""
    won: bool | None
    """Whether a finished recipe game exceeded its target."""
    started_at: Moment
    """When it was started."""
    finished_at: Moment | None
    """When it was finished, if it was."""
    ranked_until: Deadline | None
    """In a contest, when it must be finished to count."""
    points: int | None
    """What it adds to the rating. Null unless it is a daily game that was finished in time, or can
    no longer be."""


@with_config(defer_build=True)  # FastAPI would build this large schema twice a route as it starts
@dataclass
class Game(GameSummary):
    """All that a player may know of a game."""

    pile: int
    """How many cards are still to be drawn."""
    hand: tuple[Card, ...]
    """The cards that can be played."""
    grove: tuple[GroveCell, ...]
    """The top cells, in reading order."""
    supply: Supply
    """What is still to be had."""
    first_card: int
    """The id of the card that the grove began with."""
    moves: tuple[PlayedMove, ...]
    """The moves so far."""
    score_parts: ScoreParts
    """What the score is made of."""
    recipes: tuple[ScoredRecipe, ...]
    """The game's two recipes with their points so far. A classic game has none."""
    target: int | None
    """In a recipe game, the score to exceed."""
    title: Title | None
    """What a finished classic game has earned."""
    standing: Standing | None
    """Where a finished ranked game stands, or a practice game would have stood."""
    legal_moves: tuple[LegalMove, ...] | None
    """Filled by `?include=legal_moves`."""
    player: PlayerRef | None
    """Whose game it is, if anyone's."""


@dataclass(slots=True)
class GameList:
    games: list[GameSummary]
    """Newest first."""
    next: str | None
    """The `cursor` of the next page, or null on the last."""


@dataclass(slots=True)
class LegalMoves:
    turn: int | None
    """The turn that they are for. Null after the end."""
    moves: tuple[LegalMove, ...]
    """Each can be posted as it is."""


@dataclass(slots=True)
class Position:
    """The table at one moment."""

    hand: tuple[Card, ...]
    """The cards that can be played."""
    grove: tuple[GroveCell, ...]
    """The top cells, in reading order."""
    supply: Supply
    """What is still to be had."""
    score: int
    """What the grove is worth."""
    score_parts: ScoreParts
    """What the score is made of."""
    recipes: tuple[ScoredRecipe, ...]
    """The game's two recipes with their points so far. A classic game has none."""


@dataclass(slots=True)
class Positions:
    positions: list[Position]
    """The table at the start, and after each move so far."""


@dataclass(slots=True)
class Replay:
    """A finished game as a file that `citrusy verify` checks without a server."""

    format: str
    """Always `citrusy-replay`."""
    format_version: int
    """The version of the file's format."""
    rules_version: int
    """The version of the rules."""
    edition: Edition
    """The whole edition."""
    variant: str
    """`classic` or `recipes`."""
    seed: str
    """What the game was dealt from."""
    moves: list[Move]
    """Its moves, in order."""
    score: int
    """The final score."""
