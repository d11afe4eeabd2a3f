"""Keeps a server in step with its database, which a restore or a failover can set back in time,
and holds the server's clock against the latest time that the database has seen."""

import logging
from datetime import UTC, date, datetime

from citrusy.clock import MINUTE, SECOND, Instant, spell_time, to_instant
from citrusy.core.context import Context
from citrusy.db.session import Transaction
from citrusy.errors import CitrusyError, Unavailable
from citrusy.features.contests import editions, statements
from citrusy.features.contests.statements import Contest, SiteRow
from citrusy.settings import BadSetting

MOST_BEHIND = 5 * MINUTE
_RETRY_SECONDS = 10
_LONG_BEFORE_CITRUSY = to_instant(datetime(2020, 1, 1, tzinfo=UTC))

log = logging.getLogger(__name__)


async def read_first_date(context: Context) -> None:
    """The first start fixes the time zone and day 1: another zone would move every midnight."""
    db, calendar, timezone = context.db, context.calendar, context.settings.timezone
    now = context.clock()
    while (stored := await statements.read_site(db)) is None:
        require_a_set_clock(now)
        await statements.add_site(db, SiteRow(timezone, calendar.today().isoformat()))
    if stored.timezone != timezone:
        raise BadSetting(
            f"CITRUSY_TIMEZONE: it is {timezone}, but this database's days are in "
            f"{stored.timezone}. Set it to {stored.timezone}."
        )
    calendar.first_date, calendar.first_date_read_at = date.fromisoformat(stored.first_date), now


async def catch_up(context: Context, *, now_and_then: bool = True) -> None:
    """Read day 1 again: once a second at most, unless told otherwise."""
    if now_and_then and 0 <= context.clock() - context.calendar.first_date_read_at < SECOND:
        return
    try:
        await read_first_date(context)
    except Unavailable:
        raise
    except CitrusyError as error:
        raise _unfit(str(error)) from None


async def check_clock(context: Context) -> None:
    stored = await statements.read_site(context.db)
    _refuse_if_behind(context.clock(), stored.latest_time if stored else None)


async def check_new_game(context: Context, tx: Transaction, contest: Contest | None) -> None:
    """In the game's own transaction, since what was read before it may be gone by now."""
    edition_id = editions.current(context).id
    stored = await statements.needed_for_a_game(tx, edition_id, contest.id if contest else None)
    if contest and stored.seed != contest.seed:
        raise Unavailable("The deal has just changed in the database. Try again.")
    if not stored.has_edition:
        await editions.store_current(context, tx)
    if contest and not contest.final:  # a final one is closed by any clock
        now = context.clock()
        _refuse_if_behind(now, stored.latest_time)
        if now - (stored.latest_time or 0) > MINUTE:  # every start would wait for this row
            await statements.note_time(tx, now)


def require_a_set_clock(now: Instant) -> None:
    if now < _LONG_BEFORE_CITRUSY:
        raise CitrusyError(f"The clock says {spell_time(now)}. Set it right, and try again.")


def _refuse_if_behind(now: Instant, latest_time: Instant | None) -> None:
    if latest_time is not None and now < latest_time - MOST_BEHIND:
        raise _unfit(
            f"This server's clock says {spell_time(now)}, but the database has already seen "
            f"{spell_time(latest_time)}. Set this clock right. If it is right already, read "
            "about a wrong clock in the manual."
        )


def _unfit(cause: str) -> Unavailable:
    log.warning(cause)
    return Unavailable(cause, _RETRY_SECONDS)
