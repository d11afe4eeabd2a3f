"""Whoever has a result in a contest may read their friends' results there, and nobody else."""

from tests.support.client import ok, refused


def may_read(reader, game):
    """It must be all or nothing."""
    answers = [reader.get(f"/v1/games/{game['id']}{part}") for part in ("", "/positions")]
    [status] = {answer.status_code for answer in answers}
    return status == 200


def listed_games(board):
    return {entry["game_id"] for entry in board["entries"]} - {None}


def assert_the_deal_stays_secret(reader, game):
    assert reader.game_now(game)["seed"] is None
    for part in ("replay", "analysis"):
        refused(reader.get(f"/v1/games/{game['id']}/{part}"), 403, "still_secret")
    assert not reader.get(f"/v1/games/{game['id']}/hint").is_success


def test_on_a_day_they_are_those_who_shared_a_league_before_it_opened(server):
    ann, friend, slow, newcomer, stranger = (server.sign_up() for _ in range(5))
    league = ann.found_league(friend, slow)
    server.end_day()
    ok(newcomer.join(league))
    for each in (friend, newcomer, stranger):
        each.game = server.finish(each, 30)
    slow.game = slow.start()
    game, last = server.nearly_finish(ann, 20)

    def through_results(reader):
        results = [ok(reader.get(f"/v1/players/{friend.id}/results"))]
        results += ok(reader.get(f"/v1/leagues/{league['id']}/results"))["members"]
        return {each["game_id"] for member in results for each in member["results"]} - {None}

    assert not may_read(ann, friend.game)
    assert listed_games(ann.board(league=league["id"])) == through_results(ann) == set()

    ok(ann.move(game, last))
    assert may_read(ann, friend.game)
    assert may_read(friend, game)
    both = {game["id"], friend.game["id"]}
    assert listed_games(ann.board(league=league["id"])) == through_results(ann) == both
    assert listed_games(ann.board()) == set()
    assert_the_deal_stays_secret(ann, friend.game)
    for reader, owner in [(ann, newcomer), (ann, stranger), (ann, slow), (newcomer, friend)]:
        assert not may_read(reader, owner.game)
    assert not may_read(server.nobody, friend.game)
    assert through_results(newcomer) == {newcomer.game["id"]}

    void = f"/v1/admin/games/{game['id']}/void"
    ok(server.staff().put(void, {"reason": "Scouted"}))
    assert not may_read(ann, friend.game)
    assert not may_read(friend, game)


def test_a_result_of_another_day_or_variant_opens_nothing(server):
    ann, friend = server.finishers(20, 30)
    ann.found_league(friend)
    server.end_day()
    ann.finish_daily(variant="recipes")
    assert not may_read(ann, server.finish(friend, 30))


def test_in_a_challenge_they_are_all_who_have_finished(server):
    slow = server.sign_up()
    challenge = slow.challenge()
    entry = {"mode": "challenge", "challenge_id": challenge["id"]}
    ann, bob = server.finishers(20, 30, **entry)
    slow.game = slow.start(**entry)
    board = f"/v1/challenges/{challenge['id']}/leaderboard"
    assert may_read(ann, bob.game)
    assert listed_games(ok(ann.get(board))) == {ann.game["id"], bob.game["id"]}
    assert_the_deal_stays_secret(ann, bob.game)
    assert not may_read(ann, slow.game)
    for reader in (slow, server.nobody):
        assert not may_read(reader, bob.game)
        assert listed_games(ok(reader.get(board))) == set()
