"""The words that names may not hold."""

import sqlalchemy as sa

from citrusy.db.query import Command, Query, parameters
from citrusy.db.session import Session, Transaction
from citrusy.features.contests.tables import site
from citrusy.features.words.tables import words

_ALL = Query(sa.select(words.c.word).order_by(words.c.position), str)


async def in_order(session: Session) -> list[str]:
    return await session.all(_ALL)


_ONE_AT_A_TIME = Query(sa.select(site.c.id).with_for_update(), int)
_CLEAR = Command(sa.delete(words))
_ADD = Command(sa.insert(words).values(parameters("position", "word")))


async def replace(tx: Transaction, new: list[str]) -> None:
    await tx.first(_ONE_AT_A_TIME)
    await tx.run(_CLEAR)
    await tx.run_many(_ADD, [{"position": n, "word": word} for n, word in enumerate(new)])
