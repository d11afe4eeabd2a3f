"""Whose job is solved next, and whose is turned away when there are too many.

Addresses are compared first, and then the players behind one address. So signing up again
gains nothing, and one pupil cannot crowd out a class. Jobs are given in the order of their
arrival, and each has at least one waiter.
"""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_TURNS_REMEMBERED = 64


class Waiter(NamedTuple):
    """The server's own work has neither an address nor a player."""

    address: str | None
    player_id: str | None
    answer: asyncio.Future[Any]

    @property
    def shares(self) -> tuple[object, object]:
        return self.address, (self.address, self.player_id)


@dataclass(eq=False, slots=True)
class Job:
    call: tuple[Callable[..., Any], tuple[Any, ...]]
    pickled: bytes
    urgent: bool = False
    waiters: list[Waiter] = field(default_factory=list)


class Turns:
    def __init__(self) -> None:
        self._served: deque[tuple[object, object]] = deque(maxlen=_TURNS_REMEMBERED)

    def take_next(self, jobs: Sequence[Job]) -> Job:
        """An urgent job, or else the oldest job of whoever has gone longest without a turn."""
        last_turns = Counter(
            {share: n for n, shares in enumerate(self._served, 1) for share in shares}
        )
        job = min(jobs, key=lambda job: _place(job, last_turns))
        self._served.append(job.waiters[0].shares)
        return job


def first_to_shed(jobs: Sequence[Job]) -> Job:
    """The newest job of whoever has the most."""
    held = Counter(share for job in jobs for share in _shares(job))
    return max(reversed(jobs), key=lambda job: _place(job, held))


def _shares(job: Job) -> set[object]:
    return {share for waiter in job.waiters for share in waiter.shares}


def _place(job: Job, used: Counter[object]) -> tuple[bool, list[int]]:
    """A job that several wait for has the place of the one who has used the least."""
    return not job.urgent, min([used[share] for share in each.shares] for each in job.waiters)
