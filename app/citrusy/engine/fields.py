"""Checked reading of untrusted tables, with errors that name the place and the cause."""

import unicodedata
from collections.abc import Collection
from typing import NoReturn, TypeVar

from citrusy.engine.errors import EditionError

Word = TypeVar("Word", bound=str)

# They reorder the text around them, so they can make one thing read as another.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def quoted(text: object) -> str:
    """A piece of the input, short and safe to show in a message."""
    if not isinstance(text, str):
        return "a value that is not text"
    return repr(text if len(text) <= 30 else text[:30] + "…")


class Fields:
    """A table from a file. Names are matched in any letter case, and null means left out."""

    def __init__(self, table: object, place: str) -> None:
        self.place = place
        if not isinstance(table, dict):
            self.fail("expected a table of names and values")
        self._values: dict[str, object] = {}
        for written, value in table.items():
            if not isinstance(written, str):
                self.fail("every name in a table must be text")
            name = written.strip().lower()
            if name in self._values:
                self.fail(f"{quoted(name)} is given twice")
            if value is not None:
                self._values[name] = value

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def fail(self, cause: str) -> NoReturn:
        raise EditionError(f"{self.place}: {cause}.")

    def allow(self, *names: str) -> None:
        for name in self._values:
            if name not in names:
                self.fail(f"{quoted(name)} is not known here; use {', '.join(names)}")

    def value(self, name: str) -> object:
        if name not in self._values:
            self.fail(f"{name} is missing")
        return self._values[name]

    def number(self, name: str, lowest: int, highest: int) -> int:
        value = self.value(name)
        if type(value) is not int or not lowest <= value <= highest:
            self.fail(f"{name} must be a whole number from {lowest} to {highest}, without quotes")
        return value

    def text(self, name: str, longest: int) -> str:
        """Text in Unicode NFC, with each run of white space as one space."""
        value = self.value(name)
        if not isinstance(value, str):
            self.fail(f"{name} must be text in quotes")
        # The raw length is checked first, since normalising a pile of accents is slow.
        text = " ".join(value.split())
        if len(text) <= 4 * longest:
            text = unicodedata.normalize("NFC", text)
        if not 1 <= len(text) <= longest:
            self.fail(f"{name} must have 1 to {longest} characters")
        for character in dict.fromkeys(value):
            unsafe = unicodedata.category(character) in ("Cc", "Cs") or character in _BIDI_CONTROLS
            if unsafe and character not in "\t\r\n":
                self.fail(f"{name} holds U+{ord(character):04X}, which is not printable")
        return text

    def choice(self, name: str, choices: Collection[Word]) -> Word:
        value = self.value(name)
        matches = [c for c in choices if isinstance(value, str) and value.strip().lower() == c]
        if not matches:
            self.fail(f"{name} cannot be {quoted(value)}; use {', '.join(choices)}")
        return matches[0]

    def entries(self, name: str, most: int) -> list[object]:
        value = self.value(name)
        if not isinstance(value, list | tuple) or not 1 <= len(value) <= most:
            self.fail(f"{name} must be a list of 1 to {most} entries")
        return list(value)
