"""Writes this release's folder: `python -m tests.compatibility.capture`. Once, at the release."""

import hashlib
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from citrusy import __version__
from citrusy.engine import BUILTIN_EDITION, edition_toml
from tests.compatibility.names import current_names
from tests.support.authenticator import SITE, Passkey
from tests.support.client import Client, ok
from tests.support.databases import sql
from tests.support.servers import ThreadServer, citrusy
from tests.support.system import eventually

RELEASES = Path(__file__).with_name("releases")
MIGRATIONS = Path(__file__).parents[2] / "migrations" / "versions"


def migration_digests():
    return {
        path.name: hashlib.sha256(path.read_text(encoding="utf-8").encode()).hexdigest()
        for path in sorted(MIGRATIONS.glob("*.py"))
    }


def capture(folder, scratch):
    def save(name, data):
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        (folder / name).write_text(text + "\n", encoding="utf-8")

    edition = folder / "edition.toml"
    text = edition_toml(BUILTIN_EDITION).replace("squirrel_cost = 0", "squirrel_cost = 1")
    edition.write_text(text, encoding="utf-8")
    url = f"sqlite:///{scratch / 'citrusy.db'}"
    server = ThreadServer(
        database_url=url,
        edition=edition,
        par_width=20,
        rate_limits="on",
        public_url=SITE,
        weighed_players=10,
    )
    server.start()
    story = live_two_days(server)
    save("answers.json", story)
    save("record.json", ok(server.nobody.get("/v1/daily/yesterday/record")))
    save("replay.json", ok(server.nobody.get(f"/v1/games/{story['public_game']}/replay")))
    save("openapi.json", ok(server.nobody.get("/openapi.json")))
    save("names.json", current_names())
    save("migrations.json", migration_digests())
    server.stop()
    citrusy("db", "backup", folder / "backup.sqlite", database_url=url).check_returncode()
    sql(url, "VACUUM")
    shutil.copy(scratch / "citrusy.db", folder / "database.sqlite")


