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
    """A line of the staff's log."""

    id: str
    at: Moment
    staff: str
    """A member's name, or `command line`."""
    action: str
    player_id: str | None
    player_name: str | None
    """The name now, or null after an erasure."""
    league_id: str | None
    game_id: str | None
    detail: str | None
    """More about the action. For a rename, it is the name before."""
    reason: str | None
    league_name: str | None
    """The league's name at that time."""
    new_name: str | None
    """The name after a rename."""
    contest: str | None
    """The game's day and variant, as in `2026-12-25:classic`, or its challenge's id."""


@dataclass(slots=True)
class ActionList:
    actions: list[Action]
    next: str | None
