"""Leaderboards: live, paged, and still while they are read."""

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import MARKUP, crowd, finisher
from tests.browser.visitor import PHONE
from tests.support.client import ok

pytestmark = pytest.mark.slow


def test_a_second_players_result_arrives_live_with_the_name_as_text(site, visit):
    ann = site.sign_up("Ann")
    ann.finish_daily()
    guest = visit(site)
    member = visit(site, "/#/leaderboard?span=week&rank_by=total", player=ann)
    for visitor in (guest, member):
        expect(visitor.row("Ann")).to_be_visible()

    game = site.sign_up(MARKUP).finish_daily("worst")

    for visitor in (guest, member):
        expect(visitor.row(MARKUP).locator("td").last).to_have_text(
            str(game["score"]).replace("-", "−")
        )
        expect(visitor.page.locator(".standings b")).to_have_count(0)
    expect(member.row("Ann")).to_contain_text("You")


def test_every_period_adds_up_its_own_days_across_a_years_end(site, visit):
    ann = site.sign_up("Ann")
    for days in (0, 6, 1):  # Friday 25 and Thursday 31 December, then Friday 1 January
        site.clock.advance(days=days)
        ann.finish_daily()
    visitor = visit(site, "/#/leaderboard")
    games = visitor.row("Ann").locator(".games")

    for span, now, before in (("Week", "2", "1"), ("Month", "1", "2")):
        visitor.link(span).click()
        expect(games).to_have_text(now)
        expect(visitor.link("Next")).to_have_count(0)
        visitor.link("Previous").click()
        expect(games).to_have_text(before)
        expect(visitor.link("Previous")).to_have_count(0)
    visitor.link("All time").click()
    expect(games).to_have_text("3")
    visitor.link("Recipes").click()
    expect(visitor.page.get_by_text("The basket is empty")).to_be_visible()


def top_of(row):
    return row.bounding_box()["y"]


def test_a_long_board_keeps_its_readers_place(site, visit):
    crowd(site, [40] + [30] * 49 + [20] * 6)
    visitor = visit(site, "/#/leaderboard", player=finisher(site, "Last", 10), device=PHONE)
    page, first = visitor.page, visitor.page.locator("tbody th").first

    expect(page.locator("tfoot")).to_contain_text("57Last")
    visitor.button("Next").click()
    expect(first).to_have_text("Rival 26")
    expect(first).to_be_in_viewport()
    expect(page.get_by_role("table")).to_be_focused()
    visitor.button("Find me").click()
    expect(page.locator("tbody .mine")).to_be_in_viewport(ratio=1)
    found = visitor.another_tab()
    expect(found.page.locator("tbody .mine")).to_be_in_viewport(ratio=1)
    found.page.close()
    page.go_back()
    expect(first).to_have_text("Rival 26")
    page.reload()
    expect(first).to_have_text("Rival 26")

    # The page above has one row more than it had, so two steps back would give a page of one.
    finisher(site, "Newcomer", 35)
    expect(page.locator(".standings-summary")).to_contain_text("58 players")
    visitor.button("Previous").click()
    expect(first).to_have_text("Newcomer")
    visitor.button("Previous").click()
    expect(first).to_have_text("Rival 1")
    expect(page.locator("tbody tr")).to_have_count(25)
    finisher(site, "Champion", 45)
    expect(first).to_have_text("Champion")

    visitor.button("Next").click()
    expect(first).to_have_text("Rival 24")
    site.clock.advance(hours=12, minutes=1)
    visitor.come_back()
    expect(visitor.link("Next")).to_be_visible()  # the way to the new day
    expect(first).to_have_text("Rival 24")

    visitor.go("/#/leaderboard?date=2026-12-25&cursor=damaged")
    expect(first).to_have_text("Champion")


def test_new_results_do_not_move_the_rows_being_read(site, visit):
    crowd(site, [40] + [30] * 11 + [20] * 13)
    visitor = visit(site, "/#/leaderboard", device=PHONE)
    summary, read = visitor.page.locator(".standings-summary"), visitor.row("Rival 13")
    read.evaluate("row => row.scrollIntoView({block: 'center'})")
    place = top_of(read)

    finisher(site, "Above", 35)
    expect(read.locator(".rank")).to_have_text("14")
    assert top_of(read) == pytest.approx(place, abs=1)

    finisher(site, "Between", 25)
    expect(summary).to_contain_text("27 players")
    assert top_of(read) == pytest.approx(place, abs=1)
    visitor.button("Show new results").click()
    expect(visitor.row("Between")).to_be_in_viewport()
    expect(visitor.button("Show new results")).to_have_count(0)


def test_longer_periods_follow_the_grace_hour_and_become_final(site, visit):
    ann = finisher(site, "Ann", 20)
    site.clock.advance(days=2)  # Sunday, the last day of the week
    game, last_move = site.nearly_finish(ann, 30)
    site.clock.advance(hours=12, minutes=5)
    week = visit(site, "/#/leaderboard?span=week&date=2026-12-27&rank_by=total", player=ann)
    month = week.another_tab()
    month.go("/#/leaderboard?span=month&rank_by=total")
    all_time = visit(site, "/#/leaderboard?span=all&rank_by=total")
    for visitor in (week, month, all_time):
        expect(visitor.row("Ann").locator("td").last).to_have_text("20")

    ok(ann.move(game, last_move))
    site.clock.advance(seconds=1)  # a public page is kept for so long
    for visitor in (week, month, all_time):
        visitor.come_back()
        expect(visitor.row("Ann").locator("td").last).to_have_text("50")
    state = week.page.locator(".standings-summary .tag")
    expect(state).to_have_text("Live")
    site.clock.advance(hours=1)
    expect(state).to_have_text("Final")


def test_seven_windows_all_load_and_stay_live(site, visit):
    windows = [visit(site, "/#/leaderboard")]
    for _ in range(6):
        expect(windows[-1].page.get_by_text("The basket is empty")).to_be_visible()
        windows.append(windows[-1].another_tab())
    finisher(site, "Ann")
    for window in windows:
        expect(window.row("Ann")).to_be_visible()
