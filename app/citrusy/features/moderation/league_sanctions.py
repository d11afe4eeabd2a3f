"""What staff can do to a league."""

from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.db.session import Transaction
from citrusy.errors import NotFound
from citrusy.features.access.commit import commit
from citrusy.features.leagues import statements as league_rows
from citrusy.features.leagues.statements import League
from citrusy.features.leagues.views import LeagueRef
from citrusy.features.players.names import MAX_LEAGUE_NAME, checked_name
from citrusy.features.players.statements import take_turn_to_erase
from citrusy.features.reports import reports
from citrusy.features.staff.action_log import log_action
from citrusy.features.staff.callers import StaffCaller


async def rename(
    context: Context,
    staff: StaffCaller,
    league_id: str,
    typed_name: str,
    reason: str | None,
    report_id: str | None,
) -> LeagueRef:
    name = checked_name(typed_name, MAX_LEAGUE_NAME)

    async def apply(tx: Transaction) -> LeagueRef:
        league = await _lock(tx, league_id)
        await reports.settle(context, tx, staff, report_id, league_id, reason, "same reason")
        await _log(context, tx, staff, "rename_league", league, reason, name)
        await league_rows.update(tx, league._replace(name=name))
        return LeagueRef(league.id, name)

    return await commit(context, staff, apply)


async def end(
    context: Context, staff: StaffCaller, league_id: str, reason: str | None, report_id: str | None
) -> None:
    async def apply(tx: Transaction) -> None:
        league = await _lock(tx, league_id)
        await reports.settle(context, tx, staff, report_id, league_id, reason, "all")
        await _log(context, tx, staff, "end_league", league, reason)
        await league_rows.delete(tx, league_id)

    await commit(context, staff, apply)


async def _lock(tx: Transaction, league_id: str) -> League:
    await take_turn_to_erase(tx)  # closing reports needs it, and it comes before a league
    if not (keys.is_id(league_id) and (league := await league_rows.lock(tx, league_id))):
        raise NotFound("There is no such league. Check the id.")
    return league


async def _log(
    context: Context,
    tx: Transaction,
    staff: StaffCaller,
    action: str,
    league: League,
    reason: str | None,
    new_name: str | None = None,
) -> None:
    await log_action(
        tx,
        staff,
        context.clock(),
        action,
        league_id=league.id,
        league_name=league.name,
        detail=league.name,
        new_name=new_name,
        reason=reason,
    )
