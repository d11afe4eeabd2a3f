"""The one guard of all routes under /v1/admin. A route that names no role is for admins alone."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from fastapi.requests import HTTPConnection

from citrusy.features.access.guards import bearer_token
from citrusy.features.staff import members
from citrusy.features.staff.callers import StaffCaller
from citrusy.features.staff.members import Role
from citrusy.http.addresses import address_of
from citrusy.http.dependencies import context_of
from citrusy.http.routing import Guard, api_router, refuses

_ROLES = "x-roles"


async def _admit_staff(request: HTTPConnection) -> StaffCaller:
    roles = request.scope["route"].openapi_extra.get(_ROLES, ())
    key = bearer_token(request)
    return await members.admit(context_of(request), address_of(request), key, roles)


_STAFF = Depends(Guard(_admit_staff, "forbidden", scheme_name="staff_key"))

Staff = Annotated[StaffCaller, _STAFF]


def admin_router() -> APIRouter:
    return api_router("Admin", "/admin", [_STAFF])


def open_to(*roles: Role, refusals: tuple[str, ...] = ()) -> dict[str, Any]:
    """For a route's `openapi_extra`: who may call it besides an admin, and its own error codes."""
    return {_ROLES: list(roles), **refuses(*refusals)}


MODERATORS = open_to("moderator")
