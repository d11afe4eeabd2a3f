"""Accounts: tokens, recovery, stats, export and erasure."""

from datetime import UTC, datetime
from unittest.mock import ANY

from tests.support.client import Client, ok, refused
from tests.support.databases import everything_in, sqlite_file

ME = "/v1/players/me"


def recover(server, code):
    return server.nobody.post("/v1/tokens", {"recovery_code": code})


def second_device(server, player):
    return Client(server.http, ok(recover(server, player.recovery_code), 201)["token"])


def test_a_new_player_has_a_profile_and_their_secrets_are_stored_hashed(server):
    ann = server.sign_up("Ann")
    profile = ok(ann.get(ME))
    assert (profile["id"], profile["name"]) == (ann.id, "Ann")
    nothing = {
        "played": 0,
        "best": None,
        "average": None,
        "streak": 0,
        "longest_streak": 0,
        "rating": None,
    }
    assert profile["stats"] == {"classic": nothing, "recipes": nothing}
    assert ok(server.nobody.get(f"/v1/players/{ann.id}")) == profile
    refused(server.nobody.get(ME), 401, "unauthorized")
    refused(server.nobody.get(f"/v1/players/{'0' * 20}"), 404, "not_found")
    told = (everything_in(server.database_url) + ann.get(f"{ME}/export").text).lower()
    assert ann.id in told
    for secret in (ann.token, ann.recovery_code, ann.recovery_code.replace("-", "")):
        assert secret.lower() not in told


def test_a_recovery_code_works_again_and_again_however_it_is_typed(server):
    ann = server.sign_up("Ann")
    code = ann.recovery_code
    for typed in (code, code.lower(), code.replace("-", ""), f" {code.replace('-', ' ')}\n"):
        answer = ok(recover(server, typed), 201)
        assert answer["player"] == {"id": ann.id, "name": "Ann"}
        assert ok(Client(server.http, answer["token"]).get(ME)) == ok(ann.get(ME))
    for typed in (code[:-1], f"{code}0", "---", "ž\0", "x" * 5000, ann.token):
        refused(recover(server, typed), 422, "invalid_code")


def test_signing_out_ends_one_token(server):
    ann = server.sign_up()
    phone = second_device(server, ann)
    ok(phone.delete("/v1/tokens/current"), 204)
    refused(phone.get(ME), 401, "unauthorized")
    ok(ann.get(ME))


def test_a_new_recovery_code_replaces_the_old_and_can_sign_other_devices_out(server):
    ann, bob = server.sign_up(), server.sign_up()
    phone = second_device(server, ann)
    code = ok(ann.post(f"{ME}/recovery-code"))["recovery_code"]
    refused(recover(server, ann.recovery_code), 422, "invalid_code")
    ok(recover(server, code), 201)
    ok(phone.get(ME))
    ok(ann.post(f"{ME}/recovery-code", {"revoke_other_tokens": True}))
    refused(phone.get(ME), 401, "unauthorized")
    ok(ann.get(ME))
    ok(bob.get(ME))


def test_a_streak_counts_dates_and_survives_todays_unplayed_deal(server):
    ann = server.sign_up()

    def go_to(day, hour, minute):
        server.clock.set(datetime(2027, 1, day, hour, minute, tzinfo=UTC))

    for moment, score in [((1, 0, 1), 10), ((2, 23, 59), 40), ((3, 0, 1), 25)]:
        go_to(*moment)
        server.finish(ann, score)
    stats = {
        "played": 3,
        "best": 40,
        "average": 25,
        "streak": 3,
        "longest_streak": 3,
        "rating": ANY,
    }
    assert ann.stats() == stats
    go_to(4, 23, 55)
    server.finish(ann, mode="practice", date="2027-01-03")
    assert ann.stats() == stats
    go_to(5, 0, 1)
    assert ann.stats() == stats | {"streak": 0}
    server.finish(ann, 25)
    assert ann.stats() == stats | {"played": 4, "streak": 1}


def test_an_export_holds_all_of_the_callers_data_and_nobody_elses(server):
    ann, bob = server.finishers(30, 20)
    free = [ann.start("free")["id"] for _ in range(55)]
    league, challenge = ann.found_league(bob), ann.challenge()
    answer = ann.get(f"{ME}/export")
    export = ok(answer)
    assert export["player"] == ok(ann.get(ME))
    assert [game["id"] for game in export["games"]] == [*free[::-1], ann.game["id"]]
    for exported, made in zip(export["games"][-1]["moves"], ann.game["moves"], strict=True):
        assert made | exported == made
    assert [each["id"] for each in export["leagues"] + export["challenges"]] == [
        league["id"],
        challenge["id"],
    ]
    assert len(export["tokens"]) == 1
    assert bob.id not in answer.text


def leave_traces(server, name):
    """A player with a little of everything, and the strings that would give them away."""
    player = server.sign_up(f"Once {name}")
    ok(player.patch(ME, {"name": name}))
    second_device(server, player)
    challenge = player.challenge()
    player.found_league(name=f"League of {name}")
    server.sign_up().found_league(player)
    games = [
        server.finish(player, 30),
        server.finish(player, mode="challenge", challenge_id=challenge["id"]),
        player.start("free", seed=f"seed of {name}"),
    ]
    return player, [player.id, name, name.lower(), *(game["id"] for game in games)]


def test_erasing_removes_the_player_from_the_database(server):
    player, traces = leave_traces(server, "Xaveria")
    assert all(trace in everything_in(server.database_url) for trace in traces)
    player.erase()
    rows = everything_in(server.database_url)
    assert [trace for trace in traces if trace in rows] == []
    refused(player.get(ME), 401, "unauthorized")
    refused(recover(server, player.recovery_code), 422, "invalid_code")
    refused(server.nobody.get(f"/v1/players/{player.id}"), 404, "not_found")
    server.sign_up("Xaveria")


def test_erasing_leaves_nothing_in_the_bytes_of_a_sqlite_file(serve):
    server = serve()
    player, traces = leave_traces(server, "Xaveria")
    path = sqlite_file(server.database_url)

    def traces_on_disk():
        server.stop()
        content = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
        return [trace for trace in traces if trace.encode() in content]

    for _ in range(80):  # enough for pages to split, which moves rows about
        server.sign_up().start()
    assert traces_on_disk() == traces
    server.start()
    player.erase()
    assert traces_on_disk() == []
