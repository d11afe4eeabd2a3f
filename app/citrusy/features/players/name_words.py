"""Where the words of a name begin and end, for the word list and for the staff's search.

The search's keys are stored, so a change to them needs a migration.
"""

import unicodedata
from functools import lru_cache

import regex

from citrusy.features.players.name_characters import INVISIBLE
from citrusy.features.players.name_keys import keys_of

_LONGEST_SEARCH_KEY = 32

UNSPACED = (
    r"[[\p{Line_Break=SA}\p{Ideographic}\p{scx=Hira}\p{scx=Kana}\p{Hangul}\p{Bopomofo}"
    r"\p{Tibetan}\p{Yi}\p{Javanese}\p{Balinese}]&&\p{L}]"
)
"""Letters of the scripts that run words together, where any character may begin one."""

PIECE = regex.compile(
    rf"""
      (?={UNSPACED})\X
    | (?:\p{{Lu}}\p{{M}}*)+(?![\p{{Ll}}\p{{M}}])   # capitals, up to one that begins a word
    | \p{{Lu}}?\p{{M}}*(?:[\p{{L}}--\p{{Lu}}--{UNSPACED}]\p{{M}}*)+
    | \p{{N}}+
    | (?!\s)\X
    """,
    regex.VERBOSE | regex.VERSION1,
)
"""A run of letters, a number, or any other character that is no space."""

_PUNCTUATION = regex.compile(r"\p{P}")
_ACCENT = regex.compile(r"\p{Mn}")


def visible(text: str) -> str:
    """Without invisible characters, and with styled letters made plain."""
    return unicodedata.normalize("NFKC", INVISIBLE.sub("", " ".join(text.split())))


@lru_cache(maxsize=4096)
def character_keys(character: str) -> tuple[str, str]:
    """Its two name keys. An `m` looks like `rn` too, but Burn does not hold the word `bum`."""
    _, spelling, look = keys_of(character)
    return spelling.replace("rn", "m"), look.replace("rn", "m")


def search_key(text: str) -> str:
    """Without case, accents and look-alike letters."""
    return "".join(map(_without_accents, visible(text)))[:_LONGEST_SEARCH_KEY]


def search_keys(name: str) -> set[str]:
    """Of the name from each of its words on, so that a search may run over several."""
    text = visible(name)
    starts = (piece.start() for piece in PIECE.finditer(text) if not _PUNCTUATION.match(piece[0]))
    return {search_key(text[start:]) for start in starts} - {""}


@lru_cache(maxsize=4096)
def _without_accents(character: str) -> str:
    if character.isascii():
        return character.lower()
    return _ACCENT.sub("", character_keys(character)[0])
