"""The server as an ASGI app: `uvicorn citrusy.asgi:app`, or `create_app(Settings(...))`."""

import gc
import multiprocessing
import signal
import threading
from multiprocessing.process import BaseProcess

from fastapi import FastAPI

from citrusy.features.access.guards import CurrentPlayer
from citrusy.server.app import create_app
from citrusy.server.protocol import HttpProtocol
from citrusy.settings import BadSetting, Settings

__all__ = ["CurrentPlayer", "HttpProtocol", "Settings", "app", "create_app"]

app: FastAPI
"""Made from the environment on first use, so that importing `create_app` reads no settings."""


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
