"""A clock that can be moved, and the route that moves it. Only the demo has either."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date

from fastapi import APIRouter
from pydantic import Field

from citrusy.clock import DAY, HOUR, Instant, system_clock, to_datetime
from citrusy.core.context import Context
from citrusy.core.times import Moment
from citrusy.errors import InvalidRequest
from citrusy.features.access.guards import ANYONE
from citrusy.http.bodies import Body, example
from citrusy.http.dependencies import ContextDep
from citrusy.http.routing import api_router

_MOST_YEARS_AHEAD = 100


class MovableClock:
    """Runs as the real clock does, from wherever it was moved to."""

    def __init__(self) -> None:
        self.ahead = 0

    def __call__(self) -> Instant:
        return system_clock() + self.ahead

    def set(self, moment: Instant) -> None:
        self.ahead = moment - system_clock()

    def bring_up_to(self, moment: Instant) -> None:
        self.ahead = max(self.ahead, moment - system_clock())


class TimeToPass(Body):
    model_config = example(hours=24)

    hours: float = Field(ge=0, le=366 * 24, description="It may have a fraction.")


@dataclass(slots=True)
class DemoTime:
    server_time: Moment
    today: date


def clock_router(
    clock: MovableClock, let_pass: Callable[[Context, int], Awaitable[None]]
) -> APIRouter:
    router = api_router("Demo", "/demo", [ANYONE])

    @router.post("/clock")
    async def move_clock(context: ContextDep, body: TimeToPass) -> DemoTime:
        """Move the server's time on. The other players play meanwhile. It never goes back."""
        span = round(body.hours * HOUR)
        if clock.ahead + span > _MOST_YEARS_AHEAD * 365 * DAY:
            raise InvalidRequest("hours", f"The clock can run {_MOST_YEARS_AHEAD} years ahead.")
        await let_pass(context, span)
        return DemoTime(to_datetime(clock()), context.calendar.today())

    return router
