"""Checks a backup, and fills an empty database from it.

Nothing in the file is trusted but what its digest covers, which is its rows. They are copied into
new tables and digested there, so a damaged index or schema cannot change what is restored.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple

from sqlalchemy import Connection, MetaData, delete, func, insert, select
from sqlalchemy.exc import DBAPIError

from citrusy.db.migration import connect_file, migrate_file, migrating
from citrusy.db.query import Command, parameters
from citrusy.db.revisions import REVISIONS, stored_revision
from citrusy.db.scan import BATCH, count_rows
from citrusy.db.session import Database, Session, TableMissing, Transaction
from citrusy.db.sqlite.connection import Connection as SqliteConnection
from citrusy.errors import CitrusyError
from citrusy.features.backups.backup import Progress
from citrusy.features.backups.backup_file import (
    BACKED_UP,
    BACKUP_VERSION,
    digest,
    failing_as,
    manifest,
    stored_tables,
)
from citrusy.features.backups.drafts import private_folder
from citrusy.features.backups.since_backup import note_origin
from citrusy.features.contests.tables import contests, editions, site
from citrusy.features.schema import metadata

# A server on which nobody has played has filled only these. They give way to a backup's.
_FILLED_BY_A_START = [
    table
    for table in BACKED_UP
    if table in (site, editions, contests) or table.info.get("filled_by_a_start")
]

# Damage can put any type of value into any column, and any bytes into SQLite's own messages.
_UNREADABLE = (TypeError, ValueError, MemoryError, OverflowError)


class Backup(NamedTuple):
    """A backup that was found whole, open and migrated."""

    path: Path
    file: Connection

    async def restore_into(self, database: Database, progress: Progress) -> int:
        """Fill an empty database, in one transaction. Gives the number of rows."""
        counts = (select(func.count()).select_from(table) for table in BACKED_UP)
        done, total = 0, sum(self.file.execute(count).scalar_one() for count in counts)
        if await stored_revision(database):  # one that is refused must not be migrated first
            await _require_empty(database, database.description)
        async with migrating(database, metadata.tables) as tx:
            await _claim_empty(tx, database.description)
            for table in BACKED_UP:
                add = Command(insert(table).values(parameters(*table.columns.keys())))
                rows = self.file.execute(select(table).order_by(*table.primary_key))
                for batch in rows.mappings().partitions(BATCH):
                    await tx.run_many(add, [dict(row) for row in batch])
                    await asyncio.sleep(0)  # lets a cancellation in, also on SQLite
                    progress(done := done + len(batch), total)
            if isinstance(tx, SqliteConnection):
                note_origin(self.file, tx)
        return done


@contextmanager
def checked_backup(source: Path) -> Iterator[Backup]:
    """Works on a copy: an older backup is migrated, and the operator's file must not change."""
    with private_folder() as folder:
        copy = Path(folder, "backup.db")
        _copy_checked(source, copy)
        with failing_as(f"Cannot read {source}"):
            migrate_file(copy)
            with connect_file(copy) as file:
                yield Backup(copy, file)


def _copy_checked(source: Path, copy: Path) -> None:
    source.open("rb").close()  # the system says best why a file cannot be read
    damaged = f"{source} is cut off, damaged, or no Citrusy backup"
    with failing_as(damaged, *_UNREADABLE), _blaming_a_full_disk(), connect_file(copy) as file:
        file.exec_driver_sql(
            "ATTACH ? AS source", (f"{source.resolve().as_uri()}?mode=ro&immutable=1",)
        )
        version, sha256, revision = file.exec_driver_sql(
            f"SELECT format_version, sha256, version_num FROM {manifest.name}, alembic_version"
        ).one()
        if version != BACKUP_VERSION or revision not in REVISIONS:
            raise CitrusyError(
                f"{source} was made by a newer Citrusy, or is damaged. Upgrade to restore it."
            )
        if not _has_sound_pages(file, source):
            raise CitrusyError(f"{damaged}: its pages do not fit together.")
        migrate_file(copy, revision)
        stored = stored_tables(file)
        file.exec_driver_sql("BEGIN")
        for table in stored:
            original = select(table.to_metadata(MetaData(), schema="source"))
            file.execute(delete(table))
            file.execute(insert(table).from_select(table.columns.keys(), original))
        file.exec_driver_sql("COMMIT")
        if digest(file, stored) != sha256:
            raise CitrusyError(f"{damaged}: its rows do not match their digest.")


@contextmanager
def _blaming_a_full_disk() -> Iterator[None]:
    """Nobody should throw a good backup away because its copy did not fit."""
    try:
        yield
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            raise CitrusyError(
                f"There is no room for a copy of the backup in {gettempdir()}. "
                "Set TMPDIR to another folder. Nothing was changed."
            ) from None
        raise


def _has_sound_pages(file: Connection, source: Path) -> bool:
    # SQLite reads a last page that was cut short as if it ended in zeros.
    if source.stat().st_size % file.exec_driver_sql("PRAGMA source.page_size").scalar_one():
        return False
    return bool(file.exec_driver_sql("PRAGMA source.integrity_check(1)").scalar() == "ok")


async def _claim_empty(tx: Transaction, description: str) -> None:
    await _require_empty(tx, description)
    for table in reversed(_FILLED_BY_A_START):
        await tx.run(Command(delete(table)))


async def _require_empty(session: Session, description: str) -> None:
    for table in BACKED_UP:
        with suppress(TableMissing):  # from an older schema
            if table not in _FILLED_BY_A_START and await count_rows(session, table):
                other_way = ", or add --replace" if session.backend == "sqlite" else ""
                raise CitrusyError(
                    f"{description} already holds {table.name}, and a restore never overwrites "
                    f"data. Point CITRUSY_DATABASE_URL at an empty database{other_way}."
                )
