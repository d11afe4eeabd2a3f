"""Views of a report: its reporter's, and the staff's."""

from dataclasses import dataclass

from citrusy.core.times import Moment
from citrusy.features.leagues.views import LeagueRef
from citrusy.features.players.views import PlayerRef


@dataclass(slots=True)
class FiledReport:
    """A report of the caller's own. It is about either a player or a league."""

    id: str
    """The report's id."""
    player_id: str | None
    """The reported player, if it is about one."""
    league_id: str | None
    """The reported league, if it is about one."""
    reason: str
    """`name`, `cheating` or `other`."""
    created_at: Moment
    """When it was filed."""


@dataclass(slots=True)
class Report:
    """It is about a `player` or a `league`."""

    id: str
    reason: str
    """`name`, `cheating` or `other`, or `foresight` in a flag."""
    reporter: PlayerRef | None
    """Null in a flag, and once the reporter is erased."""
    player: PlayerRef | None
    league: LeagueRef | None
    created_at: Moment
    closed_at: Moment | None
    name: str | None
    """The name that was reported. Null in a flag, and in an old report that did not keep it."""
    closed_by: str | None
    """The member of staff who closed it, if that is known."""


@dataclass(slots=True)
class ReportList:
    reports: list[Report]
    next: str | None
