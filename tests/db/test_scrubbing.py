"""What is deleted from SQLite leaves its write-ahead log too."""

import asyncio
import subprocess
import sys

from sqlalchemy import bindparam, delete

from citrusy.core.tables import quotas
from citrusy.db.query import Command
from tests.db.test_transactions import KEYS, add
from tests.support.opened import with_database

REMOVE = Command(delete(quotas).where(quotas.c.key == bindparam("key")))
SECRET = b"Clementine"

_SEARCH = """
import pathlib, sys
print(*(f.name for f in pathlib.Path().iterdir() if sys.argv[1].encode() in f.read_bytes()))
"""


def files_with(text, folder):
    """In another process, since closing a file here would drop SQLite's locks on it."""
    command = [sys.executable, "-S", "-c", _SEARCH, text]
    return subprocess.check_output(command, cwd=folder, text=True).split()


def test_a_scrub_leaves_no_trace_and_fails_no_write(databases, tmp_path):
    async def job(db):
        await add(db, SECRET)
        await db.run(REMOVE, key=SECRET)
        assert files_with(SECRET, tmp_path) == [f"{db.path.name}-wal"]

        async def write_on(writer):
            for number in range(10):
                await add(db, bytes([writer, number]))

        await asyncio.gather(*map(write_on, range(12)), db.scrub(), db.scrub())
        assert files_with(SECRET, tmp_path) == []
        assert len(await db.all(KEYS)) == 120

    with_database(databases.migrated("sqlite"), job)


def test_a_scrub_waits_for_no_reader_and_finishes_once_it_has_gone(databases, tmp_path):
    async def job(db):
        await add(db, SECRET)
        async with db.read() as snapshot:
            assert await snapshot.all(KEYS) == [SECRET]
            await db.run(REMOVE, key=SECRET)
            await db.scrub()
            await add(db, b"later")
            assert await snapshot.all(KEYS) == [SECRET]
        async with asyncio.timeout(60):
            while await asyncio.to_thread(files_with, SECRET, tmp_path):
                pass

    with_database(databases.migrated("sqlite"), job)
