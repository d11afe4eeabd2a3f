"""What may be a name, by Unicode's own tables. PRECIS refuses emoji and knows no look-alikes."""

import secrets
import unicodedata

import regex

from citrusy.errors import InvalidRequest
from citrusy.features.players.name_characters import characters_of, stray_character, trimmed
from citrusy.features.players.name_keys import keys_of
from citrusy.features.players.statements import PlayerName

__all__ = ["checked_name", "keys_of", "load_tables", "made_up_name", "player_name"]

MIN_LENGTH = 2
MAX_PLAYER_NAME = 24
MAX_LEAGUE_NAME = 40
_MAX_CODE_POINTS = 400

_A_WORD_BY_ITSELF = regex.compile(r"[\p{Unified_Ideograph}\p{hst=LV}\p{hst=LVT}]")
# UTS 39 bounds the marks that pile up. Those that take room, as Burmese has many, do not.
_LOOSE_MARKS = regex.compile(r"(?:^|\s)\p{M}|[\p{Mn}\p{Me}]{5}|\p{M}{9}")

_ENGLISH = (
    "Bright Candied Early Golden Juicy Mellow Merry Ripe Sunny Sweet Tangy Zesty",
    "Bergamot Citron Kumquat Lemon Lime Mandarin Orange Pomelo Satsuma Tangelo Yuzu",
)
_CZECH_STEMS = "Bystr Čil Hrav Kulat Kysel Mil Sladk Slunn Vesel Voňav Zlat Zral"
_CZECH_FRUITS_BY_ENDING = {  # an adjective agrees with its noun's gender
    "ý": "Bergamot Cedrát Citron Grep Kumkvát Pomeranč",
    "á": "Limetka Mandarinka Satsuma",
    "é": "Pomelo Tangelo",
}
_ENGLISH_NAMES = [f"{a} {fruit}" for a in _ENGLISH[0].split() for fruit in _ENGLISH[1].split()]
_CZECH_NAMES = [
    f"{stem}{ending} {fruit}"
    for ending, fruits in _CZECH_FRUITS_BY_ENDING.items()
    for fruit in fruits.split()
    for stem in _CZECH_STEMS.split()
]
_CZECH_TAG = regex.compile(r"\s*cs(?![a-z])", regex.IGNORECASE)


def player_name(typed: str) -> PlayerName:
    return keys_of(checked_name(typed, MAX_PLAYER_NAME))


def made_up_name(language: str | None = None) -> PlayerName:
    """`language` is a tag such as `cs-CZ`. All but Czech get English."""
    names = _CZECH_NAMES if _CZECH_TAG.match(language or "") else _ENGLISH_NAMES
    return player_name(f"{secrets.choice(names)} {secrets.randbelow(1_000_000)}")


def checked_name(typed: str, max_length: int) -> str:
    """The name with its spaces and its ends tidied. Its length is what a reader would count."""
    name = trimmed(regex.sub(r"\p{Zs}+", " ", typed))
    # The minimum counts code points, since a whole word of an Indic script can be one character.
    composed = unicodedata.normalize("NFC", name[: _MAX_CODE_POINTS + 1])
    too_short = len(composed) < MIN_LENGTH and not _A_WORD_BY_ITSELF.match(composed)
    if too_short or len(name) > _MAX_CODE_POINTS or len(characters_of(name)) > max_length:
        raise InvalidRequest("name", f"Use {MIN_LENGTH} to {max_length} characters.", "length")
    if stray := stray_character(name):
        message = f"Leave out the control or invisible character U+{ord(stray):04X}."
        raise InvalidRequest("name", message, "invisible_character")
    if _LOOSE_MARKS.search(name):
        message = "An accent needs a letter, and a letter takes four at most."
        raise InvalidRequest("name", message, "loose_marks")
    return name


def load_tables() -> None:
    """Read Unicode's tables now, so that the first sign-up neither waits nor opens a file."""
    player_name("\U0001f469\u200d\U0001f33e Ann")
