"""Takes a backup: one SQLite file, from one snapshot of either database.

It has the schema that it finds, so that the release which made the database can restore it.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import ColumnElement, Connection, Table, exists, insert

from citrusy.db.migration import connect_file, migrate_file
from citrusy.db.revisions import stored_revision
from citrusy.db.scan import count_rows, scan
from citrusy.db.session import Database, Transaction
from citrusy.errors import CitrusyError
from citrusy.features.backups.backup_file import (
    BACKED_UP,
    BACKUP_VERSION,
    digest,
    failing_as,
    manifest,
    stored_tables,
)
from citrusy.features.backups.drafts import draft_beside
from citrusy.features.schema import metadata

Progress: TypeAlias = Callable[[int, int], None]

_LEFT_OUT = {"alembic_version", *metadata.tables} - {table.name for table in BACKED_UP}


async def back_up(database: Database, target: Path, progress: Progress) -> int:
    """Write a new backup. Gives the number of rows."""
    with (
        _new_file(target) as draft,
        failing_as(f"Cannot write {target}"),
        connect_file(draft) as file,
    ):
        async with database.read() as snapshot:
            revision = await stored_revision(snapshot)
            assert revision is not None
            migrate_file(draft, revision)
            file.exec_driver_sql("BEGIN")
            rows = await _copy_out(snapshot, file, progress)
        sha256 = digest(file, stored_tables(file))
        manifest.create(file)
        file.execute(
            insert(manifest).values(format_version=BACKUP_VERSION, rows=rows, sha256=sha256)
        )
        file.exec_driver_sql("COMMIT")
    return rows


@contextmanager
def _new_file(target: Path) -> Iterator[Path]:
    _refuse_to_overwrite(target)
    with draft_beside(target) as draft:
        yield draft
        try:
            target.hardlink_to(draft)  # unlike a rename, it fails if the name was taken meanwhile
        except OSError:
            _refuse_to_overwrite(target)
            draft.rename(target)  # this file system has no links


def _refuse_to_overwrite(target: Path) -> None:
    if os.path.lexists(target):
        raise CitrusyError(f"{target} already exists, and a backup never overwrites a file.")


async def _copy_out(snapshot: Transaction, file: Connection, progress: Progress) -> int:
    tables = {table.name: table for table in stored_tables(file)}
    kept = {t: _not_erased(t, tables) for name, t in tables.items() if name not in _LEFT_OUT}
    done, total = 0, sum([await count_rows(snapshot, t, *where) for t, where in kept.items()])
    for table, where in kept.items():
        async for batch in scan(snapshot, table, *where):
            file.execute(insert(table), batch)
            progress(done := done + len(batch), total)
    return done


def _not_erased(table: Table, tables: dict[str, Table]) -> list[ColumnElement[bool]]:
    """Leaves out the games that an erasure has yet to delete, and all that belongs to them."""
    if (erased := tables.get("erased_players")) is None:  # an older schema
        return []
    games = tables["games"]
    theirs = exists().where(erased.c.id == games.c.player_id)
    if table is games:
        return [~theirs]
    of_a_game = [key.parent for key in table.foreign_keys if key.references(games)]
    return [~theirs.where(games.c.id == game_id) for game_id in of_a_game]