def live_two_days(server):
    """Puts a row of every kind into every table, and notes what the server then answers."""
    ann, bo, cheat = (server.sign_up(name) for name in ("Žofie", "蜜柑 🍊", "Banned"))
    league = ok(ann.post("/v1/leagues", {"name": "The orchard"}), 201)
    ok(bo.post("/v1/leagues/join", {"invite_code": league["invite_code"]}))
    challenge = ok(ann.post("/v1/challenges", {"variant": "recipes"}), 201)["id"]
    games = [player.finish_daily() for player in (ann, bo, cheat)]
    server.sign_up("Runner-up").finish_daily("worst")
    games += [ann.finish_daily(variant="recipes"), ann.play(ann.start("free", seed="žluťoučký"))]
    games.append(ann.play(ann.start("challenge", challenge_id=challenge)))
    citrusy("players", "ban", cheat.id, database_url=server.database_url).check_returncode()
    quitter = server.sign_up("Quitter")
    ok(quitter.join(league))
    given_up = quitter.play(quitter.start(), until_turn=2)
    server.clock.advance(days=1)
    server.restart(edition=None, sign_up="closed")
    unlink_a_founding_identity(server)
    server.restart(sign_up="open")
    quitter.play(given_up, until_turn=3)
    ok(quitter.patch("/v1/players/me", {"name": "Gone fishing"}))
    ok(quitter.delete(f"/v1/leagues/{league['id']}/members/me"), 204)
    games += [ann.finish_daily("worst"), ann.start("practice", date="yesterday")]
    unfinished = bo.play(bo.start(), until_turn=4)
    unowned = server.nobody.play(server.nobody.start("free"), until_turn=3)
    extras = meet_the_staff(server, ann, bo, games[1])
    contests = ["/v1/daily/today", "/v1/daily/yesterday", f"/v1/challenges/{challenge}"]
    for path in contests:
        eventually(lambda path=path: ok(ann.get(path))["par"] is not None)
    admin = Client(server.http, extras["staff_key"])
    server.clock.advance(minutes=2)
    eventually(lambda: ok(admin.get(f"/v1/admin/players/{ann.id}"))["foresight"]["games"])
    eventually(lambda: sql(server.database_url, "SELECT 1 FROM games WHERE forfeited"))
    staff_paths = [
        *(f"/v1/admin/{name}" for name in ("log", "reports", "words", "words/matches", "stats")),
        f"/v1/admin/games/{games[1]['id']}",
        *(f"/v1/admin/players/{player.id}" for player in (ann, bo)),
    ]
    by_rating = ann.board("all-time", rank_by="rating", limit=1)
    paths = [
        *("/v1", "/v1/players/me", "/v1/leagues", "/v1/games", "/v1/daily/yesterday/par"),
        *(f"/v1/games/{game['id']}" for game in games if game not in games[1:3]),
        *(f"/v1/leaderboards/{period}" for period in ("yesterday", "this-week", "all-time")),
        f"/v1/leaderboards/this-month?league={league['id']}",
        f"/v1/leaderboards/yesterday?cursor={ann.board('yesterday', limit=1)['next']}",
        f"/v1/leaderboards/all-time?rank_by=rating&cursor={by_rating['next']}",
        *(f"/v1/players/{player.id}/results" for player in (ann, bo, quitter)),
        *(f"/v1/leagues/{league['id']}/{name}" for name in ("results", "winners")),
        *("/v1/players/me/standings", "/v1/challenges"),
        f"/v1/challenges/{challenge}/leaderboard",
        f"/v1/games/{unowned['id']}",
        f"/v1/games/{games[0]['id']}/analysis",
        f"/v1/editions/{games[0]['edition']}",
        *contests,
        *("/v1/players/me/blocks", "/v1/players/me/identities", "/v1/players/me/export"),
    ]
    return {
        "answers": {path: ok(ann.get(path)) for path in paths},
        "now": server.clock.now().isoformat(),
        "player": {"token": ann.token, "recovery_code": ann.recovery_code, "name": ann.name},
        "banned_token": cheat.token,
        "invite_code": league["invite_code"],
        "unfinished": {"token": bo.token, "game": unfinished["id"]},
        "public_game": games[0]["id"],
        "staff_answers": {path: ok(admin.get(path)) for path in staff_paths},
        **extras,
    }


def unlink_a_founding_identity(server):
    made = ok(server.staff("backend").post("/v1/admin/tokens", {"external_id": "user-2"}), 201)
    player = Client(server.http, made["token"])
    [identity] = ok(player.get("/v1/players/me/identities"))["identities"]
    ok(player.delete(f"/v1/players/me/identities/{identity['id']}"), 204)


def meet_the_staff(server, ann, bo, voided_game):
    """Sanctions, reports, identities and a stored answer. Gives what is needed to use them."""
    admin, troll, pest = server.staff(name="Owner"), server.sign_up("Troll"), server.sign_up("Pest")
    ok(admin.put("/v1/admin/words", {"words": ["rat", "pest"]}))
    ok(admin.put(f"/v1/admin/games/{voided_game['id']}/void", {"reason": "Told the pile"}))
    ok(admin.patch(f"/v1/admin/players/{bo.id}", {"name_locked": True}))
    ok(admin.put(f"/v1/admin/players/{troll.id}/ban", {"reason": "Insults"}))
    troll.erase()
    ok(ann.put(f"/v1/players/me/blocks/{pest.id}"), 204)
    ok(bo.post(f"/v1/players/{ann.id}/reports", {"reason": "cheating"}), 201)
    ok(admin.post("/v1/admin/tokens", {"external_id": "user-1", "player_token": ann.token}), 201)
    ok((passkey := Passkey()).link(ann), 201)
    key = {"Idempotency-Key": "a-key-that-outlives-an-upgrade"}
    signed_up = ok(server.nobody.request("POST", "/v1/players", {"name": "Retry"}, key), 201)
    return {
        "staff_key": admin.token,
        "passkey": passkey.saved(),
        "retry": {"headers": key, "body": {"name": "Retry"}, "answer": signed_up},
    }


if __name__ == "__main__":
    release = RELEASES / __version__
    release.mkdir(parents=True)
    with TemporaryDirectory() as temporary:
        capture(release, Path(temporary))
