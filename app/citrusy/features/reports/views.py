"""Views of a report: its reporter's, and the staff's."""

from dataclasses import dataclass

from citrusy.core.times import Moment
from citrusy.features.leagues.views import LeagueRef
from citrusy.features.players.views import PlayerRef


@dataclass(slots=True)
class FiledReport:
    """A report of the caller's own. It is about either a player or a league."""

    id: str
    player_id: str | None
    league_id: str | None
    reason: str
    created_at: Moment


@dataclass(slots=True)
class Report:
    """It is about a `player` or a `league`.

    `reason` is `name`, `cheating` or `other`. It is `foresight` in a flag, which has no `reporter`.
    """

    id: str
    reason: str
    reporter: PlayerRef | None
    player: PlayerRef | None
    league: LeagueRef | None
    created_at: Moment
    closed_at: Moment | None


@dataclass(slots=True)
class ReportList:
    reports: list[Report]
    next: str | None
