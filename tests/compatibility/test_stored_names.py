"""Names that release 1.0.0 allowed, and today's rules do not."""

import shutil

from citrusy.features.players.name_keys import keys_of
from tests.compatibility.capture import RELEASES
from tests.compatibility.test_stored_things import copy_into_postgres
from tests.support.client import ok, refused
from tests.support.databases import run_async, sql, sqlite_file

BLANK = "\U00013441"
OLD_NAMES = ["pat", f"pat{BLANK}", f"sue {BLANK}", f"sue{BLANK}", "\u1100" * 400]


def test_their_players_keep_them_and_staff_find_them(backend, database_url, serve, tmp_path):
    path = shutil.copy(RELEASES / "1.0.0/database.sqlite", tmp_path)
    ids = [str(number) * 20 for number in range(len(OLD_NAMES))]
    for number, name in enumerate(OLD_NAMES):
        key = name if BLANK in name else keys_of(name).spelling_key
        sql(
            f"sqlite:///{path}",
            "INSERT INTO players (id, name, spelling_key, look_key, recovery_hash, created_at)"
            f" VALUES ('{ids[number]}', '{name}', '{key}', '{key}', x'0{number}', {number})",
        )
    if backend == "sqlite":
        shutil.copy(path, sqlite_file(database_url))
    else:
        run_async(copy_into_postgres(path, database_url))

    server = serve(database_url=database_url)
    staff = server.staff("moderator")
    for id_, name in zip(ids, OLD_NAMES, strict=True):
        assert ok(server.nobody.get(f"/v1/players/{id_}"))["name"] == name
        found = ok(staff.get("/v1/admin/players", q=name[:20]))["players"]
        assert id_ in [player["id"] for player in found]
    for twin in ("Pat", f"Pat{BLANK}", "Sue"):
        refused(server.nobody.post("/v1/players", {"name": twin}), 409, "name_taken")
