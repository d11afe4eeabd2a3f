"""Puts the server together: routers, middleware and the browser game."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline
from starlette.middleware import Middleware

from citrusy import __version__
from citrusy.clock import Clock, system_clock
from citrusy.features.accounts import routes as accounts
from citrusy.features.blocks import routes as blocks
from citrusy.features.boards import routes as boards
from citrusy.features.challenges import routes as challenges
from citrusy.features.coaching import routes as coaching
from citrusy.features.comparing import routes as comparing
from citrusy.features.days import routes as days
from citrusy.features.games import routes as games
from citrusy.features.identities import routes as identities
from citrusy.features.leagues import routes as leagues
from citrusy.features.moderation import routes as moderation
from citrusy.features.reports import routes as reports
from citrusy.features.staff import routes as staff
from citrusy.features.stats import routes as stats
from citrusy.features.words import routes as words
from citrusy.http.problems import handle_problems
from citrusy.logs import configure_logging
from citrusy.server import about, operations
from citrusy.server.fallbacks import Fallbacks
from citrusy.server.metrics import Metrics
from citrusy.server.middleware import Observe, UnderSubPath
from citrusy.server.openapi import DESCRIPTION, complete_openapi
from citrusy.server.pages import mount_web
from citrusy.server.worker import open_worker
from citrusy.settings import Settings, environment_warnings, load_settings
from citrusy.settings.database_url import database_url_warnings

# A request is tried against each route in turn, so a daily game's come first, and the docs last.
_ROUTERS = (
    boards.router,
    games.router,
    days.router,
    about.router,
    accounts.router,
    blocks.router,
    identities.router,
    leagues.router,
    challenges.router,
    challenges.boards_router,
    coaching.router,
    comparing.router,
    reports.router,
    operations.router,
    staff.admin,
    moderation.admin,
    reports.admin,
    words.admin,
    stats.admin,
    accounts.admin,
)

log = logging.getLogger(__name__)


def create_app(settings: Settings | None = None, *, clock: Clock = system_clock) -> FastAPI:
    """The whole server. As it starts, it migrates the database."""
    settings = settings or load_settings()
    metrics = Metrics()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        configure_logging(settings.log_level)
        for warning in (*environment_warnings(), *database_url_warnings(settings.database_url)):
            log.warning(warning)
        async with open_worker(settings, clock) as app.state.context:
            yield

    app = FastAPIOffline(
        title="Citrusy",
        version=__version__,
        description=DESCRIPTION,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        lifespan=lifespan,
        redirect_slashes=False,
        middleware=_middleware(settings, metrics),
    )
    docs = [app.routes.pop() for _ in app.routes[:]]
    for router in _ROUTERS:
        app.include_router(router)
    mount_web(app)
    app.routes.extend(docs)
    app.state.metrics = metrics
    handle_problems(app)
    complete_openapi(app, _ROUTERS)
    return app


def _middleware(settings: Settings, metrics: Metrics) -> list[Middleware]:
    """Outermost first."""
    return [
        *([Middleware(UnderSubPath, settings.root_path)] if settings.root_path else []),
        Middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=[
                "Location",
                "Retry-After",
                "ETag",
                "X-Request-Id",
                "Idempotent-Replayed",
            ],
            max_age=7200,
        ),
        Middleware(Observe, metrics),
        Middleware(Fallbacks),
        Middleware(
            GZipMiddleware,
            minimum_size=1024,
            compresslevel=1,
            exclude_content_types=("text/event-stream",),
        ),
    ]
