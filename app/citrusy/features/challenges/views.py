"""Views of a challenge."""

from dataclasses import dataclass

from citrusy.features.days.views import Contest
from citrusy.features.players.views import PlayerRef


@dataclass
class Challenge(Contest):
    """A private contest, with the fields of a day. Knowing its id is enough to take part."""

    id: str
    created_by: PlayerRef | None


@dataclass(slots=True)
class ChallengeList:
    challenges: list[Challenge]
    next: str | None
