"""Views of a league."""

from dataclasses import dataclass

from citrusy.core.times import Moment
from citrusy.features.players.views import PlayerRef


@dataclass(slots=True)
class League:
    """A private group. Members are listed oldest first, and the oldest is the owner."""

    id: str
    name: str
    owner_id: str
    invite_code: str
    max_members: int
    members: list[PlayerRef]
    created_at: Moment


@dataclass(slots=True)
class LeagueList:
    leagues: list[League]
    next: str | None


@dataclass(slots=True)
class LeaguePreview:
    """What an invite code leads to. `members` is a count, and `id` is given only to a member."""

    name: str
    members: int
    id: str | None


@dataclass(slots=True)
class LeagueRef:
    id: str
    name: str
