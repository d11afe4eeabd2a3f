"""Empty databases of both kinds, and a way to look into them past the server."""

import asyncio
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg

from citrusy.store.tables import metadata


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
    """Makes empty databases for one test, and drops them after it."""

    def __init__(self, folder, find_postgres):
        self._folder = folder
        self._find_postgres = find_postgres
        self._made = []

    def new(self, backend):
        name = f"citrusy_{secrets.token_hex(6)}"
        if backend == "sqlite":
            return f"sqlite:///{self._folder / name}.db"
        admin_url = self._find_postgres()
        sql(admin_url, f"CREATE DATABASE {name}")
        self._made.append((admin_url, name))
        return urlsplit(admin_url)._replace(path=f"/{name}").geturl()

    def drop_all(self):
        for admin_url, name in self._made:
            sql(admin_url, f"DROP DATABASE {name} WITH (FORCE)")
