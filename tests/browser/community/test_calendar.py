"""Past days."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import BLANK
from tests.support.client import ok
from tests.support.system import eventually

pytestmark = pytest.mark.slow


def test_a_past_day_has_its_result_replays_par_line_and_practice(serve, visit):
    site = serve(par_width=20)
    ann = site.sign_up("Ann")
    game = ann.finish_daily()
    site.clock.advance(days=1)
    par = eventually(lambda: ok(ann.get("/v1/daily/yesterday"))["par"])
    visitor = visit(site, "/#/calendar", player=ann)

    expect(visitor.page.locator(".figures div").filter(has_text="Streak")).to_have_text("Streak1")
    visitor.page.get_by_role("link", name=f"Friday 25 December: {game['score']} points").click()
    visitor.link("The par line").click()
    expect(visitor.heading(f"Par is {par}")).to_be_visible()
    visitor.expect_score(0)
    visitor.page.get_by_role("slider").press("End")
    visitor.expect_score(par)
    visitor.button("Practise this deal").click()
    practice = visitor.game()
    assert (practice["mode"], practice["first_card"]) == ("practice", game["first_card"])

    stranger = visit(site, "/#/leaderboard?date=2026-12-25")
    stranger.link("Watch the game of Ann").click()
    stranger.expect_score(0)
    expect(stranger.link("The result")).to_have_count(0)
    stranger.page.get_by_role("slider").press("End")
    stranger.button("Previous").click()
    stranger.expect_score(game["moves"][-2]["score"])
    stranger.button("Play").click()
    stranger.expect_score(game["score"])


def test_only_a_game_that_counted_is_drawn_as_a_played_day(site, visit):
    ann = site.sign_up("Ann")
    late, last_move = site.nearly_finish(ann, 30)
    site.end_day()
    ok(ann.move(late, last_move))
    site.finish(ann, 30)
    site.end_day()
    ann.start()
    site.clock.advance(hours=12, minutes=5)
    visitor = visit(site, "/#/calendar?date=2026-12-27", player=ann)

    expect(visitor.link("Friday 25 December: Not counted")).to_be_visible()
    expect(visitor.link("Sunday 27 December: Unfinished")).to_be_visible()
    expect(visitor.page.locator("main")).to_contain_text("finish it by 28 Dec 2026, 01:00")
    streak = visitor.page.locator(".figures div").filter(has_text="Streak")
    expect(streak).to_have_text("Streak1")
    site.clock.advance(hours=1)
    visitor.come_back()
    expect(visitor.link("Sunday 27 December: Not counted")).to_be_visible()
    expect(visitor.page.locator("main")).to_contain_text("so it does not count")
    expect(visitor.page.locator(".day.played")).to_contain_text(["Saturday 26"])
    expect(visitor.page.locator(".day.played")).to_have_count(1)
    expect(streak).to_have_text("Streak0")


def test_a_date_without_a_deal_gives_the_nearest_day_or_today(site, visit):
    site.clock.advance(days=70)
    visitor = visit(site, BLANK)
    for date in ("2026-13-01", "2027-02-31", "2027-1", "", "soon", "2099-01-01", "2020-01-01"):
        shown = "25 December" if date == "2020-01-01" else "5 March"
        for screen in ("calendar", "leaderboard"):
            visitor.go(f"/#/{screen}?date={date}")
            expect(visitor.heading(screen.title())).to_be_visible()
            expect(visitor.page.get_by_role("heading", name=shown)).to_be_visible()
