"""Finding and marking the daily games that were not finished in time."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns
from citrusy.db.session import Session, Transaction
from citrusy.features.games.tables import UNSETTLED, games
from citrusy.features.players.tables import players


class Unsettled(NamedTuple):
    id: str
    player_id: str
    voided_at: Instant | None


_is_unsettled = sa.text(UNSETTLED)
_of_this_day = games.c.contest_id == sa.bindparam("day")

_UNSETTLED = Query(
    sa.select(*columns(games, Unsettled._fields))
    .where(_is_unsettled, _of_this_day)
    .order_by(games.c.player_id)
    .limit(sa.bindparam("limit")),
    Unsettled,
)


async def unsettled(session: Session, day: str, limit: int) -> list[Unsettled]:
    """By their players' ids."""
    return await session.all(_UNSETTLED, day=day, limit=limit)


def _among_these(player_id: sa.Column[str]) -> sa.ColumnElement[bool]:
    return (player_id >= sa.bindparam("first")) & (player_id <= sa.bindparam("last"))


_LOCK_UNSETTLED_PLAYERS = Query[tuple[str, Instant | None]](
    sa.select(players.c.id, players.c.banned_at)
    .where(
        _among_these(players.c.id),  # or PostgreSQL walks all players up to the last
        players.c.id.in_(
            sa.select(games.c.player_id).where(
                _is_unsettled, _of_this_day, _among_these(games.c.player_id)
            )
        ),
    )
    .order_by(players.c.id)
    .with_for_update(key_share=True),
    lambda id_, banned_at: (id_, banned_at),
)


async def lock_unsettled_players(tx: Transaction, day: str, first: str, last: str) -> set[str]:
    """From the id `first` to `last`. Gives those who are neither banned nor erased."""
    locked = await tx.all(_LOCK_UNSETTLED_PLAYERS, day=day, first=first, last=last)
    return {id_ for id_, banned_at in locked if banned_at is None}


_MARK_FORFEITED = Command(
    sa.update(games).where(games.c.id == sa.bindparam("id")).values(forfeited=sa.true())
)


async def mark_forfeited(tx: Transaction, game_ids: list[str]) -> None:
    await tx.run_many(_MARK_FORFEITED, [{"id": id_} for id_ in game_ids])
