"""When two names count as one. The keys are stored, so a change here needs a migration."""

import json
import unicodedata
from functools import cache
from importlib.resources import files

from citrusy.features.players.name_characters import INVISIBLE
from citrusy.features.players.statements import PlayerName


def keys_of(name: str) -> PlayerName:
    """The keys of any text, be it a name or not."""
    plain = unicodedata.normalize("NFKD", " ".join(INVISIBLE.sub("", name).split()))
    return PlayerName(name, _skeleton(_fold(plain)), _skeleton(_fold(_skeleton(plain))))


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKD", text.casefold())


def _skeleton(text: str) -> str:
    """Unicode's UTS 39: every character gives way to the one that it can be mistaken for."""
    return unicodedata.normalize("NFD", text.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways round. A prototype is the side that has the most."""
    table = files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    # Each character is unwrapped as it is read, since a process keeps the memory of its peak.
    alike = json.loads(table, object_hook=lambda each: each["c"] if len(each) == 2 else each)
    prototypes = {}
    for text, (other, *more) in alike.items():
        source, target = (side.strip("\u200e") for side in (text, other))
        outranked = len(alike[other]) > 1 or len(target) > 1 or target < source
        if len(source) == 1 and not more and outranked:
            prototypes[ord(source)] = target
    return prototypes
