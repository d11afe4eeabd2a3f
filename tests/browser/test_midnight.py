"""A day that ends while the page is open, or while a game is unfinished."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import BLANK

pytestmark = pytest.mark.slow


def test_a_tab_left_open_over_midnight_finds_the_new_day(site, visit):
    ann = site.sign_up("Ann")
    ann.finish_daily()
    site.clock.set(datetime(2026, 12, 25, 23, 50, tzinfo=UTC))
    visitor = visit(site, player=ann)
    visitor.page.clock.install()
    visitor.page.reload()
    expect(visitor.heading("Today’s harvest is in.")).to_be_visible()
    expect(visitor.page.get_by_role("timer")).to_contain_text("00:0")

    site.clock.advance(minutes=11)
    visitor.page.clock.fast_forward("11:00")

    expect(visitor.page.get_by_text("Deal 2 ·")).to_be_visible()
    visitor.button("Play today’s deal").click()
    assert visitor.game()["date"] == "2026-12-26"


def test_a_game_across_midnight_is_offered_until_its_deadline(site, visit):
    ann = site.sign_up("Ann")
    for _ in range(2):
        site.finish(ann)
        site.end_day()
    game = ann.play(ann.start(), until_turn=5)
    site.clock.set(datetime(2026, 12, 27, 23, 50, tzinfo=UTC))
    visitor = visit(site, BLANK, player=ann)
    visitor.page.clock.install()
    visitor.go("/")
    expect(visitor.page.locator(".lead")).to_contain_text("2 days in a row")

    def wait(minutes):
        site.clock.advance(minutes=minutes)
        visitor.page.clock.fast_forward(minutes * 60_000)

    wait(11)
    expect(visitor.notices).to_contain_text("still counts if you finish it by 01:00")
    reminder = visitor.page.locator(".reminder")
    expect(reminder).to_contain_text("Finish it by 01:00. It carries on your streak of 2 days.")
    visitor.photograph("after-midnight")
    visitor.link("Finish yesterday’s game").click()
    assert visitor.game()["id"] == game["id"]
    deadline = visitor.page.locator(".deadline")
    expect(deadline).to_have_text("This game counts if you finish it by 01:00.")

    wait(60)
    expect(deadline).to_contain_text("this game no longer counts")
    visitor.link("Today").click()
    expect(visitor.button("Play today’s deal")).to_be_visible()
    expect(reminder).to_have_count(0)
