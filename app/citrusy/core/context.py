"""What every use case is given, and how a feature keeps something between requests."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from citrusy.clock import Clock, system_clock
from citrusy.core.calendar import Calendar
from citrusy.core.limits import Limits
from citrusy.core.solving.queues import Solvers
from citrusy.db.session import Database
from citrusy.settings import Settings

_State = TypeVar("_State")


class Context:
    """One worker's, or one command's. None of it matters once the process is gone."""

    def __init__(self, settings: Settings, db: Database, clock: Clock = system_clock) -> None:
        self.settings = settings
        self.db = db
        self.clock = clock
        self.calendar = Calendar(clock, settings.timezone)
        self.limits = Limits(db, clock, settings.rate_limits)
        self.solvers = Solvers()
        self.stopping = False
        self.state: dict[object, Any] = {}

    def wind_down(self) -> None:
        """A server waits for every answer before it stops, so end those that would take long."""
        self.stopping = True
        self.solvers.close()


def per_worker(make: Callable[[Context], _State]) -> Callable[[Context], _State]:
    """For a feature's cache or queue: it is made on first use, and the context keeps it."""

    @wraps(make)
    def get(context: Context) -> _State:
        if make not in context.state:
            context.state[make] = make(context)
        state: _State = context.state[make]
        return state

    return get
