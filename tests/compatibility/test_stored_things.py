"""What users stored with any release opens whole in this one."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import asyncpg
import pytest
from alembic import command
from sqlalchemy import MetaData, NullPool, insert, select
from sqlalchemy.ext.asyncio import create_async_engine

from citrusy.db.migration import alembic_config, connect_file
from citrusy.settings import read_edition
from tests.compatibility.capture import RELEASES, migration_digests
from tests.operations.helpers import succeeded
from tests.support import servers
from tests.support.authenticator import SITE, Passkey
from tests.support.client import Client, ok, refused
from tests.support.commands import citrusy
from tests.support.databases import everything_in, run_async, sqlite_file
from tests.support.servers import SettableClock

MOVE_WITH_TIME = {"server_time", "version"}


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def only_what_was(new, old):
    """The new answer without the fields that were added since."""
    if isinstance(new, dict) and isinstance(old, dict):
        if old.get("period") == "challenge" and old["me"] and not old["me"]["game_id"]:
            for entry in (*new["entries"], new["me"]):  # whoever has finished may read the others
                assert entry["game_id"]
                entry["game_id"] = None
        return {k: old[k] if k in MOVE_WITH_TIME else only_what_was(new[k], old[k]) for k in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(only_what_was, new, old))
    return new


def assert_whole(serve, database_url, release):
    story = load(release / "answers.json")
    clock = SettableClock(datetime.fromisoformat(story["now"]))
    server = serve(database_url=database_url, clock=clock, public_url=SITE)
    player = Client(server.http, **story["player"])
    for path, answer in story["answers"].items():
        assert only_what_was(ok(player.get(path)), answer) == answer, path

    if "staff_key" in story:
        assert_staff_and_identities_whole(server, story)
    ok(server.nobody.post("/v1/tokens", {"recovery_code": player.recovery_code}), 201)
    ok(server.sign_up().post("/v1/leagues/join", {"invite_code": story["invite_code"]}))
    refused(server.nobody.post("/v1/players", {"name": player.name.upper()}), 409, "name_taken")
    refused(Client(server.http, story["banned_token"]).get("/v1/players/me"), 403, "banned")
    other = Client(server.http, story["unfinished"]["token"])
    game = other.play(ok(other.get(f"/v1/games/{story['unfinished']['game']}")))
    assert game["standing"]["players"] == 2
    checked = citrusy("db", "check", database_url=database_url)
    assert checked.returncode == 0, checked.stderr


def assert_staff_and_identities_whole(server, story):
    admin, retry = Client(server.http, story["staff_key"]), story["retry"]
    for path, answer in story["staff_answers"].items():
        assert only_what_was(ok(admin.get(path)), answer) == answer, path
    by_id = admin.post("/v1/admin/tokens", {"external_id": "user-1"})
    for answer in (by_id, Passkey.restored(story["passkey"]).sign_in(server)):
        assert ok(answer, 201)["player"]["name"] == story["player"]["name"]
    again = server.nobody.request("POST", "/v1/players", retry["body"], retry["headers"])
    assert ok(again, 201) == retry["answer"]
    refused(server.nobody.post("/v1/players", {"name": "TROLL"}), 409, "name_taken")
    for name in ("Big Rat", "BigRat1"):
        refused(server.nobody.post("/v1/players", {"name": name}), 422, "name_not_allowed")
    [found] = ok(admin.get("/v1/admin/players", q="zof"))["players"]
    assert found["name"] == "Žofie"


async def copy_into_postgres(path, url):
    """A PostgreSQL database as that release would have left it: its schema, and the same rows."""

    def copy(target):
        with connect_file(Path(path)) as source:
            stored, config = MetaData(), alembic_config()
            stored.reflect(source)
            version = stored.tables["alembic_version"]
            config.attributes["connection"] = target
            command.upgrade(config, source.scalar(select(version)))
            for table in stored.sorted_tables:
                if table is not version and (
                    rows := source.execute(select(table)).mappings().all()
                ):
                    target.execute(insert(table), rows)

    engine = create_async_engine(
        "postgresql+asyncpg://", poolclass=NullPool, async_creator=lambda: asyncpg.connect(url)
    )
    async with engine.begin() as connection:
        await connection.run_sync(copy)


def test_a_database_opens_whole(release, backend, database_url, serve, tmp_path):
    if backend == "sqlite":
        shutil.copy(release / "database.sqlite", sqlite_file(database_url))
    else:
        run_async(
            copy_into_postgres(shutil.copy(release / "database.sqlite", tmp_path), database_url)
        )
    assert_whole(serve, database_url, release)


def test_a_backup_restores_whole(release, database_url, serve):
    restored = citrusy("db", "restore", release / "backup.sqlite", database_url=database_url)
    assert restored.returncode == 0, restored.stderr
    assert_whole(serve, database_url, release)


@pytest.mark.slow
def test_commands_in_processes_of_their_own_move_every_table(database_url, tmp_path):
    """Such a process has imported less than this one, and must still know all the tables."""
    source, again = max(RELEASES.iterdir()) / "backup.sqlite", tmp_path / "again.db"
    for command_, file in (("restore", source), ("backup", again)):
        succeeded(servers.citrusy("db", command_, file, database_url=database_url))
    original = shutil.copy(source, tmp_path)
    assert everything_in(f"sqlite:///{again}") == everything_in(f"sqlite:///{original}")


@pytest.mark.parametrize("name", ["replay.json", "record.json"])
def test_a_proof_still_holds(release, name):
    verified = citrusy("verify", release / name)
    assert verified.returncode == 0, verified.stderr


def test_an_edition_file_is_the_same_edition(release):
    assert (
        read_edition(release / "edition.toml").id == load(release / "replay.json")["edition"]["id"]
    )


def test_no_released_migration_was_edited(release):
    assert load(release / "migrations.json").items() <= migration_digests().items()
