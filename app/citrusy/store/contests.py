"""Contests: days and challenges."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, or_, select, tuple_, union, update

from citrusy.clock import Instant
from citrusy.engine import Variant
from citrusy.store.query import Command, Query, columns, parameters
from citrusy.store.tables import contests, games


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

    @property
    def final(self) -> bool:
        """A stored fact, not a reading of the clock: every disclosure follows the seal."""
        return self.sealed_at is not None


_columns = columns(contests, Contest._fields)
_this_contest = contests.c.id == bindparam("id")
_their_own = contests.c.created_by == bindparam("player_id")

BY_ID = Query(select(*_columns).where(_this_contest), Contest)

HOLD_OPEN = Query(select(*_columns).where(_this_contest).with_for_update(read=True), Contest)
"""Until its transaction ends, the contest cannot be sealed."""

ADD = Command(
    lambda insert: insert(contests).values(parameters(*Contest._fields)).on_conflict_do_nothing()
)

SEAL = Query(
    update(contests)
    .where(_this_contest)
    .values(sealed_at=func.coalesce(contests.c.sealed_at, bindparam("now")))
    .returning(*_columns),
    Contest,
)

CLAIM_PAR = Query(
    update(contests)
    .where(
        _this_contest,
        contests.c.par.is_(None),
        or_(
            contests.c.par_claimed_until.is_(None), contests.c.par_claimed_until < bindparam("now")
        ),
    )
    .values(par_claimed_until=bindparam("until"))
    .returning(*_columns),
    Contest,
)

SETTLE_PAR = Command(
    update(contests)
    .where(_this_contest, contests.c.par.is_(None))
    .values(**parameters("par", "par_moves"), par_claimed_until=None)
)
"""Store the par or, with nulls, give up the claim."""

MADE_BY = Query(select(*_columns).where(_their_own).order_by(contests.c.opens_at), Contest)

DISOWN = Command(update(contests).where(_their_own).values(created_by=None))
"""The foreign key would do the same, but too late for the order of locks."""

COUNT_OPEN_CHALLENGES = Query(
    select(func.count()).where(_their_own, contests.c.closes_at > bindparam("now")), int
)

_made_or_played = union(
    select(contests.c.id).where(_their_own),
    select(games.c.contest_id).where(
        games.c.player_id == bindparam("player_id"), games.c.mode == "challenge"
    ),
)

CHALLENGES_BEFORE = Query(
    select(*_columns)
    .where(
        contests.c.id.in_(_made_or_played),
        tuple_(contests.c.opens_at, contests.c.id)
        < tuple_(bindparam("time", type_=contests.c.opens_at.type), bindparam("id")),
    )
    .order_by(contests.c.opens_at.desc(), contests.c.id.desc())
    .limit(bindparam("limit")),
    Contest,
)
