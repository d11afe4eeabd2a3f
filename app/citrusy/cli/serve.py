"""`citrusy serve`."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from citrusy.cli.listening import listen, run_server, url_of
from citrusy.cli.terminal import say

if TYPE_CHECKING:
    from citrusy.settings import Settings


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="PORT", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=256, help="How many processes.")] = 1,
) -> None:
    """Migrate the database, then serve the API and the browser game."""
    from citrusy.logs import configure_logging
    from citrusy.settings import load_settings

    settings = load_settings()
    configure_logging(settings.log_level)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        database = asyncio.run(_prepare(settings))
        if workers > 1 and "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(_metrics_folder())
        own = f"{url_of(listener)}{settings.root_path}"
        public = f", and for players at {settings.public_url}/" if settings.public_url else ""
        say(f"Citrusy is at {own}/{public}\nDatabase: {database}")
        run_server("citrusy.asgi:app", listener, workers)


async def _prepare(settings: "Settings") -> str:
    """All that can stop a start, done here so that it is said once, and in one line."""
    from citrusy.core.context import Context
    from citrusy.db.opening import open_database
    from citrusy.features.contests.site import read_first_date

    settings.load_edition()
    async with open_database(settings) as db:
        await read_first_date(Context(settings, db))
        return db.description


@contextmanager
def _metrics_folder() -> Iterator[str]:
    """It is locked, since systemd clears old temporary folders unless they are."""
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="citrusy-metrics-"))
        if sys.platform != "win32":
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield folder
