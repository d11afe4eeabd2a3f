"""Makes the demo's database, and the app that serves it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fastapi import FastAPI
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource

from citrusy.clock import DAY
from citrusy.demo.clock import MovableClock, clock_router
from citrusy.demo.history import History
from citrusy.features.accounts.views import NewPlayer
from citrusy.features.staff.members import add_member
from citrusy.server.app import create_app
from citrusy.server.worker import open_site
from citrusy.settings import Settings

_PAR_WIDTH = 1500  # so that a calendar's pars arrive within seconds
_WEIGHED_PLAYERS = 3


class _OwnSettings(Settings):
    """Reads no environment, so that no variable can lead the demo to a real database."""

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


class Demo(NamedTuple):
    app: FastAPI
    player: NewPlayer
    staff_key: str


async def make_demo(
    folder: Path, players: int, days: int, report: Callable[[int, int], None]
) -> Demo:
    """The last of the days is today."""
    settings = _OwnSettings(
        database_url=f"sqlite:///{folder / 'demo.db'}",
        rate_limits=False,
        par_width=_PAR_WIDTH,
        weighed_players=_WEIGHED_PLAYERS,
    )
    # Only the reported are weighed while the past is played. The server weighs the boards.
    past = settings.model_copy(update={"weighed_players": 0})
    clock = MovableClock()
    now = clock()
    clock.set(now - now % DAY - (days - 1) * DAY)
    async with open_site(past, clock) as context:
        history = History(context, clock, now)
        player = await history.play(players, days, report)
        staff_key = await add_member(context, "Demo Admin", "admin")
    app = create_app(settings, clock=clock)
    app.include_router(clock_router(clock, history.let_pass))
    return Demo(app, player, staff_key)
