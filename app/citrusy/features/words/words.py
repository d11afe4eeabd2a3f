"""The site's list of words that names may not hold. Only whole words match, by their looks."""

import asyncio
import unicodedata
from dataclasses import dataclass

import regex

from citrusy.core.context import Context
from citrusy.db.session import Session, Transaction
from citrusy.errors import InvalidRequest, NameNotAllowed
from citrusy.features.access.commit import commit
from citrusy.features.players.name_keys import keys_of
from citrusy.features.staff.action_log import log_action
from citrusy.features.staff.callers import StaffCaller
from citrusy.features.words import statements
from citrusy.features.words.statements import Word

MAX_WORDS = 10_000
MAX_WORD_LENGTH = 64

_PIECE = regex.compile(r"[\p{L}\p{M}]+|\p{N}+|\p{So}")


@dataclass(slots=True)
class WordList:
    words: list[str]


def as_word(text: str) -> Word:
    """A word or a phrase, with keys in which only its letters, numbers and symbols count."""
    _, *keys = keys_of(text)
    return Word(text, *(f" {' '.join(_PIECE.findall(key))} " for key in keys))


async def require_allowed(session: Session, name: str) -> None:
    _, *keys = as_word(name)
    if await statements.any_in(session, "|".join(keys)):
        raise NameNotAllowed("This site does not allow one of the words in this name.")


async def word_list(context: Context) -> WordList:
    return WordList(await statements.in_order(context.db))


async def replace_all(
    context: Context, staff: StaffCaller, typed: list[str], reason: str | None
) -> WordList:
    """Names that are already taken stay as they are."""
    new = await asyncio.to_thread(_read_words, typed)

    async def apply(tx: Transaction) -> WordList:
        await statements.replace(tx, new)
        detail = f"{len(new):,} in the list"
        await log_action(tx, staff, context.clock(), "replace_words", detail=detail, reason=reason)
        return WordList([each.word for each in new])

    return await commit(context, staff, apply)


def _read_words(typed: list[str]) -> list[Word]:
    """Blank lines and repeats are dropped, as a pasted list has them."""
    found: dict[str, Word] = {}
    for number, line in enumerate(typed):
        if not (text := " ".join(line.replace("\ufeff", "").split())):
            continue
        if len(text) > MAX_WORD_LENGTH or any(unicodedata.category(c) == "Cc" for c in text):
            message = f"Use at most {MAX_WORD_LENGTH} characters, and no control character."
            raise InvalidRequest(f"words.{number}", message)
        word = as_word(text)
        if word.spelling_key.isspace() or word.look_key.isspace():
            raise InvalidRequest(f"words.{number}", "A word needs a letter, a digit or a symbol.")
        found.setdefault(text, word)
    if len(found) > MAX_WORDS:
        raise InvalidRequest("words", f"The list may have {MAX_WORDS:,} words, not {len(found):,}.")
    return list(found.values())
