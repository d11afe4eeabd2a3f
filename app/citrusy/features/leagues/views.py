"""Views of a league."""

from dataclasses import dataclass

from citrusy.core.times import Moment
from citrusy.features.players.views import PlayerRef


@dataclass(slots=True)
class League:
    """A private group."""

    id: str
    """The league's id."""
    name: str
    """Show it as text, never as markup."""
    owner_id: str
    """The oldest member's id."""
    invite_code: str
    """Whoever has it can join."""
    max_members: int
    """How many seats it has."""
    members: list[PlayerRef]
    """Oldest first."""
    created_at: Moment
    """When it was founded."""


@dataclass(slots=True)
class LeagueList:
    leagues: list[League]
    """Newest first."""
    next: str | None
    """The `cursor` of the next page, or null on the last."""


@dataclass(slots=True)
class LeaguePreview:
    """What an invite code leads to."""

    name: str
    """The league's name."""
    members: int
    """How many it has."""
    id: str | None
    """The league's id, if the caller is a member."""


@dataclass(slots=True)
class LeagueRef:
    id: str
    name: str
