"""Compares a backup with the SQLite database that it replaces, to find what was taken away since.

An erasure or a sign-out leaves no trace but a missing row. So the old database must first show
that it once held all that the backup does, or players whom it never knew would count as erased.
"""

import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from citrusy.clock import Instant
from citrusy.db.migration import connect_file, migrate_file
from citrusy.db.revisions import REVISIONS, SCHEMA_REVISION
from citrusy.db.sqlite.connection import Connection as SqliteConnection
from citrusy.db.sqlite.file import has_foreign_log
from citrusy.features.backups.backup_file import failing_as
from citrusy.features.backups.drafts import private_folder


class Unlinked(NamedTuple):
    hash: bytes
    is_remembered: bool
    """If it made its player, whether they go on sharing its tries."""


class TakenAway(NamedTuple):
    """All but `erased` and `bars` is about players who are still there, and about staff."""

    erased: list[str]
    bars: list[bytes]
    bans: dict[str, Instant]
    recovery_hashes: dict[str, bytes]
    tokens: list[bytes]
    identities: list[Unlinked]
    staff: list[str]


class NoWitness(Exception):
    """The old database cannot tell what happened after the backup. The message says why."""


_DAMAGED = "the old database is damaged, or holds no Citrusy data"

# Rows with a random key and the time of their making. Two databases share one only by descent.
_MARKS = {
    "players": ("id", "created_at"),
    "tokens": ("hash", "created_at"),
    "games": ("id", "started_at"),
    "actions": ("id", "at"),
    "contests": ("seed", "opens_at"),
}
_SURVIVORS = "player_id IN (SELECT id FROM old.players)"


def note_origin(backup: Connection, restored: SqliteConnection) -> None:
    """Let a restored file remember where its history parts from the original's. The note is about
    this one file, so it is no part of the schema or of a backup."""
    restored.execute("DROP TABLE IF EXISTS restored")
    restored.execute("CREATE TABLE restored AS SELECT ? AS up_to", [_newest(backup)])


def taken_away_since(backup: Connection, old: Path) -> TakenAway:
    """`backup` is on the newest schema. Nobody else may have `old` open. Raises `NoWitness`."""
    if not old.exists():
        raise NoWitness("there was no old database")
    revision = _sound_revision(old)
    with ExitStack() as stack:
        stack.enter_context(failing_as(f"Cannot compare the backup with {old}"))
        if revision != SCHEMA_REVISION:
            folder = private_folder(old.resolve())
            old = Path(shutil.copy(old, stack.enter_context(folder)))
            migrate_file(old)
        backup.exec_driver_sql("ATTACH ? AS old", (old.resolve().as_uri(),))
        stack.callback(backup.exec_driver_sql, "DETACH old")
        if not _shares_a_row(backup, made_after=-1):
            raise NoWitness("the old database is freshly made, or another site's")
        if _missed_a_part(backup):
            raise NoWitness("the old database is not newer than the backup")
        return _differences(backup)


def _sound_revision(old: Path) -> str:
    """Closing the file also moves a log that a crash left behind into it."""
    if has_foreign_log(old.resolve()):
        raise NoWitness("the old database lies beside another one's log")
    try:
        with connect_file(old) as file:
            revision = file.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            pages = file.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
            orphan = file.exec_driver_sql("PRAGMA foreign_key_check").first()
    except (DBAPIError, UnicodeDecodeError, MemoryError):
        raise NoWitness(_DAMAGED) from None
    if pages != "ok" or orphan or revision is None:
        raise NoWitness(_DAMAGED)
    if revision not in REVISIONS:
        raise NoWitness("the old database has the schema of a newer Citrusy")
    return str(revision)


def _newest(backup: Connection) -> Instant:
    latest = (f"SELECT max({time}) FROM main.{table}" for table, (_, time) in _MARKS.items())
    return max(backup.exec_driver_sql(query).scalar() or 0 for query in latest)


def _any(file: Connection, query: str) -> bool:
    return bool(file.exec_driver_sql(f"SELECT EXISTS ({query})").scalar())


def _shares_a_row(file: Connection, made_after: Instant) -> bool:
    return any(
        _any(
            file,
            f"SELECT 1 FROM main.{table} ours JOIN old.{table} USING ({key}) "
            f"WHERE ours.{time} > {made_after:d}",
        )
        for table, (key, time) in _MARKS.items()
    )


def _missed_a_part(file: Connection) -> bool:
    """Whether the backup holds something that the old database cannot have lost since."""
    if _any(file, "SELECT 1 FROM old.sqlite_master WHERE name = 'restored'"):
        up_to = file.exec_driver_sql("SELECT up_to FROM old.restored").scalar_one()
        if _newest(file) > up_to and not _shares_a_row(file, made_after=up_to):
            return True
    never_deleted = [
        "SELECT id FROM main.actions EXCEPT SELECT id FROM old.actions",
        "SELECT 1 FROM main.games ours LEFT JOIN old.games theirs USING (id) "
        f"WHERE ours.{_SURVIVORS} AND coalesce(length(theirs.moves), -1) < length(ours.moves)",
    ]
    repairs = "SELECT id FROM old.actions WHERE action = 'repair_days'"
    if not _any(file, f"{repairs} EXCEPT SELECT id FROM main.actions"):
        never_deleted.append("SELECT seed FROM main.contests EXCEPT SELECT seed FROM old.contests")
    return any(_any(file, query) for query in never_deleted)


def _differences(file: Connection) -> TakenAway:
    def column(query: str) -> list[Any]:
        return list(file.exec_driver_sql(query).scalars())

    def pairs(query: str) -> dict[Any, Any]:
        return {row[0]: row[1] for row in file.exec_driver_sql(query)}

    both = "FROM main.players ours JOIN old.players theirs USING (id)"
    unlinked = pairs(
        "SELECT hash, player_id IN (SELECT player_id FROM old.former_identities) "
        f"FROM main.identities WHERE {_SURVIVORS} AND id NOT IN (SELECT id FROM old.identities) "
        "AND (player_id, hash) NOT IN (SELECT player_id, hash FROM old.identities)"
    )
    return TakenAway(
        erased=column("SELECT id FROM main.players EXCEPT SELECT id FROM old.players"),
        bars=column("SELECT hash FROM old.bars EXCEPT SELECT hash FROM main.bars"),
        bans=pairs(
            f"SELECT id, theirs.banned_at {both} "
            "WHERE ours.banned_at IS NULL AND theirs.banned_at IS NOT NULL"
        ),
        recovery_hashes=pairs(
            f"SELECT id, theirs.recovery_hash {both} "
            "WHERE ours.recovery_hash <> theirs.recovery_hash"
        ),
        tokens=column(
            f"SELECT hash FROM main.tokens WHERE {_SURVIVORS} EXCEPT SELECT hash FROM old.tokens"
        ),
        identities=[Unlinked(hash_, bool(remembered)) for hash_, remembered in unlinked.items()],
        staff=column(
            "SELECT name FROM main.staff WHERE key_hash NOT IN (SELECT key_hash FROM old.staff)"
        ),
    )
