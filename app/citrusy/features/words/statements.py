"""The words that names may not hold."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.db.query import Command, Query, parameters
from citrusy.db.session import Session, Transaction
from citrusy.features.contests.tables import site
from citrusy.features.words.tables import words


class Word(NamedTuple):
    """Each key has a space at either end, so that only whole words match."""

    word: str
    spelling_key: str
    look_key: str


_ALL = Query(sa.select(words.c.word).order_by(words.c.position), str)


async def in_order(session: Session) -> list[str]:
    return await session.all(_ALL)


_ONE_AT_A_TIME = Query(sa.select(site.c.id).with_for_update(), int)
_CLEAR = Command(sa.delete(words))
_ADD = Command(sa.insert(words).values(parameters("position", *Word._fields)))


async def replace(tx: Transaction, new: list[Word]) -> None:
    await tx.first(_ONE_AT_A_TIME)
    await tx.run(_CLEAR)
    await tx.run_many(_ADD, [{"position": n, **word._asdict()} for n, word in enumerate(new)])


def _stands_in_text(key: sa.Column[str]) -> sa.ColumnElement[bool]:
    """The databases have no function in common that finds a text, and `LIKE` has wildcards."""
    text = sa.bindparam("text", type_=key.type)
    return sa.func.replace(text, key, "") != text


_ANY_IN = Query(
    sa.select(
        sa.exists().where(_stands_in_text(words.c.spelling_key) | _stands_in_text(words.c.look_key))
    ),
    bool,
)


async def any_in(session: Session, text: str) -> bool:
    return await session.one(_ANY_IN, text=text)
