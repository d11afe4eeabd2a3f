"""Background work goes on after any error, and says what went wrong."""

import asyncio
from types import SimpleNamespace

from citrusy.core.chores import Chore, doing_chores
from citrusy.errors import Unavailable
from tests.support.databases import run_async


def test_a_chore_outlives_its_errors_and_ends_with_the_worker(monkeypatch):
    errors, crashes = [KeyError("lemon"), Unavailable("Not now.")], []
    monkeypatch.setattr("citrusy.core.chores.log_crash", lambda *crash: crashes.append(crash))
    worker = SimpleNamespace(clock=int, stopping=False)

    async def run():
        done = asyncio.Event()

        async def one_round(_):
            if errors:
                raise errors.pop()
            done.set()

        async with (
            asyncio.timeout(60),
            doing_chores(worker, [Chore(one_round, "It failed.")]),
        ):
            await done.wait()
        assert asyncio.all_tasks() == {asyncio.current_task()}

    run_async(run())
    assert [(message, type(error)) for message, error in crashes] == [("It failed.", KeyError)]
