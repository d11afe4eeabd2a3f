"""Views of a challenge."""

from dataclasses import dataclass

from citrusy.features.days.views import Contest
from citrusy.features.players.views import PlayerRef


@dataclass
class Challenge(Contest):
    """A private contest, with the fields of a day. Knowing its id is enough to take part."""

    id: str
    """Share it as `/c/{id}`."""
    created_by: PlayerRef | None
    """Its maker, unless they are banned or erased."""


@dataclass(slots=True)
class ChallengeList:
    challenges: list[Challenge]
    """Newest first."""
    next: str | None
    """The `cursor` of the next page, or null on the last."""
