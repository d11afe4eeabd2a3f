"""Deleting games in batches: those that have expired, and those of erased players."""

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, parameters
from citrusy.db.session import Session, Transaction
from citrusy.features.games.tables import erased_players, games

_expired = games.c.expires_at <= sa.bindparam("now")

_DELETE_SOME_EXPIRED = Query(
    sa.delete(games)
    .where(_expired, games.c.id.in_(sa.select(games.c.id).where(_expired).limit(500)))
    .returning(games.c.id),
    str,
)


async def delete_some_expired(session: Session, now: Instant) -> int:
    """Delete one batch, so that other writers never wait long, and say how many went."""
    return len(await session.all(_DELETE_SOME_EXPIRED, now=now))


_DELETE_SOME_OF_PLAYER = Query(
    sa.delete(games)
    .where(
        games.c.id.in_(
            sa.select(games.c.id)
            .where(games.c.player_id == sa.bindparam("player_id"))
            .order_by(games.c.contest_id)  # so that PostgreSQL takes the index
            .limit(sa.bindparam("limit"))
        )
    )
    .returning(games.c.id),
    str,
)


async def delete_some_of_player(tx: Transaction, player_id: str, limit: int) -> int:
    return len(await tx.all(_DELETE_SOME_OF_PLAYER, player_id=player_id, limit=limit))


of_an_erased_player = sa.exists().where(erased_players.c.id == games.c.player_id)

_ADD_ERASED = Command(sa.insert(erased_players).values(parameters("id")))


async def add_erased_player(tx: Transaction, player_id: str) -> None:
    await tx.run(_ADD_ERASED, id=player_id)


_an_erased_player = sa.select(erased_players.c.id).order_by(erased_players.c.id).limit(1)
_AN_ERASED_PLAYER = Query(_an_erased_player, str)


async def an_erased_player(session: Session) -> str | None:
    return await session.first(_AN_ERASED_PLAYER)


_DELETE_ERASED = Command(sa.delete(erased_players).where(erased_players.c.id == sa.bindparam("id")))


async def delete_erased_player(tx: Transaction, player_id: str) -> None:
    await tx.run(_DELETE_ERASED, id=player_id)
