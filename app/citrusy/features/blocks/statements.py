"""Who has blocked whom."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, parameters
from citrusy.db.session import Session
from citrusy.features.blocks.tables import blocks
from citrusy.features.players.statements import ref_columns, with_ref
from citrusy.features.players.views import PlayerRef


class Block(NamedTuple):
    player: PlayerRef
    created_at: Instant


_their_own = blocks.c.player_id == sa.bindparam("player_id")
_this_block = sa.and_(_their_own, blocks.c.blocked_id == sa.bindparam("blocked_id"))

_OF_PLAYER = Query(
    sa.select(*ref_columns(blocks.c.blocked_id), blocks.c.created_at)
    .where(_their_own)
    .order_by(blocks.c.created_at.desc()),
    with_ref(Block),
)


async def of_player(session: Session, player_id: str) -> list[Block]:
    """Newest first."""
    return await session.all(_OF_PLAYER, player_id=player_id)


_EXISTS = Query(sa.select(sa.exists().where(_this_block)), bool)


async def exists(session: Session, player_id: str, blocked_id: str) -> bool:
    return await session.one(_EXISTS, player_id=player_id, blocked_id=blocked_id)


_ADD = Command(sa.insert(blocks).values(parameters("player_id", "blocked_id", "created_at")))


async def add(session: Session, player_id: str, blocked_id: str, now: Instant) -> None:
    await session.run(_ADD, player_id=player_id, blocked_id=blocked_id, created_at=now)


_DELETE = Command(sa.delete(blocks).where(_this_block))


async def delete(session: Session, player_id: str, blocked_id: str) -> None:
    await session.run(_DELETE, player_id=player_id, blocked_id=blocked_id)
