"""Reports about players and leagues."""

from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session
from citrusy.features.leagues.tables import leagues
from citrusy.features.players.statements import ref_columns, with_ref
from citrusy.features.players.views import PlayerRef
from citrusy.features.reports.tables import reports


class Report(NamedTuple):
    """It is about either a player or a league. A foresight flag has no reporter."""

    id: str
    reporter_id: str | None
    player_id: str | None
    league_id: str | None
    reason: str
    created_at: Instant
    closed_at: Instant | None = None
    name: str | None = None
    closed_by: str | None = None


class NamedReport(NamedTuple):
    """A player or a name means something only if the report has that id."""

    reporter: PlayerRef
    player: PlayerRef
    league_name: str
    report: Report


@with_ref
def _named(reporter: PlayerRef, *rest: Any) -> NamedReport:
    def named(player: PlayerRef, league_name: str, *report: Any) -> NamedReport:
        return NamedReport(reporter, player, league_name, Report(*report))

    return with_ref(named)(*rest)


_columns = columns(reports, Report._fields)
_named_reports = sa.select(
    *ref_columns(reports.c.reporter_id),
    *ref_columns(reports.c.player_id),
    sa.select(leagues.c.name).where(leagues.c.id == reports.c.league_id).scalar_subquery(),
    *_columns,
)
_is_open = reports.c.closed_at.is_(None)
_their_own = reports.c.reporter_id == sa.bindparam("reporter_id")

_for_this_reason = reports.c.reason == sa.bindparam("why")

_ADD = Command(sa.insert(reports).values(parameters(*Report._fields)))


async def add(session: Session, report: Report) -> None:
    await session.run(_ADD, **report._asdict())


_their_open = sa.select(*_columns).where(_their_own, _is_open, _for_this_reason)
_OPEN_ABOUT_PLAYER = Query(
    _their_open.where(reports.c.player_id == sa.bindparam("player_id")), Report
)
_OPEN_ABOUT_LEAGUE = Query(
    _their_open.where(
        reports.c.player_id.is_(None), reports.c.league_id == sa.bindparam("league_id")
    ),
    Report,
)


async def open_like(session: Session, report: Report) -> Report | None:
    """An open one by the same reporter, about the same subject, for the same reason."""
    query = _OPEN_ABOUT_PLAYER if report.player_id else _OPEN_ABOUT_LEAGUE
    return await session.first(query, why=report.reason, **report._asdict())


_MADE_BY = Query(sa.select(*_columns).where(_their_own).order_by(reports.c.created_at), Report)


async def made_by(session: Session, reporter_id: str) -> list[Report]:
    return await session.all(_MADE_BY, reporter_id=reporter_id)


_ABOUT = Query(
    _named_reports.where(reports.c.player_id == sa.bindparam("player_id"))
    .order_by(reports.c.created_at.desc())
    .limit(sa.bindparam("limit")),
    _named,
)


async def about(session: Session, player_id: str, limit: int) -> list[NamedReport]:
    """Newest first, open or not."""
    return await session.all(_ABOUT, player_id=player_id, limit=limit)


_OPEN_AFTER = Query(
    _named_reports.where(
        _is_open,
        sa.tuple_(reports.c.created_at, reports.c.id)
        > sa.tuple_(sa.bindparam("time", type_=sa.BigInteger), sa.bindparam("id")),
    )
    .order_by(reports.c.created_at, reports.c.id)
    .limit(sa.bindparam("limit")),
    _named,
)


async def open_after(
    session: Session, time: Instant, last_id: str, limit: int
) -> list[NamedReport]:
    """Oldest first."""
    return await session.all(_OPEN_AFTER, time=time, id=last_id, limit=limit)


_this_report = reports.c.id == sa.bindparam("id")

_BY_ID = Query(_named_reports.where(_this_report), _named)


async def by_id(session: Session, report_id: str) -> NamedReport | None:
    return await session.first(_BY_ID, id=report_id)


Reach = Literal["one", "same name", "same reason", "all"]
"""Which of the open reports about one subject are closed together."""

_subject = sa.bindparam("subject", type_=reports.c.player_id.type)
_about_it = (reports.c.player_id == _subject) | (reports.c.league_id == _subject)
_same_name = reports.c.name.is_not_distinct_from(sa.bindparam("reported", type_=sa.Text))
_close = sa.update(reports).where(_is_open).values(parameters("closed_at", "closed_by"))
_CLOSE: dict[Reach, Command] = {
    "one": Command(_close.where(_this_report)),
    "same name": Command(_close.where(_about_it, _for_this_reason, _same_name)),
    "same reason": Command(_close.where(_about_it, _for_this_reason)),
    "all": Command(_close.where(_about_it)),
}


async def close(session: Session, report: Report, reach: Reach) -> None:
    """`report` says when, and by whom."""
    await session.run(
        _CLOSE[reach],
        id=report.id,
        subject=report.player_id or report.league_id,
        why=report.reason,
        reported=report.name,
        closed_at=report.closed_at,
        closed_by=report.closed_by,
    )
