"""The site's list of words that names may not hold."""

import asyncio
import secrets
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count

from citrusy.core.context import Context
from citrusy.db.session import Transaction
from citrusy.errors import NameNotAllowed
from citrusy.features.access.commit import commit
from citrusy.features.players.names import made_up_name, player_name
from citrusy.features.players.statements import PlayerName
from citrusy.features.staff.action_log import log_action
from citrusy.features.staff.callers import StaffCaller
from citrusy.features.words import statements
from citrusy.features.words.matching import Forbidden
from citrusy.features.words.pasted import read_words

_NAMES_TRIED = 100
_QUICK_TO_PREPARE = 100  # entries

_prepared = lru_cache(maxsize=1)(Forbidden)


@dataclass(slots=True)
class WordList:
    words: list[str]


async def forbidden(context: Context) -> Forbidden:
    """It is read each time, so that every server obeys a change at once. A long list takes time
    to prepare, so ask for it before a transaction begins."""
    entries = tuple(await statements.in_order(context.db))
    if len(entries) <= _QUICK_TO_PREPARE:
        return _prepared(entries)
    return await asyncio.to_thread(_prepared, entries)


def require_allowed(unwanted: Forbidden, name: str) -> None:
    if unwanted.stands_in(name):
        raise NameNotAllowed("This site does not allow one of the words in this name.")


def make_up_name(unwanted: Forbidden, language: str | None = None) -> PlayerName:
    """If the list forbids nearly all of ours, it is a bare number."""
    names = chain(
        (made_up_name(language) for _ in range(_NAMES_TRIED)),
        (player_name(f"{secrets.randbelow(10**9):09}") for _ in count()),
    )
    return next(name for name in names if not unwanted.stands_in(name.name))


async def word_list(context: Context) -> WordList:
    return WordList(await statements.in_order(context.db))


async def replace_all(
    context: Context, staff: StaffCaller, typed: list[str], reason: str | None
) -> WordList:
    """Names that are already taken stay as they are."""
    new = await asyncio.to_thread(read_words, typed)

    async def apply(tx: Transaction) -> WordList:
        await statements.replace(tx, new)
        detail = f"{len(new):,} in the list"
        await log_action(tx, staff, context.clock(), "replace_words", detail=detail, reason=reason)
        return WordList(new)

    return await commit(context, staff, apply)
