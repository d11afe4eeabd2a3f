"""The site's stats, for staff."""

from typing import Annotated

from fastapi import Query

from citrusy.features.staff.guards import MODERATORS, admin_router
from citrusy.features.stats import stats, views
from citrusy.http.dependencies import ContextDep
from citrusy.http.parameters import LastDay

admin = admin_router()


@admin.get("/stats", openapi_extra=MODERATORS)
async def get_site_stats(
    context: ContextDep,
    first: Annotated[
        str | None, Query(alias="from", description="By default, 29 days before `to`.")
    ] = None,
    last: LastDay = "today",
) -> views.SiteStats:
    """Sign-ups, games and returning players for up to 366 days, oldest first."""
    return await stats.between(context, first, last)
