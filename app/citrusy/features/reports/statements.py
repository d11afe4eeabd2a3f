"""Reports about players and leagues."""

from typing import Any, NamedTuple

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

_ADD = Command(sa.insert(reports).values(parameters(*Report._fields)))


async def add(session: Session, report: Report) -> None:
    await session.run(_ADD, **report._asdict())


_their_open = sa.select(*_columns).where(_their_own, _is_open)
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
    """An open one by the same reporter, about the same subject."""
    query = _OPEN_ABOUT_PLAYER if report.player_id else _OPEN_ABOUT_LEAGUE
    return await session.first(query, **report._asdict())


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


_CLOSE = Query(
    sa.update(reports)
    .where(_this_report, _is_open)
    .values(parameters("closed_at"))
    .returning(reports.c.id),
    str,
)


async def close(session: Session, report_id: str, now: Instant) -> bool:
    """False if it was not open."""
    return await session.first(_CLOSE, id=report_id, closed_at=now) is not None
