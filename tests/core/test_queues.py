"""How a queue shares its process, which is small whatever program hosts the server."""

import asyncio
import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from citrusy.core.solving import child, queues
from citrusy.core.solving.queues import SolverQueue
from citrusy.errors import Unavailable
from tests.support.databases import run_async

HOST_WITHOUT_A_MAIN_GUARD = """
import asyncio
import fastapi
from citrusy.core.solving.queues import SolverQueue

print("started")
queue = SolverQueue("test", capacity=1)
loaded = asyncio.run(queue.run(eval, "list(__import__('sys').modules)"))
queue.close()
print(sorted({"fastapi", "pydantic", "sqlalchemy", "starlette"}.intersection(loaded)))
"""


def test_the_process_neither_runs_the_hosts_script_nor_loads_the_web_stack(tmp_path):
    script = tmp_path / "host.py"
    script.write_text(HOST_WITHOUT_A_MAIN_GUARD, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, script], text=True, timeout=60)
    assert printed.splitlines() == ["started", "[]"]


def with_queue(capacity, scene):
    """`scene` is given the queue, and `ask`, which makes a task that waits for a job."""

    async def run():
        queue = SolverQueue("test", capacity)
        try:
            async with asyncio.timeout(60):
                await scene(queue, lambda *job, **how: asyncio.create_task(queue.run(*job, **how)))
        finally:
            queue.close()

    run_async(run())


def test_equal_jobs_are_solved_once_and_outlive_one_of_their_waiters():
    async def scene(queue, ask):
        first, *others = [ask(time.perf_counter_ns, address=str(n)) for n in range(20)]
        await asyncio.sleep(0)
        first.cancel()
        [answer] = set(await asyncio.gather(*others))
        assert await ask(time.perf_counter_ns) > answer

    with_queue(1, scene)


def test_callers_take_turns_and_whoever_has_most_gives_way():
    async def scene(queue, ask):
        askers = [("school", "ann")] * 6 + [("school", "bob"), ("home", "cy")]
        asked = [ask(abs, n, address=at, player_id=who) for n, (at, who) in enumerate(askers)]
        solved = []
        for each in asked:
            each.add_done_callback(lambda task: task.exception() or solved.append(task.result()))
        answers = await asyncio.gather(*asked, return_exceptions=True)
        assert [n for n, each in enumerate(answers) if isinstance(each, Unavailable)] == [3, 4, 5]
        assert solved == [0, 7, 6, 1, 2]

    with_queue(5, scene)


def test_jobs_that_nobody_waits_for_are_dropped_even_if_they_have_begun(monkeypatch):
    monkeypatch.setattr(queues, "_GRACE_SECONDS", 0.01)

    async def scene(queue, ask):
        asked = [ask(time.sleep, 1000 + n) for n in range(8)]
        await asyncio.sleep(0)
        for each in asked:
            each.cancel()
        await asyncio.wait(asked)
        assert await ask(abs, -1) == 1
        assert queue.queued == 0

    with_queue(8, scene)


def test_an_urgent_job_gets_into_a_full_queue_and_interrupts_it():
    async def scene(queue, ask):
        begun, waiting = ask(time.sleep, 1000), ask(time.sleep, 1001)
        assert await ask(abs, -1, urgent=True) == 1
        assert isinstance(waiting.exception(), Unavailable)
        assert not begun.done()
        queue.close()
        with pytest.raises(Unavailable):
            await begun

    with_queue(2, scene)


@pytest.mark.slow
def test_a_process_that_keeps_dying_rests_for_longer_and_longer(monkeypatch, caplog):
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr(child, "time", SimpleNamespace(monotonic=lambda: now.seconds))

    async def scene(queue, _):
        for now.seconds in range(0, 60, 2):
            with pytest.raises(Unavailable):
                await queue.run(os._exit, 1)
        now.seconds = 1000
        assert await queue.run(abs, -1) == 1

    with_queue(1, scene)
    assert [record.args[1] for record in caplog.records] == [0, 3, 9, 21, 45]
