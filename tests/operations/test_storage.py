"""A day's limit on what one caller can make the server keep."""

from uuid import uuid4

import pytest

from citrusy.features.contests.contests import CHALLENGE_KILOBYTES
from citrusy.settings import rates
from tests.support.authenticator import SITE, Passkey
from tests.support.client import Client, ok, refused
from tests.support.databases import sql, sqlite_file

KILOBYTES = 300
NO_OTHER_LIMITS = ", ".join(f"{name}=1000000" for name in rates.RATES if "storage" not in name)


@pytest.fixture
def serve_limited(serve_here):
    def start(kilobytes):
        limits = f"{NO_OTHER_LIMITS}, player_storage={kilobytes}, storage={kilobytes}"
        return serve_here(rate_limits=limits, public_url=SITE)

    return start


def with_a_key(client, path, body=None):
    return client.request("POST", path, body, {"Idempotency-Key": str(uuid4())})


def until_refused(request):
    """How many got through."""
    for count in range(KILOBYTES + 1):
        if not (answer := request()).is_success:
            assert "for one day" in refused(answer, 429, "rate_limited")["detail"]
            return count
    raise AssertionError("nothing was refused")


def free_games(server, player):
    return lambda: player.post("/v1/games", {"mode": "free"})


def games_without_a_token(server, player):
    return free_games(server, server.nobody)


def invite_codes_of_a_large_league(server, player):
    league = player.found_league(*(server.sign_up() for _ in range(40)))
    return lambda: with_a_key(player, f"/v1/leagues/{league['id']}/invite-code")


def passkeys_in_open_challenges(server, player):
    for _ in range(5):
        player.start("challenge", challenge_id=server.sign_up().challenge()["id"])

    def link_and_unlink():
        if (answer := Passkey().link(player)).is_success:
            ok(player.delete(f"/v1/players/me/identities/{answer.json()['id']}"), 204)
        return answer

    return link_and_unlink


def bytes_in_use(url):
    sql(url, "PRAGMA wal_checkpoint(TRUNCATE)")
    return sqlite_file(url).stat().st_size


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    "way",
    [
        free_games,
        games_without_a_token,
        invite_codes_of_a_large_league,
        passkeys_in_open_challenges,
    ],
)
def test_what_is_kept_takes_at_most_twice_the_room_that_is_counted(serve_limited, way):
    server = serve_limited(KILOBYTES)
    request = way(server, server.sign_up())
    before = bytes_in_use(server.database_url)
    assert until_refused(request) > 20
    assert bytes_in_use(server.database_url) - before <= 2 * KILOBYTES * 1000
    assert 2 * rates.PLAYER_STORAGE.most <= 10_000


def test_the_count_is_shared_by_servers_and_ends_after_a_day(serve_limited, serve_here):
    server = serve_limited(3)
    ann, bob = server.sign_up(), server.sign_up()
    assert until_refused(free_games(server, ann)) == 3
    assert until_refused(free_games(server, ann.on(serve_limited(3)))) == 0
    assert until_refused(free_games(server, bob)) == 3
    assert until_refused(free_games(server, server.nobody)) == 3
    assert len(ok(ann.get("/v1/games"))["games"]) == 3
    server.end_day()
    server.clock.advance(minutes=1)
    assert until_refused(free_games(server, ann)) == 3


def test_challenges_count_when_they_are_made_and_when_they_are_played(serve_limited):
    server = serve_limited(2 * CHALLENGE_KILOBYTES)
    ann = server.sign_up()
    entries = [{"mode": "challenge", "challenge_id": ann.challenge()["id"]} for _ in range(2)]
    refused(ann.post("/v1/challenges"), 429, "rate_limited")
    refused(ann.post("/v1/games", entries[0]), 429, "rate_limited")


def test_past_the_limit_the_daily_game_the_account_and_its_erasure_still_work(serve_limited):
    server = serve_limited(1)
    ann = server.sign_up()
    free = ann.start("free")
    until_refused(free_games(server, server.nobody))
    refused(with_a_key(ann, "/v1/leagues", {"name": "Grove"}), 429, "rate_limited")
    assert ok(ann.get("/v1/leagues"))["leagues"] == []

    daily = ok(with_a_key(ann, "/v1/games", {"mode": "daily"}), 201)
    assert ann.play(daily)["ranked"]
    assert ann.play(free)["status"] == "finished"
    code = ok(with_a_key(ann, "/v1/players/me/recovery-code"))
    again = Client(server.http, ok(with_a_key(server.nobody, "/v1/tokens", code), 201)["token"])
    assert sql(server.database_url, "SELECT * FROM stored_answers") == []
    again.erase()


def test_only_the_preferred_cells_under_the_card_are_kept(server):
    game = server.nobody.start("free", seed="lemon")
    move = server.nobody.choose(game, lambda moves: next(m for m in moves if not m["rotation"]))
    under = {"x": move["x"] + 1, "y": move["y"] + 2}
    idle = [{"x": move["x"] + 2 + n, "y": move["y"]} for n in range(62)]
    played = ok(server.nobody.move(game, move | {"prefer": [*idle, under, under]}))
    assert played["moves"][0]["prefer"] == [under]
    assert len(sql(server.database_url, "SELECT moves FROM games")[0][0]) < 20
