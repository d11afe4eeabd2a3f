"""The server as an ASGI app: `uvicorn citrusy.asgi:app`, or `create_app(Settings(...))`."""

import gc
import logging
import multiprocessing
import signal
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from multiprocessing.process import BaseProcess

from fastapi import FastAPI
from fastapi.middleware import Middleware
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline

from citrusy import __version__
from citrusy.api.metrics import Metrics
from citrusy.api.middleware import IfSent, Observe, UnderSubPath
from citrusy.api.openapi import DESCRIPTION, complete_openapi
from citrusy.api.problems import handle_problems
from citrusy.api.routes import about, contests, games, leaderboards, leagues, operations, players
from citrusy.api.web import mount_web
from citrusy.api.worker import open_worker
from citrusy.clock import Clock, system_clock
from citrusy.logs import configure_logging
from citrusy.settings import BadSetting, Settings, environment_warnings, load_settings

__all__ = ["Settings", "app", "create_app"]

app: FastAPI
"""Made from the environment on first use, so that importing `create_app` reads no settings."""

_BUSIEST = ("place_card", "get_leaderboard")

log = logging.getLogger(__name__)


def create_app(settings: Settings | None = None, *, clock: Clock = system_clock) -> FastAPI:
    """The whole server. As it starts, it migrates the database."""
    settings = settings or load_settings()
    metrics = Metrics()

    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        configure_logging(settings.log_level)
        for warning in environment_warnings():
            log.warning(warning)
        async with open_worker(settings, clock, metrics) as api.state.worker:
            yield

    api = FastAPIOffline(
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
    # Routes are tried in order, and `include_router` would match each request twice.
    modules = (games, leaderboards, contests, players, leagues, about, operations)
    routes = [route for module in modules for route in module.router.routes]
    api.routes[:0] = sorted(routes, key=lambda route: getattr(route, "name", "") not in _BUSIEST)
    mount_web(api)
    handle_problems(api)
    complete_openapi(api)
    return api


def _middleware(settings: Settings, metrics: Metrics) -> list[Middleware]:
    """Outermost first."""
    cors = Middleware(
        CORSMiddleware,
        allow_origins=settings.cors_origins,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=["Location", "Retry-After", "ETag", "X-Request-Id"],
        max_age=7200,
    )
    gzip = Middleware(
        GZipMiddleware,
        minimum_size=1024,
        compresslevel=1,
        exclude_content_types=("text/event-stream",),
    )
    return [
        *([Middleware(UnderSubPath, settings.root_path)] if settings.root_path else []),
        Middleware(IfSent, b"origin", cors),
        Middleware(Observe, metrics),
        Middleware(IfSent, b"accept-encoding", gzip),
    ]


def __getattr__(name: str) -> FastAPI:
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    global app
    try:
        app = create_app()
    except BadSetting as error:
        raise SystemExit(f"Error: {error}") from None
    # This process is ours. What is loaded by now lives for ever, and need not be swept again.
    gc.freeze()
    gc.set_threshold(20_000)
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=(supervisor,), daemon=True).start()
    return app


def _stop_after(supervisor: BaseProcess) -> None:
    """If uvicorn's supervisor is killed, its workers would live on and keep the port."""
    supervisor.join()
    signal.raise_signal(signal.SIGTERM)
