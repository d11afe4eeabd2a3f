"""Contests, and what they are dealt from: the site's calendar and its editions."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session
from citrusy.engine import Variant
from citrusy.features.contests.tables import challengers, contests, editions, site

LONGEST_CHALLENGE_HOURS = 720


class Contest(NamedTuple):
    id: str
    date: str | None
    variant: Variant
    edition_id: str
    rules_version: int
    seed: str
    opens_at: Instant
    closes_at: Instant
    final_at: Instant
    created_by: str | None = None
    sealed_at: Instant | None = None
    par: int | None = None
    par_moves: str | None = None
    par_claimed_until: Instant | None = None
    standard: int | None = None

    @property
    def final(self) -> bool:
        """A stored fact, not a reading of the clock: every disclosure follows the seal."""
        return self.sealed_at is not None


_columns = columns(contests, Contest._fields)
_this_contest = contests.c.id == sa.bindparam("id")
_BY_ID = Query(sa.select(*_columns).where(_this_contest), Contest)


async def by_id(session: Session, contest_id: str) -> Contest | None:
    return await session.first(_BY_ID, id=contest_id)


_ADD = Command(
    lambda insert: insert(contests).values(parameters(*Contest._fields)).on_conflict_do_nothing()
)


async def add(session: Session, contest: Contest) -> None:
    """Does nothing if there is a contest with this id."""
    await session.run(_ADD, **contest._asdict())


_ADD_CHALLENGER = Command(
    lambda insert: (
        insert(challengers).values(parameters(*challengers.c.keys())).on_conflict_do_nothing()
    )
)


async def add_challenger(session: Session, player_id: str, challenge: Contest) -> None:
    await session.run(
        _ADD_CHALLENGER, player_id=player_id, opens_at=challenge.opens_at, contest_id=challenge.id
    )


_SEAL = Query(
    sa.update(contests)
    .where(_this_contest)
    .values(sealed_at=sa.func.coalesce(contests.c.sealed_at, sa.bindparam("now")))
    .returning(*_columns),
    Contest,
)


async def seal(session: Session, contest_id: str, now: Instant) -> Contest | None:
    return await session.first(_SEAL, id=contest_id, now=now)


_CLAIM_PAR = Query(
    sa.update(contests)
    .where(
        _this_contest,
        contests.c.par.is_(None),
        sa.or_(
            contests.c.par_claimed_until.is_(None),
            contests.c.par_claimed_until < sa.bindparam("now"),
        ),
    )
    .values(par_claimed_until=sa.bindparam("until"))
    .returning(*_columns),
    Contest,
)


async def claim_par(session: Session, contest_id: str, now: Instant, until: Instant) -> bool:
    """False if the par is known, or another worker is working it out."""
    return await session.first(_CLAIM_PAR, id=contest_id, now=now, until=until) is not None


_STORE_PAR = Command(
    sa.update(contests)
    .where(_this_contest, contests.c.seed == sa.bindparam("of_seed"), contests.c.par.is_(None))
    .values(**parameters("par", "par_moves"), par_claimed_until=None)
)


async def store_par(
    session: Session, contest: Contest, par: int | None, par_moves: str | None
) -> None:
    """Store the par or, with `None`, give up the claim. Not if the seed has changed since."""
    await session.run(_STORE_PAR, id=contest.id, of_seed=contest.seed, par=par, par_moves=par_moves)


class SiteRow(NamedTuple):
    timezone: str
    first_date: str
    latest_time: Instant | None = None


_SITE = Query(sa.select(*columns(site, SiteRow._fields)), SiteRow)


async def read_site(session: Session) -> SiteRow | None:
    return await session.first(_SITE)


_ADD_SITE = Command(
    lambda insert: (
        insert(site).values(id=1, **parameters(*SiteRow._fields)).on_conflict_do_nothing()
    )
)


async def add_site(session: Session, row: SiteRow) -> None:
    """Does nothing if another worker was first."""
    await session.run(_ADD_SITE, **row._asdict())


_latest_time = site.c.latest_time

_NOTE_TIME = Command(
    sa.update(site)
    .where(sa.func.coalesce(_latest_time, 0) < sa.bindparam("now", type_=_latest_time.type))
    .values(latest_time=sa.bindparam("now", type_=_latest_time.type))
)


async def note_time(session: Session, now: Instant) -> None:
    """The latest time only ever moves on."""
    await session.run(_NOTE_TIME, now=now)


_SET_BACK = Command(sa.update(site).values(parameters("first_date", "latest_time")))


async def set_back(session: Session, first_date: str, now: Instant) -> None:
    await session.run(_SET_BACK, first_date=first_date, latest_time=now)


class NeededForAGame(NamedTuple):
    """What a new game relies on, as the database has it now."""

    latest_time: Instant | None
    has_edition: bool | int
    seed: str | None


_NEEDED_FOR_A_GAME = Query(
    sa.select(
        sa.select(_latest_time).scalar_subquery(),
        sa.exists().where(editions.c.id == sa.bindparam("edition_id")),
        sa.select(contests.c.seed)
        .where(contests.c.id == sa.bindparam("contest_id"))
        .scalar_subquery(),
    ),
    NeededForAGame,
)


async def needed_for_a_game(
    session: Session, edition_id: str, contest_id: str | None
) -> NeededForAGame:
    return await session.one(_NEEDED_FOR_A_GAME, edition_id=edition_id, contest_id=contest_id)


_EDITION = Query(sa.select(editions.c.content).where(editions.c.id == sa.bindparam("id")), str)


async def edition(session: Session, edition_id: str) -> str | None:
    return await session.first(_EDITION, id=edition_id)


_ADD_EDITION = Command(
    lambda insert: insert(editions).values(parameters("id", "content")).on_conflict_do_nothing()
)


async def add_edition(session: Session, edition_id: str, content: str) -> None:
    await session.run(_ADD_EDITION, id=edition_id, content=content)
