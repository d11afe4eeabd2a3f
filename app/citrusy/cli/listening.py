"""Runs an app under uvicorn, on a socket that is opened first so that its address is known."""

import signal
import socket
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from citrusy.errors import CitrusyError

if TYPE_CHECKING:
    import uvicorn
    from fastapi import FastAPI

_SHUTDOWN_SECONDS = 3
_KEEP_ALIVE_SECONDS = 75  # longer than a proxy's usual 60, so that the proxy hangs up first
_BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CitrusyError(
            f"Cannot listen on {host}, port {port}: {cause}. See --host and --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    """This machine goes by its name, since passkeys do not work at a number."""
    host, port = listener.getsockname()[:2]
    if host in ("127.0.0.1", "::1", "0.0.0.0", "::"):
        return f"http://localhost:{port}"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run_server(app: "str | FastAPI", listener: socket.socket, workers: int = 1) -> None:
    """Serve until told to stop. Several workers need the app's import path, not the app."""
    import uvicorn

    from citrusy.server.protocol import HttpProtocol

    _allow_many_connections()
    config = uvicorn.Config(
        app,
        workers=workers,
        lifespan="on",
        http=HttpProtocol,
        ws="none",
        log_config=None,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=_BACKLOG,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=30,
    )
    if not _run(config, listener):
        raise CitrusyError("A worker could not start. The log above says why.")


def _run(config: "uvicorn.Config", listener: socket.socket) -> bool:
    """Serve until told to stop. Gives false if a worker's failure to start ended it instead."""
    from uvicorn import Server
    from uvicorn.config import STARTUP_FAILURE
    from uvicorn.supervisors import Multiprocess

    if config.workers > 1:
        supervisor = Multiprocess(config, sockets=[listener])
        supervisor.run()
        return all(worker.exitcode != STARTUP_FAILURE for worker in supervisor.processes)
    # uvicorn raises the signal again once it has stopped, and a clean stop is no failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    server = Server(config)
    server.run([listener])
    return server.started


def _allow_many_connections() -> None:
    """Each event stream is an open file, and the usual soft limit is 1,024 or less."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(65_536, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
