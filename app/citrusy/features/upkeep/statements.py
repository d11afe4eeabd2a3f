"""The statements of `citrusy db check`, and then those of `citrusy db repair-days`."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.core.tables import quotas
from citrusy.db.query import Command, Query, columns
from citrusy.db.session import Session, Transaction
from citrusy.features.boards.credits import Credit
from citrusy.features.boards.results import Result
from citrusy.features.boards.statements import BY_RATING, BY_TOTAL, COARSE, FINE, RATINGS
from citrusy.features.boards.tables import board_counts, entries
from citrusy.features.contests.statements import Contest
from citrusy.features.contests.tables import contests
from citrusy.features.games.deletion_statements import of_an_erased_player
from citrusy.features.games.statements import results
from citrusy.features.games.tables import games
from citrusy.features.players.tables import players


class StoredEntry(NamedTuple):
    total: Credit
    rating: int | None


class WrongCount(NamedTuple):
    board: str
    shift: int
    bucket: int
    excess: int


def _in_range(key: sa.Column[str]) -> tuple[sa.ColumnElement[bool], ...]:
    """PostgreSQL's `BETWEEN` does not take a bound with a collation."""
    return key >= sa.bindparam("first"), key <= sa.bindparam("last")


_GAME_OF_NOBODY = Query(
    sa.select(games.c.id)
    .where(
        games.c.player_id.is_not(None),
        ~sa.exists().where(players.c.id == games.c.player_id),
        ~of_an_erased_player,
    )
    .limit(1),
    str,
)


async def game_of_nobody(session: Session) -> str | None:
    return await session.first(_GAME_OF_NOBODY)


_RESULTS_BETWEEN = Query(results.where(*_in_range(games.c.player_id)), Result)


async def results_between(session: Session, first: str, last: str) -> list[Result]:
    """Of the players whose ids run from `first` to `last`."""
    return await session.all(_RESULTS_BETWEEN, first=first, last=last)


_ENTRIES_BETWEEN = Query(
    sa.select(-entries.c.negated_rating, *columns(entries, Credit._fields)).where(
        *_in_range(entries.c.player_id)
    ),
    lambda rating, *total: StoredEntry(Credit(*total), rating),
)


async def entries_between(session: Session, first: str, last: str) -> list[StoredEntry]:
    """Of the players whose ids run from `first` to `last`."""
    return await session.all(_ENTRIES_BETWEEN, first=first, last=last)


_by_score = sa.union_all(
    *(
        sa.select(
            (entries.c.board + suffix).label("board"),
            (-order.negated_mark).label("score"),
            sa.func.count().label("players"),
        )
        .where(order.is_listed)
        .group_by(entries.c.board, order.negated_mark)
        for order, suffix in ((BY_TOTAL, ""), (BY_RATING, RATINGS))
    )
).cte()

_counted_minus_listed = sa.union_all(
    sa.select(*[column for column in board_counts.c if column.name != "stripe"]),
    *(
        sa.select(
            _by_score.c.board,
            sa.literal(shift),
            _by_score.c.score.bitwise_rshift(sa.literal(shift)),
            -_by_score.c.players.cast(sa.Integer),
        )
        for shift in (FINE, COARSE)
    ),
).subquery()

*_place, _counted = _counted_minus_listed.c

_WRONG_COUNT = Query(
    sa.select(*_place, sa.func.sum(_counted))
    .group_by(*_place)
    .having(sa.func.sum(_counted) != 0)
    .order_by(*_place)
    .limit(1),
    WrongCount,
)


async def wrong_count(session: Session) -> WrongCount | None:
    """The first count of scores that differs from the entries."""
    return await session.first(_WRONG_COUNT)


_contests = sa.select(*columns(contests, Contest._fields)).order_by(contests.c.id)
_now = sa.bindparam("now", type_=sa.BigInteger)
_contest_id = sa.bindparam("of_contest", type_=contests.c.id.type)

_DAYS_TO_COME = Query(
    _contests.where(contests.c.date.is_not(None), contests.c.opens_at > _now), Contest
)


async def days_to_come(session: Session, now: Instant) -> list[Contest]:
    return await session.all(_DAYS_TO_COME, now=now)


_SEALED_EARLY = Query(
    _contests.where(contests.c.sealed_at.is_not(None), contests.c.final_at > _now), Contest
)


async def sealed_early(session: Session, now: Instant) -> list[Contest]:
    return await session.all(_SEALED_EARLY, now=now)


_COMPETITORS = Query(sa.select(games.c.player_id).where(games.c.contest_id == _contest_id), str)


async def competitors(session: Session, contest_id: str) -> list[str]:
    return await session.all(_COMPETITORS, of_contest=contest_id)


_set_free = sa.update(games).values(
    mode="free",
    contest_id=None,
    practice_of=None,
    seed=sa.bindparam("seed"),
    seed_chosen=sa.true(),
    ranked=sa.false(),
    voided_at=None,
    forfeited=sa.false(),
)

_SET_FREE = Command(
    _set_free.where(games.c.contest_id == _contest_id, games.c.player_id == sa.bindparam("whose"))
)


async def set_game_free(tx: Transaction, contest: Contest, player_id: str) -> None:
    """Make the player's game in the contest a free game of the same deal."""
    await tx.run(_SET_FREE, of_contest=contest.id, seed=contest.seed, whose=player_id)


_LOCK = Query(sa.select(contests.c.id).where(contests.c.id == _contest_id).with_for_update(), str)
_SET_PRACTICE_FREE = Command(_set_free.where(games.c.practice_of == _contest_id))
_DELETE = Command(sa.delete(contests).where(contests.c.id == _contest_id))


async def delete_unless_played(tx: Transaction, contest: Contest) -> bool:
    """Practice games of the contest become free games."""
    await tx.first(_LOCK, of_contest=contest.id)
    if await competitors(tx, contest.id):
        return False
    await tx.run(_SET_PRACTICE_FREE, of_contest=contest.id, seed=contest.seed)
    await tx.run(_DELETE, of_contest=contest.id)
    return True


_DROP_QUOTAS = Command(sa.delete(quotas).where(quotas.c.resets_at > _now))
_DROP_PAR_CLAIMS = Command(
    sa.update(contests).where(contests.c.par_claimed_until > _now).values(par_claimed_until=None)
)


async def drop_waits_beyond(tx: Transaction, time: Instant) -> None:
    await tx.run(_DROP_QUOTAS, now=time)
    await tx.run(_DROP_PAR_CLAIMS, now=time)
