"""Races on PostgreSQL, forced into each order. SQLite has one writer, and so no such races."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import asyncpg
import pytest

from citrusy.core.context import Context
from citrusy.features.games import forfeits
from citrusy.settings import Settings
from tests.support.client import ok, places, refused
from tests.support.commands import succeeds
from tests.support.databases import everything_in, run_async, sql
from tests.support.opened import with_database
from tests.support.servers import SettableClock, leave_undone

pytestmark = pytest.mark.slow

# Whoever changes a board stops here, last of all, with every other lock in hand.
BEFORE_THE_COUNTS = "LOCK TABLE board_counts IN EXCLUSIVE MODE"
BEFORE_THE_SEATS = "LOCK TABLE members IN EXCLUSIVE MODE"
WAITING = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0
"""

both_orders = pytest.mark.parametrize("order", [1, -1], ids=["forwards", "backwards"])


@pytest.fixture
def backend():
    return "postgresql"


@pytest.fixture(autouse=True)
def _no_racer_but_ours(monkeypatch):
    leave_undone(monkeypatch, forfeits.CHORE)


async def all_blocked(watcher, jobs):
    while await watcher.fetchval(WAITING) < sum(not job.done() for job in jobs):  # noqa: ASYNC110
        await asyncio.sleep(0.005)


def race(server, gate, *jobs, order=1):
    """Start each job once the one before it waits for a lock or has ended, then open the gate."""

    async def run(threads):
        keeper, watcher = [await asyncpg.connect(server.database_url) for _ in range(2)]
        try:
            await keeper.execute(f"BEGIN; {gate}")
            started = []
            for job in jobs[::order]:
                started.append(threads.submit(job))
                await asyncio.wait_for(all_blocked(watcher, started), 60)
                assert not started[0].done(), f"the gate held nothing: {started[0].result()}"
            return started[::order]
        finally:
            await keeper.close()
            await watcher.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return [job.result() for job in run_async(run(threads))]


@pytest.fixture
def ann(server):
    """She scored 20 yesterday, and `ann.finish()` ends today's game on 30."""
    [ann] = server.finishers(20)
    server.end_day()
    game, last = server.nearly_finish(ann, 30)
    ann.finish = lambda on=server: ann.on(on).move(game, last)
    yield ann
    succeeds(server, "db", "check")


@both_orders
def test_a_finish_against_a_ban(server, ann, order):
    finish, _ = race(server, BEFORE_THE_COUNTS, ann.finish, lambda: server.ban(ann), order=order)
    ok(finish) if order == 1 else refused(finish, 403, "banned")
    assert server.nobody.distribution("all-time") == server.nobody.distribution() == []
    server.unban(ann)
    assert ann.distribution("all-time") == [(50 if order == 1 else 20, 1)]


@both_orders
def test_a_finish_against_an_erasure(server, ann, order):
    finish, _ = race(server, BEFORE_THE_COUNTS, ann.finish, ann.erase, order=order)
    ok(finish) if order == 1 else refused(finish, 401, "unauthorized")
    assert server.nobody.distribution("all-time") == server.nobody.distribution() == []
    assert ann.id not in everything_in(server.database_url)


def test_a_finish_against_itself(server, ann):
    first, second = race(server, BEFORE_THE_COUNTS, ann.finish, ann.finish)
    assert ok(first) == ok(second)
    assert ann.distribution("all-time") == [(50, 1)]


@both_orders
def test_a_finish_against_another_that_moves_the_same_counts_the_other_way(server, ann, order):
    bob = server.sign_up()
    game, last = server.nearly_finish(bob, 20)  # he arrives on the total that she leaves
    for answer in race(
        server, BEFORE_THE_COUNTS, ann.finish, lambda: bob.move(game, last), order=order
    ):
        ok(answer)
    assert ann.distribution("all-time") == [(20, 1), (50, 1)]


@both_orders
def test_a_players_finish_of_yesterday_against_their_finish_of_today(server, ann, order):
    server.clock.advance(hours=12)
    game, last = server.nearly_finish(ann, 10)
    for answer in race(
        server, BEFORE_THE_COUNTS, ann.finish, lambda: ann.move(game, last), order=order
    ):
        assert ok(answer)["ranked"]
    assert (ann.distribution("all-time"), ann.stats()["streak"]) == ([(60, 1)], 3)


