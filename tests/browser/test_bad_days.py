"""Lost connections, restarts, other tabs, midnight, and browsers that allow little."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.client import ok

pytestmark = pytest.mark.slow


@pytest.fixture
def playing(site, visit):
    visitor = visit(site)
    visitor.button("Play today’s deal").click()
    expect(visitor.page.locator(".table")).to_be_visible()
    return visitor


def test_a_move_waits_for_a_restarted_server(site, playing):
    move = playing.api.choose(playing.game(), without_questions)
    playing.aim(move)
    site.stop()
    playing.place.click()
    expect(playing.notices).to_contain_text("Waiting for the server")

    site.start()
    playing.expect_turn_after(move)
    expect(playing.notices).to_be_empty()
    assert len(playing.game()["moves"]) == 1


def test_a_move_whose_answer_is_lost_is_played_once(playing):
    move = playing.api.choose(playing.game())

    def lose_the_answer(route):
        assert route.fetch().ok
        route.fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>")

    playing.page.route("**/moves*", lose_the_answer, times=1)
    playing.play(move)
    assert len(playing.game()["moves"]) == 1


def test_a_live_board_outlasts_a_restart(site, visit):
    visitor = visit(site, "/#/leaderboard")
    expect(visitor.page.get_by_text("0 players")).to_be_visible()
    site.restart()
    site.sign_up("Ann").finish_daily()
    expect(visitor.row("Ann")).to_be_visible()


def test_a_second_tab_follows_the_first(playing):
    move = playing.api.choose(playing.game())
    other = playing.another_tab()
    expect(other.place).to_be_visible()
    playing.play(move)
    other.expect_turn_after(move)


def test_a_stale_tab_plays_nothing_and_catches_up(playing):
    game = playing.game()
    moves = ok(playing.api.get(f"/v1/games/{game['id']}/legal-moves", preview=True))["moves"]
    mine = without_questions(moves)
    elsewhere = next(move for move in moves if move["card"] != mine["card"])
    playing.aim(mine)
    ok(playing.api.move(game, elsewhere))

    playing.place.click()
    expect(playing.notices).to_contain_text("went on in another window")
    playing.expect_turn_after(elsewhere)
    assert [move["card"] for move in playing.game()["moves"]] == [elsewhere["card"]]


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


def test_it_plays_and_shares_without_storage_or_a_clipboard(site, visit):
    visitor = visit(site)
    visitor.page.add_init_script(
        """
        delete Navigator.prototype.clipboard;
        Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no"); } });
        """
    )
    visitor.page.reload()
    visitor.link("Friends").click()
    visitor.button("Make a challenge").click()
    expect(visitor.heading("Your challenge")).to_be_visible()
    link = visitor.page.locator(".copyable code").inner_text()
    visitor.button("Copy the link").click()
    expect(visitor.dialog.get_by_role("textbox")).to_have_value(link)
    visitor.answer("Copy")
    visitor.button("Play the challenge").click()
    expect(visitor.place).to_be_visible()


@pytest.mark.parametrize("path", ["/#/game/nope", "/#/constructor", "/c/nope"])
def test_a_wrong_address_leads_back_to_today(site, visit, path):
    visitor = visit(site, path)
    expect(visitor.heading("The squirrel got here first")).to_be_visible()
    visitor.link("Go to today’s deal").click()
    expect(visitor.button("Play today’s deal")).to_be_visible()


def without_questions(moves):
    return next(move for move in moves if not (move["squirrel"] or move["preview"]["contested"]))
