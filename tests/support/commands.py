"""The `citrusy` command, run in this process, which spares it a second or two of imports."""

from concurrent.futures import ThreadPoolExecutor
from subprocess import CompletedProcess

import pytest

from tests.cli import shell


def _in_a_thread(*arguments, **settings):
    """Since a browser test leaves a loop running in this one."""
    variables = {f"CITRUSY_{name.upper()}": str(value) for name, value in settings.items()}
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(shell.citrusy, *arguments, **variables).result()


def citrusy(*arguments, **settings):
    """Like `servers.citrusy`, for a test that does not depend on the process being its own."""
    outcome = _in_a_thread(*arguments, **settings)
    return CompletedProcess(arguments, outcome.code, outcome.out, outcome.err)


def command(server, *arguments):
    """On the server's database and clock."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("citrusy.cli.connection.system_clock", server.clock)
        return _in_a_thread(*arguments, database_url=server.database_url)


def succeeds(server, *arguments):
    outcome = command(server, *arguments)
    assert outcome.code == 0, outcome.err
    return outcome.out
