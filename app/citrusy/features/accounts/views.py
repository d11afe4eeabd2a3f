"""Views of an account."""

from dataclasses import dataclass

from pydantic import with_config

from citrusy.core.times import Deadline, Moment
from citrusy.engine import Move
from citrusy.features.boards.views import VariantStats
from citrusy.features.coaching.views import Analysis
from citrusy.features.games.views import GameSummary
from citrusy.features.identities.views import Identity
from citrusy.features.players.views import PlayerRef
from citrusy.features.reports.views import FiledReport


@dataclass(slots=True)
class NewPlayer:
    """The token and the recovery code are shown only this once."""

    id: str
    """The player's id."""
    name: str
    """As it was stored, or made up."""
    token: str
    """Send it as a bearer token. Keep it secret."""
    recovery_code: str
    """It gets another device a token. Show it to the player."""


@dataclass(slots=True)
class NewToken:
    token: str
    """Send it as a bearer token. Keep it secret."""
    player: PlayerRef
    """Whose it is."""
    created: bool
    """Whether this sign-in has made the player."""


@dataclass(slots=True)
class NewRecoveryCode:
    recovery_code: str
    """It is shown only this once."""


@dataclass(slots=True)
class CodeCheck:
    valid: bool
    """Whether it is still the caller's code."""
    recovery_code: str | None
    """If so, the code in its own spelling, without whatever was typed around it."""


@dataclass(slots=True)
class Stats:
    classic: VariantStats
    """Of classic games."""
    recipes: VariantStats
    """Of recipe games."""


@dataclass(slots=True)
class Profile:
    id: str
    """The player's id."""
    name: str
    """Show it as text, never as markup."""
    created_at: Moment
    """When they signed up."""
    stats: Stats
    """The figures of their daily games."""
    name_locked: bool
    """Whether staff have locked the name."""


@dataclass(slots=True)
class ExportedToken:
    """A device that is signed in. Of the token itself, only a hash is stored."""

    created_at: Moment
    """When it signed in."""


@dataclass(slots=True)
class ExportedLeague:
    id: str
    """The league's id."""
    name: str
    """The league's name."""
    joined_at: Moment
    """When the player joined."""


@dataclass(slots=True)
class FormerLeague:
    """A stay in a league, which is remembered for the league's past winners."""

    id: str
    """The league's id."""
    joined_at: Moment
    """When the player joined."""
    left_at: Moment
    """When they left or were removed."""


@dataclass(slots=True)
class ExportedChallenge:
    id: str
    """The challenge's id."""
    variant: str
    """`classic` or `recipes`."""
    opens_at: Deadline
    """When it could first be played."""
    closes_at: Deadline
    """Until then, a ranked game can be started."""


@dataclass(slots=True)
class ExportedBlock:
    player_id: str
    """Who is blocked."""
    created_at: Moment
    """Since when."""


@dataclass(slots=True)
class ExportedSanction:
    """Something that staff did to the player."""

    action: str
    """Such as `ban`, `rename` or `void`."""
    at: Moment
    """When it was done."""
    game_id: str | None
    """The game of a void."""
    detail: str | None
    """The name before a rename."""
    reason: str | None
    """What staff gave as the reason."""


@dataclass
class ExportedGame(GameSummary):
    """A game in an export."""

    moves: list[Move]
    """Its moves, in order."""
    analysis: Analysis | None
    """Its analysis, if one was asked for."""


@with_config(defer_build=True)  # FastAPI would build this large schema twice a route as it starts
@dataclass(slots=True)
class Export:
    """All that is stored about a player."""

    player: Profile
    """Their profile."""
    former_names: list[str]
    """The names that they had before."""
    banned_at: Moment | None
    """Since when they are banned, if they are."""
    tokens: list[ExportedToken]
    """Their signed-in devices."""
    identities: list[Identity]
    """Their ways back into the account."""
    leagues: list[ExportedLeague]
    """The leagues that they are in."""
    former_leagues: list[FormerLeague]
    """The leagues that they were in."""
    challenges: list[ExportedChallenge]
    """The challenges that they made."""
    blocks: list[ExportedBlock]
    """The players whom they have blocked."""
    reports: list[FiledReport]
    """The reports that they made."""
    sanctions: list[ExportedSanction]
    """What staff have done to them."""
    games: list[ExportedGame]
    """All their games, newest first."""
