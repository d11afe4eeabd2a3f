"""Whose key this is, and the log."""

from typing import Annotated

from fastapi import Query

from citrusy.features.staff import action_log, views
from citrusy.features.staff.guards import Staff, admin_router, open_to
from citrusy.http.dependencies import ContextDep
from citrusy.http.parameters import CursorOption, Limit

admin = admin_router()


@admin.get("/me", openapi_extra=open_to("moderator", "backend"))
async def get_staff_member(staff: Staff) -> views.StaffMember:
    """Whose key this is."""
    return views.StaffMember(staff.name, staff.role)


@admin.get("/log")
async def list_actions(
    context: ContextDep,
    player: Annotated[str | None, Query(description="Only what was done to this id.")] = None,
    limit: Limit = 25,
    cursor: CursorOption = None,
) -> views.ActionList:
    """What staff and the commands did, newest first."""
    return await action_log.newest(context, player, limit, cursor)
