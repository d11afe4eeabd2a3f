"""Telling a replay from a record, and checking either from end to end."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import IO, Any

from citrusy.engine import RULES_VERSION, Game
from citrusy.proof.board import check_entries
from citrusy.proof.document import Document
from citrusy.proof.errors import Refuted, Unreadable
from citrusy.proof.fields import Fields
from citrusy.proof.formats import FORMAT_VERSION, RECORD_FORMAT, REPLAY_FORMAT
from citrusy.proof.games import check_commitment, deal, play_out
from citrusy.proof.source import Report

_DEAL_KEYS = {"format", "format_version", "rules_version", "edition", "variant", "seed"}
_RECORD_HEAD_KEYS = _DEAL_KEYS | {"date", "commitment", "players"}
_KEYS = _RECORD_HEAD_KEYS | {"entries", "moves", "score"}
_NOUNS = {REPLAY_FORMAT: "The replay", RECORD_FORMAT: "The record"}


@dataclass(frozen=True, slots=True)
class CheckedReplay:
    """A replay that holds, and the finished game that it describes."""

    game: Game


@dataclass(frozen=True, slots=True)
class CheckedRecord:
    """A record that holds. `start` is the day's deal; `best` is None if nobody finished it."""

    date: date
    start: Game
    commitment: str
    players: int
    best: int | None


def check(
    file: IO[bytes], commitment: str | None = None, report: Report = lambda done, total: None
) -> CheckedReplay | CheckedRecord:
    """Check a replay or a record in a seekable file; a ProofError names the first fault.

    `commitment` is the hash of the seed that the caller saw before the seed was public.
    """
    head = _read_head(file)
    start = deal(head)
    if commitment is not None:
        check_commitment(start.seed, commitment, "your")
    if head.values["format"] == REPLAY_FORMAT:
        return CheckedReplay(play_out(start, head))

    day, players = head.day("date"), head.get("players", int)
    published = head.get("commitment", str)
    check_commitment(start.seed, published, "the record's")
    listed, best = check_entries(start, _entries(file, head, report))
    if listed != players:
        raise Refuted(f"The record counts {players} players, but lists {listed}.")
    return CheckedRecord(day, start, published.lower(), players, best)


def _read_head(file: IO[bytes]) -> Fields:
    """All but the entries. They come last in a server's file, but not once its keys are sorted."""
    document = Document(file)
    values: dict[str, Any] = {}
    for key in document.keys(_KEYS):
        if key != "entries":
            values[key] = document.value()
        elif values.get("format") == RECORD_FORMAT and values.keys() >= _RECORD_HEAD_KEYS:
            break
        else:
            document.skip()
    name = values.get("format")
    if not isinstance(name, str) or name not in _NOUNS:
        raise Unreadable(
            f'This is not a replay or a record: "format" is not {" or ".join(_NOUNS)}.'
        )
    head = Fields(values, _NOUNS[name])
    _check_version(head, "format", FORMAT_VERSION)
    _check_version(head, "rules", RULES_VERSION)
    return head


def _check_version(head: Fields, subject: str, newest: int) -> None:
    version = head.get(f"{subject}_version", int)
    if version > newest:
        raise Unreadable(
            f"{head.place} has {subject} version {version}, and this Citrusy knows only up to "
            f"{newest}. Upgrade Citrusy to check it."
        )
    if version < 1:
        raise head.fault(f"{subject}_version", "must be 1 or more")


def _entries(file: IO[bytes], head: Fields, report: Report) -> Iterator[object]:
    size = file.seek(0, io.SEEK_END)
    document = Document(file)
    found = False
    for key in document.keys(_KEYS):
        if key == "entries":
            found = True
            for entry in document.items(key):
                yield entry
                report(file.tell(), size)
        else:
            document.skip()
    if not found:
        raise head.fault("entries", "is missing")
