"""Typed access to a JSON object, with errors that say where in the file the fault is."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypeVar

from citrusy.proof.errors import Unreadable

_T = TypeVar("_T")
_KINDS: dict[type, str] = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


@dataclass(frozen=True, slots=True)
class Fields:
    """An object's fields. `place` begins each message about it, as in "Entry 3, move 2"."""

    values: dict[str, Any]
    place: str

    @classmethod
    def of(cls, value: object, place: str) -> "Fields":
        if not isinstance(value, dict):
            raise Unreadable(f"{place} must be an object.")
        return cls(value, place)

    def get(self, name: str, kind: type[_T], default: _T | None = None) -> _T:
        value = self.values.get(name)
        if value is None:
            value = default
        if type(value) is not kind:  # not isinstance: True is no number here
            raise self.fault(name, "is missing" if value is None else f"must be {_KINDS[kind]}")
        return value

    def day(self, name: str) -> date:
        try:
            return date.fromisoformat(self.get(name, str))
        except ValueError:
            raise self.fault(name, "must be a date like 2026-12-25") from None

    def moment(self, name: str) -> datetime:
        try:
            moment = datetime.fromisoformat(self.get(name, str))
        except ValueError:
            moment = None
        if moment is None or moment.tzinfo is None:
            raise self.fault(name, "must be a time like 2026-12-25T09:30:00Z")
        return moment

    def fault(self, name: str, complaint: str) -> Unreadable:
        return Unreadable(f'{self.place}: "{name}" {complaint}.')
