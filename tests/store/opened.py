"""Runs a test's coroutine on an open database."""

from citrusy.settings import Settings
from citrusy.store.opening import open_database
from tests.support.databases import run_async


async def _nothing(_):
    pass


def with_database(url, job=_nothing, **options):
    async def run():
        async with open_database(Settings(database_url=url), **options) as db:
            return await job(db)

    return run_async(run())
