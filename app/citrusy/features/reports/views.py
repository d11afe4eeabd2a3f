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
    """It is about a `player` or a `league`.

    `reason` is `name`, `cheating` or `other`. It is `foresight` in a flag, which has no `reporter`.
    Nor has a report whose reporter is erased. `name` is the one that was reported. It is null in a
    flag, and with `closed_by` in a report from before they were kept.
    """

    id: str
    reason: str
    reporter: PlayerRef | None
    player: PlayerRef | None
    league: LeagueRef | None
    created_at: Moment
    closed_at: Moment | None
    name: str | None
    closed_by: str | None


@dataclass(slots=True)
class ReportList:
    reports: list[Report]
    next: str | None
