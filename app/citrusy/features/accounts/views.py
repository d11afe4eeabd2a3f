"""Views of an account."""

from dataclasses import dataclass

from pydantic import with_config

from citrusy.core.times import Deadline, Moment
from citrusy.engine import Move
from citrusy.features.coaching.views import Analysis
from citrusy.features.games.views import GameSummary
from citrusy.features.identities.views import Identity
from citrusy.features.players.views import PlayerRef
from citrusy.features.reports.views import FiledReport


@dataclass(slots=True)
class NewPlayer:
    """The token and the recovery code are shown only this once."""

    id: str
    name: str
    token: str
    recovery_code: str


@dataclass(slots=True)
class NewToken:
    """`created` says that this sign-in has made the player."""

    token: str
    player: PlayerRef
    created: bool


@dataclass(slots=True)
class NewRecoveryCode:
    recovery_code: str


@dataclass(slots=True)
class CodeCheck:
    valid: bool


@dataclass(slots=True)
class VariantStats:
    """Ranked daily games only. Today's unplayed deal does not break the streak."""

    played: int
    best: int | None
    average: float | None
    streak: int
    longest_streak: int


@dataclass(slots=True)
class Stats:
    classic: VariantStats
    recipes: VariantStats


@dataclass(slots=True)
class Profile:
    id: str
    name: str
    created_at: Moment
    stats: Stats
    name_locked: bool


@dataclass(slots=True)
class ExportedToken:
    """A device that is signed in. Of the token itself, only a hash is stored."""

    created_at: Moment


@dataclass(slots=True)
class ExportedLeague:
    id: str
    name: str
    joined_at: Moment


@dataclass(slots=True)
class ExportedChallenge:
    id: str
    variant: str
    opens_at: Deadline
    closes_at: Deadline


@dataclass(slots=True)
class ExportedBlock:
    player_id: str
    created_at: Moment


@dataclass(slots=True)
class ExportedSanction:
    """Something that staff did to the player. `detail` is the name before a rename."""

    action: str
    at: Moment
    game_id: str | None
    detail: str | None
    reason: str | None


@dataclass
class ExportedGame(GameSummary):
    """A game with its moves, and its analysis if one was asked for."""

    moves: list[Move]
    analysis: Analysis | None


@with_config(defer_build=True)  # FastAPI would build this large schema twice a route as it starts
@dataclass(slots=True)
class Export:
    """All that is stored about a player. `challenges` and `reports` are those that they made."""

    player: Profile
    former_names: list[str]
    banned_at: Moment | None
    tokens: list[ExportedToken]
    identities: list[Identity]
    leagues: list[ExportedLeague]
    challenges: list[ExportedChallenge]
    blocks: list[ExportedBlock]
    reports: list[FiledReport]
    sanctions: list[ExportedSanction]
    games: list[ExportedGame]
