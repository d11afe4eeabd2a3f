"""What several of these tests need."""

import socket
from contextlib import contextmanager
from pathlib import Path

from tests.support.client import ok
from tests.support.commands import citrusy
from tests.support.databases import sqlite_file

MANUAL = (Path(__file__).parents[2] / "docs" / "operations.md").read_text(encoding="utf-8")


def example(language):
    """The operations page's code block in this language."""
    return MANUAL.split(f"```{language}\n")[1].split("```")[0]


def succeeded(command):
    assert command.returncode == 0, command.stderr
    return command.stdout


def failed(command):
    """The one line with which a command gave up."""
    assert command.returncode == 1, command.stdout + command.stderr
    assert len(command.stderr.splitlines()) == 1, command.stderr
    assert command.stderr.startswith("Error: ")
    return command.stderr


def assert_consistent(database_url, games):
    assert f"Games: {games:,}." in succeeded(citrusy("db", "check", database_url=database_url))


def wal_size(server):
    return Path(f"{sqlite_file(server.database_url)}-wal").stat().st_size


def finish(player, game, until_turn=None):
    """Play to the end, or until this turn is the next, with the least work."""
    while game["turn"] != until_turn:
        moves = ok(player.get(f"/v1/games/{game['id']}/legal-moves", card=game["hand"][0]["id"]))
        game = ok(player.move(game, moves["moves"][0]))
    return game


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=60)


def status_of(connection):
    with connection.makefile("rb") as answer:
        return int(answer.readline().split()[1])


@contextmanager
def event_stream(port):
    """An open stream of today's board, and the status that it was answered with."""
    with connect(port) as connection:
        connection.sendall(b"GET /v1/leaderboards/today/events HTTP/1.1\r\nHost: test\r\n\r\n")
        yield status_of(connection)
