"""Runs a test's coroutine on an open database."""

from citrusy.core.context import Context
from citrusy.db.opening import open_database
from citrusy.features.contests import site
from citrusy.settings import Settings
from tests.support.databases import run_async


async def _nothing(_):
    pass


def with_database(url, job=_nothing, **options):
    async def run():
        async with open_database(Settings(database_url=url), **options) as db:
            return await job(db)

    return run_async(run())


def first_date(url, settings, clock):
    """Day 1, as a server's start would read or fix it."""

    async def job(db):
        await site.read_first_date(context := Context(settings, db, clock))
        return context.calendar.first_date

    return with_database(url, job)
