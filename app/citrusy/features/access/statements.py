"""What a player signs in with: tokens and a recovery code. Only their hashes are stored."""

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.db.query import Command, Query, columns, parameters
from citrusy.db.session import Session, Transaction
from citrusy.features.access.tables import tokens
from citrusy.features.players.statements import Player
from citrusy.features.players.tables import players

MAX_TOKENS = 20

_players = sa.select(*columns(players, Player._fields))
_this_token = tokens.c.hash == sa.bindparam("hash")
_their_tokens = tokens.c.player_id == sa.bindparam("player_id")

_PLAYER_OF_TOKEN = Query(_players.join(tokens).where(_this_token), Player)


async def player_of_token(session: Session, token_hash: bytes) -> Player | None:
    return await session.first(_PLAYER_OF_TOKEN, hash=token_hash)


_LOCK_BY_TOKEN = Query(
    _players.join(tokens).where(_this_token).with_for_update(key_share=True), Player
)


async def lock_by_token(tx: Transaction, token_hash: bytes) -> Player | None:
    """Holds the token's row too: only a lock notices a row that was deleted while we waited."""
    return await tx.first(_LOCK_BY_TOKEN, hash=token_hash)


token_may_write = sa.exists(
    sa.select(tokens.c.hash)
    .join(players)
    .where(_this_token, players.c.banned_at.is_(None))
    .with_for_update(read=True, key_share=True, of=tokens)
)
"""For a write of one statement: the token cannot be revoked until that has committed."""


_with_recovery_hash = _players.where(players.c.recovery_hash == sa.bindparam("hash"))

_BY_RECOVERY_HASH = Query(_with_recovery_hash, Player)


async def by_recovery_hash(session: Session, recovery_hash: bytes) -> Player | None:
    return await session.first(_BY_RECOVERY_HASH, hash=recovery_hash)


_LOCK_BY_RECOVERY_HASH = Query(_with_recovery_hash.with_for_update(key_share=True), Player)


async def lock_by_recovery_hash(tx: Transaction, recovery_hash: bytes) -> Player | None:
    return await tx.first(_LOCK_BY_RECOVERY_HASH, hash=recovery_hash)


_SET_RECOVERY_HASH = Command(
    sa.update(players).where(players.c.id == sa.bindparam("id")).values(parameters("recovery_hash"))
)


async def set_recovery_hash(session: Session, player_id: str, recovery_hash: bytes) -> None:
    await session.run(_SET_RECOVERY_HASH, id=player_id, recovery_hash=recovery_hash)


_ADD_TOKEN = Command(sa.insert(tokens).values(parameters("hash", "player_id", "created_at")))


async def add_token(
    session: Session, token_hash: bytes, player_id: str, created_at: Instant
) -> None:
    await session.run(_ADD_TOKEN, hash=token_hash, player_id=player_id, created_at=created_at)


_TOKEN_TIMES = Query(
    sa.select(tokens.c.created_at).where(_their_tokens).order_by(tokens.c.created_at), int
)


async def token_times(session: Session, player_id: str) -> list[Instant]:
    return await session.all(_TOKEN_TIMES, player_id=player_id)


_DELETE_TOKEN = Command(sa.delete(tokens).where(_this_token))


async def delete_token(session: Session, token_hash: bytes) -> None:
    await session.run(_DELETE_TOKEN, hash=token_hash)


_DELETE_OTHER_TOKENS = Command(
    sa.delete(tokens).where(_their_tokens, tokens.c.hash != sa.bindparam("kept"))
)


async def delete_other_tokens(session: Session, player_id: str, kept: bytes) -> None:
    await session.run(_DELETE_OTHER_TOKENS, player_id=player_id, kept=kept)


_MAKE_ROOM_FOR_TOKEN = Command(
    sa.delete(tokens).where(
        _their_tokens,
        tokens.c.hash.not_in(
            sa.select(tokens.c.hash)
            .where(_their_tokens)
            .order_by(tokens.c.created_at.desc())
            .limit(MAX_TOKENS - 1)
        ),
    )
)


async def make_room_for_token(session: Session, player_id: str) -> None:
    """Delete the player's oldest tokens, so that one more makes at most `MAX_TOKENS`."""
    await session.run(_MAKE_ROOM_FOR_TOKEN, player_id=player_id)
