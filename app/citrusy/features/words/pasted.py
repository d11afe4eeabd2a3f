"""Reads a word list as people paste it, from a text file or a spreadsheet."""

import unicodedata

import regex

from citrusy.errors import InvalidRequest
from citrusy.features.players.name_characters import characters_of
from citrusy.features.players.names import MAX_LEAGUE_NAME
from citrusy.features.words.matching import could_match

MAX_WORDS = 10_000
MAX_WORD_LENGTH = 64

_BETWEEN_CELLS = regex.compile(r"[\t,;\uff0c\uff1b\u3001\u060c]")
_SHOWN = 70


def read_words(lines: list[str]) -> list[str]:
    """Blanks and repeats are dropped. A single row gives a word for each cell."""
    rows = [(n, cells) for n, text in enumerate(lines) for cells in _rows(text) if cells]
    for number, cells in rows:
        if len(cells) > 1 and len(rows) > 1:
            raise InvalidRequest(
                f"words.{number}",
                f"{_quoted(cells[0])} has {_quoted(cells[1])} beside it, which may be a word or a "
                "note. Give one word or phrase on each line, or all of them on one line.",
            )
        for word in cells:
            if fault := _fault_of(word):
                raise InvalidRequest(f"words.{number}", f"{_quoted(word)} {fault}.")
    words = list(dict.fromkeys(word for _, cells in rows for word in cells))
    if len(words) > MAX_WORDS:
        raise InvalidRequest("words", f"The list may have {MAX_WORDS:,} words, not {len(words):,}.")
    return words


def _rows(text: str) -> list[list[str]]:
    lines = text.replace("\ufeff", "").splitlines()
    rows = ([cell.strip().strip('"') for cell in _BETWEEN_CELLS.split(line)] for line in lines)
    return [[" ".join(cell.split()) for cell in row if cell.strip()] for row in rows]


def _fault_of(word: str) -> str | None:
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in word):
        return "has a control character"
    if len(word) > MAX_WORD_LENGTH or len(characters_of(word.replace(" ", ""))) > MAX_LEAGUE_NAME:
        return "is longer than any name"
    return None if could_match(word) else "needs a letter, a digit or an emoji"


def _quoted(word: str) -> str:
    printable = "".join(each if each.isprintable() else "\ufffd" for each in word[:_SHOWN])
    return f"“{printable}”"
