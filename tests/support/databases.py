"""Databases of both kinds, and a way to look into them past the server."""

import asyncio
import secrets
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg

from citrusy.db.opening import open_database
from citrusy.features.schema import metadata
from citrusy.settings import Settings

BACKENDS = ["sqlite", "postgresql"]


def run_async(coroutine):
    """In a thread of its own, since a browser test leaves a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def sqlite_file(url):
    return Path(url.removeprefix("sqlite:///"))


def sql(url, statement):
    """Run one statement, and give its rows as tuples."""
    if url.startswith("sqlite"):
        path = sqlite_file(url)
        with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as connection:
            return connection.execute(statement).fetchall()
    return run_async(_postgres_sql(url, statement))


async def _postgres_sql(url, statement):
    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(statement)]
    finally:
        await connection.close()


def everything_in(url):
    """Every row of every table, as one text to search."""
    return repr([sql(url, f"SELECT * FROM {table}") for table in metadata.tables])


class Databases:
    """Makes databases, and drops them all at the end."""

    def __init__(self, folder, find_postgres, find_template=None):
        self._folder = folder
        self._find_postgres = find_postgres
        self._find_template = find_template
        self._made = []

    def new(self, backend):
        """A database without any table. On SQLite, there is no file yet."""
        return self._make(backend)

    def migrated(self, backend):
        """A database whose tables are empty. Copying one is much quicker than migrating."""
        return self._make(backend, self._find_template(backend))

    def _make(self, backend, template=None):
        name = f"citrusy_{secrets.token_hex(6)}"
        if backend == "sqlite":
            path = self._folder / f"{name}.db"
            if template:
                shutil.copy(sqlite_file(template), path)
            return f"sqlite:///{path}"
        admin_url = self._find_postgres()
        source = f" TEMPLATE {urlsplit(template).path[1:]}" if template else ""
        sql(admin_url, f"CREATE DATABASE {name}{source}")
        self._made.append((admin_url, name))
        return urlsplit(admin_url)._replace(path=f"/{name}").geturl()

    def drop_all(self):
        for admin_url, name in self._made:
            sql(admin_url, f"DROP DATABASE {name} WITH (FORCE)")


def migrate(url):
    async def run():
        async with open_database(Settings(database_url=url)):
            return url

    return run_async(run())
