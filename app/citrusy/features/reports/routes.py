"""Reporting a player or a league, and the staff's queue of reports."""

from functools import partial
from typing import Any

from fastapi import Response
from pydantic import Field

from citrusy.core.retries import Answer
from citrusy.features.access.guards import SignedIn
from citrusy.features.reports import reports, views
from citrusy.features.reports.reports import Filed, Reason
from citrusy.features.staff.bodies import StaffNote
from citrusy.features.staff.guards import MODERATORS, Staff, admin_router, open_to
from citrusy.http.bodies import Body
from citrusy.http.dependencies import ContextDep
from citrusy.http.parameters import CursorOption, Id, Limit
from citrusy.http.retries import OnceDep, json_answer
from citrusy.http.routing import api_router, refuses

router = api_router("Players")
admin = admin_router()


class NewReport(Body):
    reason: Reason = Field(description="What staff should look at.")


class ReportClosing(StaffNote):
    with_duplicates: bool = Field(
        False,
        description="Also close the other open reports with the same subject and reason. If this "
        "report is closed already, the answer is then `already_handled`.",
    )


_REPORTING: dict[str, Any] = {
    "status_code": 201,
    "response_model": views.FiledReport,
    "responses": {
        200: {"model": views.FiledReport, "description": "The report that is already open."}
    },
    "openapi_extra": refuses("idempotency_key_reused"),
}


@router.post("/players/{id}/reports", **_REPORTING)
async def report_player(
    caller: SignedIn, context: ContextDep, once: OnceDep, id_: Id, body: NewReport
) -> Response:
    """Ask staff to look at a player. The player is not told who asked."""
    report = partial(reports.about_player, context, caller, id_, body.reason)
    return await once.answer(caller.signature, report, _filed)


@router.post("/leagues/{id}/reports", **_REPORTING)
async def report_league(
    caller: SignedIn, context: ContextDep, once: OnceDep, id_: Id, body: NewReport
) -> Response:
    """Ask staff to look at a league that the caller is in."""
    report = partial(reports.about_league, context, caller, id_, body.reason)
    return await once.answer(caller.signature, report, _filed)


@admin.get("/reports", openapi_extra=MODERATORS)
async def list_reports(
    context: ContextDep, limit: Limit = 25, cursor: CursorOption = None
) -> views.ReportList:
    """The open reports and foresight flags, oldest first."""
    return await reports.queue(context, limit, cursor)


@admin.post(
    "/reports/{id}/close", openapi_extra=open_to("moderator", refusals=("already_handled",))
)
async def close_report(
    staff: Staff, context: ContextDep, id_: Id, body: ReportClosing
) -> views.Report:
    """Take a report off the queue. Closing it again changes nothing."""
    return await reports.close(
        context, staff, id_, body.reason, with_duplicates=body.with_duplicates
    )


def _filed(filed: Filed) -> Answer:
    return json_answer(filed.report, 201 if filed.is_new else 200)
