"""An open screen follows what happens elsewhere, and what was called off stays so."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import crowd, finisher
from tests.browser.situations import without_questions
from tests.browser.visitor import PHONE
from tests.support.client import ok
from tests.support.databases import sql

pytestmark = pytest.mark.slow


def figure(visitor, label):
    return visitor.page.locator(".figures div").filter(has_text=label).locator("dd")


@pytest.mark.parametrize("span", ["day", "week", "month"])
def test_a_board_outlasts_its_period_and_offers_the_next(site, visit, span):
    site.clock.set(datetime(2027, 1, 31, 23, 58, tzinfo=UTC))  # a Sunday
    finisher(site, "Ann")
    visitor = visit(site, f"/#/leaderboard?span={span}", with_clock=True)
    expect(visitor.row("Ann")).to_be_visible()
    visitor.wait(minutes=3)
    expect(visitor.link(f"Go to the new {span}")).to_be_visible()
    expect(visitor.row("Ann")).to_be_visible()
    assert "date=2027-01-31" in visitor.page.url
    visitor.link(f"Go to the new {span}").click()
    expect(visitor.page.get_by_text("The basket is empty")).to_be_visible()


def test_ranks_streaks_and_secrets_keep_up(site, visit):
    ann = finisher(site, "Ann", 30)
    visitor = visit(site, player=ann, with_clock=True)
    expect(figure(visitor, "Rank")).to_have_text("1")
    finisher(site, "Bob", 40)
    visitor.wait(seconds=5)
    expect(visitor.row("Ann").locator(".rank")).to_have_text("2")
    assert figure(visitor, "Rank").inner_text() == "2"

    visitor.link("See your result").click()
    expect(figure(visitor, "Rank")).to_have_text("2 of 2")
    finisher(site, "Cy", 40)
    visitor.wait(seconds=11)
    expect(figure(visitor, "Rank")).to_have_text("3 of 3")

    visitor.link("Review the game").click()
    turns = ok(ann.get(f"/v1/games/{ann.game['id']}/analysis"))["turns"]
    worst = max(turns, key=lambda turn: turn["mistake"])["turn"]
    visitor.page.locator(f"[data-key=turn-{worst}]").click()
    expect(visitor.page.get_by_text("stays secret")).to_be_visible()
    visitor.wait(days=1)
    expect(visitor.button("Show the better move")).to_be_visible()

    ann.start()
    visitor.wait(hours=12, minutes=5)
    site.finish(ann, 30)
    for screen in ("Today", "Calendar"):
        visitor.link(screen).click()
        expect(visitor.link(screen)).to_have_attribute("aria-current", "page")
        expect(figure(visitor, "Streak")).to_have_text("1")


def test_a_board_says_live_only_while_it_is(site, visit):
    ann = finisher(site, "Ann")
    visitor = visit(site, "/#/leaderboard", player=ann, with_clock=True)
    state = visitor.page.locator(".standings-summary .tag")
    expect(state).to_have_text("Live")
    visitor.page.route("**/events*", lambda route: None)  # as a proxy that holds events back
    visitor.page.route(
        "**/leaderboards/*",
        lambda route: route.fulfill(status=500, json={"code": "internal_error"}),
    )
    finisher(site, "Bob")
    visitor.wait(seconds=5)
    expect(state).to_have_text("Not up to date")
    visitor.page.unroute("**/leaderboards/*")
    visitor.wait(seconds=5)
    expect(state).to_have_text("Live")
    expect(visitor.row("Bob")).to_be_visible()

    site.ban(ann)
    visitor.wait(seconds=5)
    expect(visitor.heading("This account is banned")).to_be_visible()
    site.unban(ann)
    visitor.wait(seconds=11)
    expect(state).to_have_text("Live")


def test_a_months_board_asks_once_a_minute(site, visit):
    visitor = visit(site, "/#/leaderboard?span=month", with_clock=True)
    expect(visitor.page.get_by_text("0 players")).to_be_visible()
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now()") / 1000 + 20)
    visitor.page.evaluate(
        "() => { const real = fetch; window.asked = 0;"
        " window.fetch = (...all) => (asked++, real(...all)); }"
    )
    visitor.page.clock.run_for(15_000)
    assert visitor.page.evaluate("asked") == 0
    visitor.page.clock.run_for(30_000)
    assert visitor.page.evaluate("asked") == 1


def test_no_open_page_keeps_a_name_that_is_gone(site, visit):
    ann, bob = finisher(site, "Ann"), finisher(site, "Name 0", 40)
    league, challenge = bob.found_league(ann), bob.challenge()
    ann.start("challenge", challenge_id=challenge["id"])
    site.end_day()
    visitor = visit(site, player=ann, with_clock=True)
    screens = [
        *("", "leaderboard?date=2026-12-25", "friends", f"league/{league['id']}"),
        *(f"challenge/{challenge['id']}", f"review/{bob.game['id']}", f"player/{bob.id}"),
    ]

    def changes(old, change):
        expect(visitor.page.locator("main[aria-busy]")).to_have_count(0)
        expect(visitor.page.locator("main")).to_contain_text(old)
        change()
        visitor.wait(seconds=61)
        expect(visitor.page.locator("html")).not_to_contain_text(old)
        assert old not in visitor.page.title()

    for number, screen in enumerate(screens):
        visitor.go(f"/#/{screen}")
        name = f"Name {number + 1}"
        changes(f"Name {number}", lambda name=name: ok(bob.patch("/v1/players/me", {"name": name})))
    block = f"/v1/players/me/blocks/{bob.id}"
    changes(name, lambda: ok(ann.put(block), 204))
    changes("Blocked player", lambda: ok(ann.delete(block), 204))
    changes(name, bob.erase)


def test_rows_that_are_held_still_lose_an_erased_name(site, visit):
    rivals = crowd(site, [40] + [30] * 11 + [20] * 13)
    visitor = visit(site, "/#/leaderboard", device=PHONE, with_clock=True)
    visitor.row("Rival 13").evaluate("row => row.scrollIntoView({block: 'center'})")
    finisher(site, "Between", 25)
    rivals[13].erase()
    ok(rivals[11].patch("/v1/players/me", {"name": "Renamed"}))
    visitor.wait(seconds=5)
    expect(visitor.button("Show new results")).to_be_visible()
    expect(visitor.row("Renamed")).to_be_visible()
    expect(visitor.link("Rival 14")).to_have_count(0)


@pytest.mark.parametrize("places_another", [False, True])
def test_a_move_kept_by_a_closed_tab_is_sent_by_the_other(site, visit, places_another):
    ann = site.sign_up("Ann")
    game = ann.start()
    move = ann.choose(game, without_questions)
    first = visit(site, f"/#/game/{game['id']}", player=ann)
    second = first.another_tab()
    second.aim(ann.choose(game, lambda moves: without_questions(moves[::-1])))
    first.aim(move)
    first.page.context.set_offline(True)
    first.place.click()
    expect(first.coach).to_contain_text("Your move is kept")
    first.page.close()
    if places_another:
        second.place.click()
        expect(second.notices).to_contain_text("that move comes first")
    second.page.context.set_offline(False)
    second.expect_turn_after(move)
    assert [made["card"] for made in ann.game_now(game)["moves"]] == [move["card"]]


def test_what_was_called_off_offline_does_not_happen_later(site, visit):
    ann, bob = site.sign_up("Ann"), site.sign_up("Bob")
    visitor = visit(site, player=ann)
    context = visitor.page.context

    def while_offline(press, call_off):
        context.set_offline(True)
        press()
        expect(visitor.notices).to_contain_text("You are offline")
        call_off()
        expect(visitor.dialog).to_have_count(0)
        context.set_offline(False)
        expect(visitor.page.locator(".notice.waiting")).to_have_count(0)

    def close():
        visitor.page.keyboard.press("Escape")

    def sign_in():
        visitor.submit("Code from your other device", bob.recovery_code)

    def replace_the_code():
        visitor.button("Make a new code").click()
        visitor.answer("Make a new code")

    visitor.button("I already play").click()
    expect(visitor.page.locator("dialog:not(.opening)")).to_be_visible()
    while_offline(sign_in, close)
    while_offline(
        visitor.button("New here? Learn in two minutes").click,
        visitor.button("Play today’s deal").click,
    )
    ranked = visitor.game()
    visitor.button("How to play").click()
    while_offline(visitor.button("Try a guided game").click, close)
    visitor.play(ann.choose(ranked))
    visitor.link("Account").click()
    expect(visitor.page.locator(".copyable code")).to_be_visible()
    while_offline(replace_the_code, visitor.link("Friends").click)
    expect(visitor.heading("Leagues")).to_be_visible()

    assert sql(site.database_url, "SELECT id FROM games") == [(ranked["id"],)]
    assert len(sql(site.database_url, "SELECT * FROM tokens")) == 2
    ok(site.nobody.post("/v1/tokens", {"recovery_code": ann.recovery_code}), 201)
