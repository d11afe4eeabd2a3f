"""Filing, listing and closing reports. One report is open for a reporter, subject and reason."""

import asyncio
from typing import Literal, NamedTuple

from citrusy.clock import to_datetime
from citrusy.core import cursors, keys
from citrusy.core.context import Context, per_worker
from citrusy.core.retries import Retry
from citrusy.db.session import Transaction
from citrusy.errors import AlreadyHandled, InvalidRequest, NotFound
from citrusy.features.access.callers import PlayerCaller
from citrusy.features.access.commit import commit
from citrusy.features.leagues.membership import lock_as_member
from citrusy.features.leagues.views import LeagueRef
from citrusy.features.players import players
from citrusy.features.players.statements import Player, take_turn_to_erase
from citrusy.features.reports import statements, views
from citrusy.features.reports.statements import NamedReport, Reach, Report
from citrusy.features.staff.action_log import log_action
from citrusy.features.staff.callers import StaffCaller
from citrusy.settings import rates

Reason = Literal["name", "cheating", "other"]


class Filed(NamedTuple):
    report: views.FiledReport
    is_new: bool


@per_worker
def player_reported(_: Context) -> asyncio.Event:
    """Set after a report about a player, for the chore that weighs their games."""
    return asyncio.Event()


async def about_player(
    context: Context,
    caller: PlayerCaller,
    player_id: str,
    reason: Reason,
    retry: Retry[Filed] | None = None,
) -> Filed:
    async def apply(tx: Transaction) -> Filed:
        player = await players.hold_other(tx, caller.player, player_id)
        report = Report(keys.new_id(), caller.player.id, player_id, None, reason, context.clock())
        return await _file(context, tx, caller.player, report._replace(name=player.name))

    filed = await commit(context, caller, apply, retry)
    player_reported(context).set()
    return filed


async def about_league(
    context: Context,
    caller: PlayerCaller,
    league_id: str,
    reason: Reason,
    retry: Retry[Filed] | None = None,
) -> Filed:
    async def apply(tx: Transaction) -> Filed:
        league = await lock_as_member(tx, caller.player, league_id)
        report = Report(keys.new_id(), caller.player.id, None, league_id, reason, context.clock())
        return await _file(context, tx, caller.player, report._replace(name=league.name))

    return await commit(context, caller, apply, retry)


async def _file(context: Context, tx: Transaction, reporter: Player, report: Report) -> Filed:
    if earlier := await statements.open_like(tx, report):
        return Filed(as_filed(earlier), is_new=False)
    await context.limits.count_in_database(tx, rates.REPORTS, reporter.id)
    await statements.add(tx, report)
    return Filed(as_filed(report), is_new=True)


async def queue(context: Context, limit: int, cursor: str | None) -> views.ReportList:
    """The open reports, oldest first."""
    start = cursors.read_cursor("reports", cursor) if cursor else cursors.OLDEST
    found = await statements.open_after(context.db, start.time, start.id, limit + 1)
    page, following = cursors.cut_page(
        "reports", found, limit, lambda each: (each.report.created_at, each.report.id)
    )
    return views.ReportList([report_view(each) for each in page], following)


async def close(
    context: Context,
    staff: StaffCaller,
    report_id: str,
    reason: str | None,
    *,
    with_duplicates: bool,
) -> views.Report:
    async def apply(tx: Transaction) -> views.Report:
        found = await _take(tx, report_id)
        reach: Reach = "one"
        if with_duplicates:
            _refuse_if_closed(found.report)
            reach = "same name" if found.report.reason == "name" else "same reason"
        if found.report.closed_at is None:
            found = await _close(context, tx, staff, found, reason, reach)
        return report_view(found)

    return await commit(context, staff, apply)


async def settle(
    context: Context,
    tx: Transaction,
    staff: StaffCaller,
    report_id: str | None,
    subject_id: str,
    reason: str | None,
    reach: Reach,
) -> None:
    """Close the report that a sanction answers, if it names one, unless a colleague came first."""
    if report_id is None:
        return
    found = await _take(tx, report_id)
    if subject_id not in (found.report.player_id, found.report.league_id):
        raise InvalidRequest("report", "This report is about another player or league.")
    _refuse_if_closed(found.report)
    await _close(context, tx, staff, found, reason, reach)


async def _take(tx: Transaction, report_id: str) -> NamedReport:
    """In turn with other staff, and with erasures, which change many reports too."""
    await take_turn_to_erase(tx)
    if not (keys.is_id(report_id) and (found := await statements.by_id(tx, report_id))):
        raise NotFound("There is no such report. Its player or league may be gone.")
    return found


def _refuse_if_closed(report: Report) -> None:
    if report.closed_at is not None:
        who = report.closed_by or "A colleague"
        raise AlreadyHandled(f"{who} has already handled this. Nothing was changed.")


async def _close(
    context: Context,
    tx: Transaction,
    staff: StaffCaller,
    found: NamedReport,
    reason: str | None,
    reach: Reach,
) -> NamedReport:
    now = context.clock()
    report = found.report._replace(closed_at=now, closed_by=staff.name)
    await statements.close(tx, report, reach)
    await log_action(
        tx,
        staff,
        now,
        "close_report",
        player_id=report.player_id,
        league_id=report.league_id,
        league_name=found.league_name,
        detail=report.reason,
        reason=reason,
    )
    return found._replace(report=report)


def as_filed(report: Report) -> views.FiledReport:
    return views.FiledReport(
        report.id, report.player_id, report.league_id, report.reason, to_datetime(report.created_at)
    )


def report_view(named: NamedReport) -> views.Report:
    report = named.report
    return views.Report(
        id=report.id,
        reason=report.reason,
        reporter=named.reporter if report.reporter_id else None,
        player=named.player if report.player_id else None,
        league=LeagueRef(report.league_id, named.league_name) if report.league_id else None,
        created_at=to_datetime(report.created_at),
        closed_at=None if report.closed_at is None else to_datetime(report.closed_at),
        name=report.name,
        closed_by=report.closed_by,
    )
