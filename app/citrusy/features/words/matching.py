"""Whether a name holds a listed word: some pieces of it in a row must look like an entry."""

from collections.abc import Iterable, Iterator

import regex

from citrusy.features.players.name_words import PIECE, UNSPACED, character_keys, visible

_SEPARATORS = regex.compile(r"""[\s\p{Pd}\p{Pc}\p{Ps}\p{Pe}\p{Pi}\p{Pf}.,:;'"/\\]+""")
_ALL_SIGNS = regex.compile(r"[^\p{L}\p{M}\p{N}\p{So}]+")
_IDLE_GAP = regex.compile(rf"(?<={UNSPACED}\p{{M}}*) (?={UNSPACED})", regex.VERSION1)
_WITH_A_MARK_AT_AN_END = regex.compile(r"[*!?]?(\p{L}[\p{L}\p{M} ]{2,})[*!?]?")


def could_match(entry: str) -> bool:
    return bool(_ALL_SIGNS.sub("", visible(entry)))


class Forbidden:
    """Signs such as `$` count in an entry, where they stand for letters. In a name they may also
    part two words."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._keys = {key for entry in entries for form in _forms(entry) for key in _keys(form)}
        self._longest = max(map(len, self._keys), default=0)

    def stands_in(self, name: str) -> bool:
        text = visible(name)
        readings = {_parted(text, _SEPARATORS), _parted(text, _ALL_SIGNS)}
        return any(key in self._keys for each in readings for key in self._runs(each))

    def _runs(self, text: str) -> Iterator[str]:
        spans = [piece.span() for piece in PIECE.finditer(text)]
        for number, (start, _) in enumerate(spans):
            for _, end in spans[number:]:
                if end - start > self._longest:
                    break
                yield from _keys(text[start:end])


def _forms(entry: str) -> set[str]:
    text = _parted(visible(entry), _SEPARATORS)
    forms = {text, text.replace(" ", "")}
    if word := _WITH_A_MARK_AT_AN_END.fullmatch(text):
        forms.add(word[1].strip())
    return forms


def _parted(text: str, separators: regex.Pattern[str]) -> str:
    return _IDLE_GAP.sub("", separators.sub(" ", text).strip())


def _keys(text: str) -> tuple[str, ...]:
    """A number is no word in disguise: 101 is not `lol`."""
    if not any(map(str.isalpha, text)):
        return (f"\0{text}",)
    keys = [(" ", " ") if character == " " else character_keys(character) for character in text]
    return tuple(map("".join, zip(*keys, strict=True)))