def test_the_seal_waits_for_a_finish_that_was_in_time(server, ann):
    def read_the_record():
        server.end_day()
        return ok(server.nobody.get("/v1/daily/yesterday/record"))

    finish, record = race(server, BEFORE_THE_COUNTS, ann.finish, read_the_record)
    assert ok(finish)["ranked"]
    assert places(record) == [(1, ann.id)]


@pytest.mark.parametrize(
    "gate", ["SELECT FROM players FOR UPDATE", "SELECT FROM contests FOR UPDATE"]
)
def test_a_finish_that_the_seal_overtakes_is_unranked(server, serve_here, ann, gate):
    """By the finishing server's own clock, the move is in time."""
    ahead = serve_here(clock=SettableClock(server.clock.now() + timedelta(days=1)))

    def read_the_record():
        return ok(ahead.nobody.get("/v1/daily/yesterday/record"))

    finish, record = race(
        server, gate, ann.finish, read_the_record, order=1 if "players" in gate else -1
    )
    assert (ok(finish)["status"], finish.json()["ranked"]) == ("finished", False)
    assert record["entries"] == ann.board()["entries"] == []


@both_orders
def test_a_finish_in_a_challenge_against_the_erasure_of_its_maker(server, ann, order):
    [maker] = server.finishers(30)
    game, last = server.nearly_finish(
        ann, 10, mode="challenge", challenge_id=maker.challenge()["id"]
    )
    finish, _ = race(
        server, BEFORE_THE_COUNTS, lambda: ann.move(game, last), maker.erase, order=order
    )
    assert ok(finish)["standing"]["rank"] == 1


@both_orders
def test_joining_a_league_against_ones_own_erasure(server, order):
    owner, bob = server.sign_up(), server.sign_up()
    league = owner.found_league()
    bob.found_league()
    joined, _ = race(server, BEFORE_THE_SEATS, lambda: bob.join(league), bob.erase, order=order)
    ok(joined) if order == 1 else refused(joined, 401, "unauthorized")
    assert sql(server.database_url, "SELECT player_id FROM members") == [(owner.id,)]


@both_orders
def test_joining_a_league_against_the_erasure_of_its_only_member(server, order):
    owner, bob = server.sign_up(), server.sign_up()
    league = owner.found_league()
    joined, _ = race(server, BEFORE_THE_SEATS, lambda: bob.join(league), owner.erase, order=order)
    ok(joined) if order == 1 else refused(joined, 422, "invalid_code")
    owners = [each["owner_id"] for each in ok(bob.get("/v1/leagues"))["leagues"]]
    assert owners == ([bob.id] if order == 1 else [])
    assert len(sql(server.database_url, "SELECT id FROM leagues")) == len(owners)


def test_the_last_two_members_erased_at_once_leave_no_league(server):
    ann, bob = server.sign_up(), server.sign_up()
    ann.found_league(bob)
    bob.found_league(ann)
    race(server, BEFORE_THE_SEATS, ann.erase, bob.erase)
    assert sql(server.database_url, "SELECT id FROM leagues") == []


def test_two_who_want_a_leagues_last_seat(server, monkeypatch):
    monkeypatch.setattr("citrusy.features.leagues.membership.MAX_MEMBERS", 2)
    ann, bob, cy = (server.sign_up() for _ in range(3))
    league = ann.found_league()
    first, second = race(
        server, BEFORE_THE_SEATS, lambda: bob.join(league), lambda: cy.join(league)
    )
    ok(first)
    refused(second, 409, "league_full")


@both_orders
def test_a_finish_against_a_void_of_that_game_and_of_yesterdays(server, ann, order):
    admin = server.staff()
    today = ann.day()["my_game"]
    paths = [f"/v1/admin/games/{game['id']}/void" for game in (ann.game, today)]
    voids = [partial(admin.put, path, {"reason": "Scouted"}) for path in paths]
    for answer in race(server, BEFORE_THE_COUNTS, ann.finish, *voids[::-1], order=order):
        ok(answer)
    assert ann.distribution("all-time") == ann.distribution() == []
    for path in paths:
        ok(admin.delete(path), 204)
    assert ann.distribution("all-time") == [(50, 1)]


