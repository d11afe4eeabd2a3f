"""A backup gives back exactly the rows that went into it, or is refused in one line."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import Boolean, Float, Integer, LargeBinary, insert, select

from citrusy.db.query import Command
from citrusy.errors import CitrusyError
from citrusy.features.backups.backup import back_up
from citrusy.features.backups.backup_file import BACKED_UP
from citrusy.features.backups.restore import checked_backup
from citrusy.features.schema import metadata
from tests.support.databases import sql
from tests.support.opened import with_database

RELEASED = Path(__file__).parents[2] / "compatibility" / "releases" / "1.0.0" / "backup.sqlite"
PAGE = 4096


def quietly(done, total):
    pass


def rows_of(file):
    with checked_backup(file) as backup:
        return [
            backup.file.execute(select(table).order_by(*table.primary_key)).all()
            for table in BACKED_UP
        ]


def flipped(content, position, bit=0):
    return content[:position] + bytes([content[position] ^ 1 << bit]) + content[position + 1 :]


def test_damage_to_an_index_alone_is_refused(tmp_path):
    file = shutil.copy(RELEASED, tmp_path / "backup.db")
    with closing(sqlite3.connect(file)) as backup:
        [(page,)] = backup.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'ix_entries_order'"
        )
        [(board,)] = backup.execute("SELECT max(board) FROM entries")
    whole = file.read_bytes()
    score = whole.index(board.encode(), (page - 1) * PAGE, page * PAGE) + len(board)
    file.write_bytes(flipped(whole, score, bit=6))
    with pytest.raises(CitrusyError, match="damaged"):
        rows_of(file)


@pytest.mark.slow
def test_any_flipped_bit_gives_the_same_rows_or_a_refusal(tmp_path):
    """In a released backup, so that what is accepted is migrated too."""
    whole, file, chance = RELEASED.read_bytes(), tmp_path / "damaged.db", random.Random(1)
    original, refusals = rows_of(RELEASED), []
    in_use = [position for position, byte in enumerate(whole) if byte]
    positions = chance.sample(range(100), 10) + chance.sample(in_use, 90)
    for position in positions:
        file.write_bytes(flipped(whole, position, chance.randrange(8)))
        try:
            restored = rows_of(file)
        except CitrusyError as refusal:
            refusals.append(str(refusal))
        else:
            assert restored == original, position
    assert 0 < len(refusals) < len(positions)
    assert all("damaged" in each and "\n" not in each for each in refusals)


def _value_for(column):
    """The same in every column of a type, so that each foreign key finds its row."""
    if column.table.name == "erased_players":  # or the game would be theirs, and left out
        return "008"
    values = {Boolean: True, Integer: 1, Float: 0.1, LargeBinary: b"\0\xff"}
    return next((v for type_, v in values.items() if isinstance(column.type, type_)), "007")


def test_a_row_of_every_table_comes_back(database_url, databases, backend, tmp_path):
    async def fill_and_back_up(db):
        for table in metadata.sorted_tables:
            await db.run(Command(insert(table).values({c: _value_for(c) for c in table.columns})))
        await back_up(db, file, quietly)

    file, target = tmp_path / "backup ?#%41.db", databases.new(backend)
    with_database(database_url, fill_and_back_up)
    with checked_backup(file) as backup:
        with_database(target, lambda db: backup.restore_into(db, quietly))
    for table in metadata.sorted_tables:
        assert table.primary_key.columns, f"a backup cannot page through {table.name}"
        [row] = sql(database_url, f"SELECT * FROM {table.name}")
        assert sql(target, f"SELECT * FROM {table.name}") == ([row] if table in BACKED_UP else [])
