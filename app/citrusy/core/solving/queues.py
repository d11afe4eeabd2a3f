"""A queue in front of each solver process."""

import asyncio
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from citrusy.core.solving.child import RETRY_SECONDS, Child
from citrusy.core.solving.turns import Job, Turns, Waiter, first_to_shed
from citrusy.errors import Unavailable

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

_GRACE_SECONDS = 1
"""How long a job that has begun outlives its last waiter. A short job ends without costing a
new process, and a page that is reloaded finds its job still running."""


class SolverQueue:
    """One process behind a bounded queue.

    Each kind of job has its own queue, so that a quick one never waits behind a slow one.
    """

    def __init__(self, name: str, capacity: int) -> None:
        self.name = name
        self.child = Child(name)
        self._capacity = capacity
        self._jobs: list[Job] = []
        self._running: tuple[Job, asyncio.Future[Any]] | None = None
        self._turns = Turns()
        self._closed = False

    @property
    def queued(self) -> int:
        """How many jobs wait or run."""
        return len(self._jobs)

    async def run(
        self,
        function: Callable[[*_Arguments], _Result],
        *arguments: *_Arguments,
        address: str | None = None,
        player_id: str | None = None,
        urgent: bool = False,
    ) -> _Result:
        """The result of a pure function. Equal calls that overlap are solved once.

        Those who ask take turns, and a job ends when all who wait for it are cancelled. An
        `urgent` job interrupts any that is not, which starts again later.
        """
        if self._closed:
            raise _busy()
        answer: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        waiter = Waiter(address, player_id, answer)
        job = self._job_for(function, arguments)
        job.urgent |= urgent
        job.waiters.append(waiter)
        try:
            self._make_room()
            self._advance()
            return await answer
        finally:
            job.waiters.remove(waiter)
            if self._is_running(job):
                asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._drop_if_unwanted, job)
            else:
                self._drop_if_unwanted(job)

    def close(self) -> None:
        """End the process. Jobs that still wait are answered with `Unavailable`."""
        self._closed = True
        for job in list(self._jobs):
            self._refuse(job)
        self.child.close()

    def _job_for(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Job:
        call = function, arguments
        if not (job := next((job for job in self._jobs if job.call == call), None)):
            self._jobs.append(job := Job(call, pickle.dumps(call)))
        return job

    def _is_running(self, job: Job) -> bool:
        return self._running is not None and self._running[0] is job

    def _make_room(self) -> None:
        wanted = [job for job in self._jobs if job.waiters]
        if len(wanted) > self._capacity:
            self._refuse(first_to_shed([job for job in wanted if not self._is_running(job)]))

    def _advance(self) -> None:
        if self._running and not self._running[0].urgent and any(j.urgent for j in self._jobs):
            interrupted = self._running[0]
            self._interrupt()
            if not interrupted.waiters:
                self._jobs.remove(interrupted)
        if self._jobs and not self._running:
            job = self._turns.take_next(self._jobs)
            result = self.child.solve(job.pickled)
            result.add_done_callback(self._finish)
            self._running = job, result

    def _interrupt(self) -> None:
        assert self._running
        _, result = self._running
        self._running = None
        result.remove_done_callback(self._finish)
        result.cancel()
        self.child.interrupt()

    def _finish(self, result: asyncio.Future[Any]) -> None:
        error = result.exception()
        if not self._running or self._running[1] is not result:
            return  # it was interrupted just as it ended
        job, self._running = self._running[0], None
        self._jobs.remove(job)
        for answer in _open_answers(job):
            if error:
                answer.set_exception(error)
            else:
                answer.set_result(result.result())
        self._advance()

    def _refuse(self, job: Job) -> None:
        self._remove(job)
        for answer in _open_answers(job):
            answer.set_exception(_busy())

    def _drop_if_unwanted(self, job: Job) -> None:
        if not job.waiters and job in self._jobs:
            self._remove(job)
            self._advance()

    def _remove(self, job: Job) -> None:
        self._jobs.remove(job)
        if self._is_running(job):
            self._interrupt()


def _open_answers(job: Job) -> list[asyncio.Future[Any]]:
    return [waiter.answer for waiter in job.waiters if not waiter.answer.done()]


def _busy() -> Unavailable:
    return Unavailable("The solver is busy. Try again in a moment.", RETRY_SECONDS)


class Solvers:
    def __init__(self) -> None:
        self.hints = SolverQueue("hints", capacity=48)
        self.analyses = SolverQueue("analyses", capacity=8)
        self.seeds = SolverQueue("seeds", capacity=48)
        self.par = SolverQueue("par", capacity=2)  # a day's and a challenge's
        self.weighing = SolverQueue("weighing", capacity=8)
        self.queues = (self.hints, self.analyses, self.seeds, self.par, self.weighing)

    def close(self) -> None:
        for queue in self.queues:
            queue.close()