def test_writes_that_wait_behind_a_revocation_are_refused(server):
    ann, admin = server.sign_up(), server.staff()
    game = ann.start()
    move = ann.choose(game)
    revoked, *late = race(
        server,
        "LOCK TABLE actions IN EXCLUSIVE MODE",
        lambda: admin.post(f"/v1/admin/players/{ann.id}/recovery-code", {"revoke_tokens": True}),
        lambda: ann.post("/v1/players/me/recovery-code", {"revoke_other_tokens": True}),
        lambda: ann.move(game, move),
    )
    assert [answer.status_code for answer in late] == [401, 401]
    ok(server.nobody.post("/v1/tokens", ok(revoked)), 201)
    assert sql(server.database_url, "SELECT moves FROM games") == [("",)]


def test_a_retry_waits_for_its_twin_on_another_server(server, serve_here):
    key = {"Idempotency-Key": "the-same-key-for-both"}
    twins = [
        partial(each.nobody.request, "POST", "/v1/players", {"name": "Ann"}, key)
        for each in (server, serve_here())
    ]
    first, second = race(server, "LOCK TABLE tokens IN EXCLUSIVE MODE", *twins)
    assert ok(first, 201) == ok(second, 201)
    assert second.headers["Idempotent-Replayed"] == "true"


def test_two_who_report_each_other_at_once(server):
    ann, bob = server.sign_up(), server.sign_up()
    reports = [
        partial(one.post, f"/v1/players/{other.id}/reports", {"reason": "name"})
        for one, other in ((ann, bob), (bob, ann))
    ]
    for answer in race(server, "LOCK TABLE reports IN EXCLUSIVE MODE", *reports):
        ok(answer, 201)


def test_two_moderators_who_answer_one_report_at_once(server):
    ann, rude = server.sign_up(), server.sign_up()
    report = ok(ann.post(f"/v1/players/{rude.id}/reports", {"reason": "name"}), 201)["id"]
    mia, max_ = server.staff(), server.staff()
    first, second = race(
        server,
        "LOCK TABLE actions IN EXCLUSIVE MODE",
        lambda: mia.post(f"/v1/admin/reports/{report}/close", {"with_duplicates": True}),
        lambda: max_.request(
            "PATCH", f"/v1/admin/players/{rude.id}", {"name": "X1"}, report=report
        ),
    )
    ok(first)
    refused(second, 409, "already_handled")


def test_a_sign_up_that_waits_for_a_banned_players_erasure_does_not_get_the_name(server, ann):
    server.ban(ann)
    _, sign_up = race(
        server,
        "LOCK TABLE blocks IN EXCLUSIVE MODE",  # the erasure stops in its cascade
        ann.erase,
        lambda: server.nobody.post("/v1/players", {"name": ann.name}),
    )
    refused(sign_up, 409, "name_taken")


@both_orders
def test_two_erasures_that_meet_in_a_report(server, serve_here, order):
    ann, bob = server.sign_up(), server.sign_up()
    league = bob.found_league(ann)
    ok(ann.post(f"/v1/leagues/{league['id']}/reports", {"reason": "name"}), 201)
    ok(ann.delete(f"/v1/leagues/{league['id']}/members/me"), 204)
    gate = "SELECT FROM reports FOR UPDATE"
    race(server, gate, ann.erase, bob.on(serve_here()).erase, order=order)
    assert sql(server.database_url, "SELECT id FROM players UNION SELECT id FROM leagues") == []


@both_orders
@pytest.mark.parametrize("rival", ["late finish", "void", "ban", "erasure", "another worker"])
def test_counting_an_unfinished_game_against_its_rivals(server, ann, rival, order):
    admin, game = server.staff(), ann.day()["my_game"]
    tomorrow = SettableClock(server.clock.now() + timedelta(days=1))

    def count():
        settings = Settings(database_url=server.database_url)
        with_database(
            server.database_url, lambda db: forfeits.count_due(Context(settings, db, tomorrow))
        )

    rivals = {
        "late finish": ann.finish,
        "void": lambda: ok(admin.put(f"/v1/admin/games/{game['id']}/void", {"reason": "Scouted"})),
        "ban": lambda: server.ban(ann),
        "erasure": ann.erase,
        "another worker": count,
    }
    race(server, "SELECT FROM players FOR UPDATE", count, rivals[rival], order=order)
    forfeited = sql(
        server.database_url, "SELECT DISTINCT forfeits FROM board_entries WHERE points > 0"
    )
    assert forfeited == {"void": [(0,)], "ban": [], "erasure": []}.get(rival, [(1,)])
