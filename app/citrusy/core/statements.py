"""The counts of the limits that all workers share, and the answers that are kept for retries."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.clock import Instant
from citrusy.core.tables import quotas, stored_answers
from citrusy.db.query import Command, InsertInto, Query, Upsert, parameters
from citrusy.db.session import Session, Transaction


class Usage(NamedTuple):
    used: int
    resets_at: Instant


_quota_lapsed = quotas.c.resets_at <= sa.bindparam("now")


def _count_use(insert: InsertInto) -> Upsert:
    new = insert(quotas).values(parameters("key", "used", "resets_at"))
    return new.on_conflict_do_update(
        index_elements=[quotas.c.key],
        set_={
            "used": sa.case((_quota_lapsed, 0), else_=quotas.c.used) + new.excluded.used,
            "resets_at": sa.case((_quota_lapsed, new.excluded.resets_at), else_=quotas.c.resets_at),
        },
    )


_SPEND = Query(
    lambda insert: _count_use(insert).returning(quotas.c.used, quotas.c.resets_at), Usage
)


async def spend(session: Session, key: bytes, uses: int, now: Instant, resets_at: Instant) -> Usage:
    """`resets_at` is taken only if these uses begin a new window."""
    return await session.one(_SPEND, key=key, used=uses, now=now, resets_at=resets_at)


_REFUND = Command(
    sa.update(quotas)
    .where(quotas.c.key == sa.bindparam("key"), quotas.c.used > 0)
    .values(used=quotas.c.used - 1)
)


async def refund(session: Session, key: bytes) -> None:
    await session.run(_REFUND, key=key)


_DELETE_LAPSED_QUOTAS = Command(sa.delete(quotas).where(_quota_lapsed))


async def delete_lapsed_quotas(session: Session, now: Instant) -> None:
    await session.run(_DELETE_LAPSED_QUOTAS, now=now)


_this_key = stored_answers.c.key_hash == sa.bindparam("hash")
_answer_lapsed = stored_answers.c.expires_at <= sa.bindparam("now")

_SEALED = Query(sa.select(stored_answers.c.sealed).where(_this_key, ~_answer_lapsed), bytes)


async def sealed_answer(session: Session, key_hash: bytes, now: Instant) -> bytes | None:
    return await session.first(_SEALED, hash=key_hash, now=now)


def _take_key(insert: InsertInto) -> Upsert:
    new = insert(stored_answers).values(parameters("key_hash", "sealed", "expires_at"))
    return new.on_conflict_do_update(
        index_elements=[stored_answers.c.key_hash],
        set_={"expires_at": new.excluded.expires_at},
        where=_answer_lapsed,
    )


_CLAIM_KEY = Query(lambda insert: _take_key(insert).returning(stored_answers.c.key_hash), bytes)


async def claim_key(tx: Transaction, key_hash: bytes, now: Instant, expires_at: Instant) -> bool:
    """False if the key is in use. It waits for any other transaction that has claimed it."""
    claimed = await tx.first(
        _CLAIM_KEY, key_hash=key_hash, sealed=b"", now=now, expires_at=expires_at
    )
    return claimed is not None


_KEEP_ANSWER = Command(
    sa.update(stored_answers).where(_this_key).values(parameters("sealed", "player_id"))
)


async def keep_answer(
    tx: Transaction, key_hash: bytes, sealed: bytes, player_id: str | None
) -> None:
    await tx.run(_KEEP_ANSWER, hash=key_hash, sealed=sealed, player_id=player_id)


_RELEASE_KEY = Command(sa.delete(stored_answers).where(_this_key))


async def release_key(tx: Transaction, key_hash: bytes) -> None:
    await tx.run(_RELEASE_KEY, hash=key_hash)


_DELETE_SOME_LAPSED_ANSWERS = Query(
    sa.delete(stored_answers)
    .where(
        _answer_lapsed,
        stored_answers.c.key_hash.in_(
            sa.select(stored_answers.c.key_hash).where(_answer_lapsed).limit(500)
        ),
    )
    .returning(stored_answers.c.key_hash),
    bytes,
)


async def delete_some_lapsed_answers(session: Session, now: Instant) -> int:
    """Delete one batch, so that other writers never wait long, and say how many went."""
    return len(await session.all(_DELETE_SOME_LAPSED_ANSWERS, now=now))
