"""Views of staff and of their log."""

from dataclasses import dataclass

from citrusy.core.times import Moment


@dataclass(slots=True)
class StaffMember:
    """`role` is `moderator`, `backend` or `admin`."""

    name: str
    role: str


@dataclass(slots=True)
class Action:
    """A line of the log. `staff` is a member's name, or `command line`.

    `player_name` is the name now, and null after an erasure. `detail` is the name before a rename,
    and `new_name` the one after it. `league_name` is the league's at that time. `contest` is the
    game's: a date with its variant, as in `2026-12-25:classic`, or a challenge's id.
    """

    id: str
    at: Moment
    staff: str
    action: str
    player_id: str | None
    player_name: str | None
    league_id: str | None
    game_id: str | None
    detail: str | None
    reason: str | None
    league_name: str | None
    new_name: str | None
    contest: str | None


@dataclass(slots=True)
class ActionList:
    actions: list[Action]
    next: str | None
