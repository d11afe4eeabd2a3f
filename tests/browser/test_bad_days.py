"""Lost connections, restarts, other tabs, and browsers that allow little."""

import pytest
from playwright.sync_api import expect

from tests.browser.situations import contested_game, passed_over, without_questions
from tests.browser.visitor import BLANK
from tests.support.client import ok
from tests.support.databases import sql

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


def test_a_move_made_offline_outlasts_its_screen_and_its_page(playing):
    game, context = playing.game(), playing.page.context
    first = playing.api.choose(game, without_questions)
    playing.aim(first)
    context.set_offline(True)
    playing.place.click()
    expect(playing.coach).to_contain_text("Your move is kept on this device")
    playing.link("Citrusy").click()
    context.set_offline(False)
    playing.link("Continue your game").click()
    playing.expect_turn_after(first)

    second = playing.api.choose(game, without_questions)
    playing.aim(second)
    context.set_offline(True)
    playing.place.click()
    expect(playing.notices).to_contain_text("You are offline")
    address = playing.page.url
    playing.page.goto("about:blank")
    context.set_offline(False)
    playing.page.goto(address)
    playing.expect_turn_after(second)
    assert [move["card"] for move in playing.game()["moves"]] == [first["card"], second["card"]]
    assert playing.page.evaluate("localStorage.getItem('citrusy:/:pendingMoves')") is None


def test_a_waiting_move_is_not_played_once_the_game_has_gone_on(playing):
    game = playing.game()
    mine = playing.api.choose(game, without_questions)
    elsewhere = playing.api.choose(game, lambda moves: moves[-1])
    playing.aim(mine)
    playing.page.route("**/moves?*", lambda route: route.abort())
    playing.place.click()
    expect(playing.notices).to_contain_text("Waiting for the server")
    api, address = playing.api, playing.page.url
    playing.page.goto("about:blank")
    playing.page.unroute("**/moves?*")
    ok(api.move(game, elsewhere))

    playing.page.goto(address)
    expect(playing.notices).to_contain_text("The move that was waiting was not played")
    assert [move["card"] for move in playing.game()["moves"]] == [elsewhere["card"]]


@pytest.mark.parametrize("control", ["Place", "Hint"])
def test_a_server_that_hangs_is_told_within_two_seconds(site, visit, control):
    game = site.nobody.start("free", seed="grove")
    visitor = visit(site, BLANK)
    visitor.page.clock.install(time=0)
    visitor.go(f"/#/game/{game['id']}")
    visitor.aim(site.nobody.choose(game, without_questions))
    visitor.page.clock.pause_at(600)
    visitor.page.route("**/v1**", lambda route: None)
    visitor.page.get_by_role("button", name=control).click()
    visitor.page.clock.run_for(2_000)
    expect(visitor.notices).to_contain_text("Waiting for the server")


def test_a_sign_up_and_a_game_whose_answers_are_lost_are_made_once(site, visit):
    visitor = visit(site)
    lost = {}

    def lose_the_answer(route):
        lost[route.request.url] = route.fetch().json()["id"]
        route.abort()

    visitor.page.route("**/v1/players", lose_the_answer, times=1)
    visitor.button("Play today’s deal").click()
    visitor.game()
    visitor.link("Today").click()
    visitor.page.route("**/v1/games?*", lose_the_answer, times=1)
    visitor.button("New free game").click()
    game = visitor.game()
    assert list(lost.values()) == [visitor.api.id, game["id"]]


def test_a_choice_of_trees_promises_no_score_until_the_server_has_previewed_it(site, visit):
    game, move = contested_game(site.nobody)
    index, cell = passed_over(move)
    chosen = ok(site.nobody.post(f"/v1/games/{game['id']}/preview", move | {"prefer": [cell]}))
    assert chosen["score"] != move["preview"]["score"]
    visitor = visit(site, f"/#/game/{game['id']}")
    visitor.aim(move)
    visitor.place.click()
    outcome = visitor.dialog.locator(".outcome")
    expect(outcome).to_have_text(f"Your score would be {move['preview']['score']}.")

    visitor.page.context.set_offline(True)
    visitor.dialog.get_by_role("radio").nth(index).check()
    expect(outcome).to_have_text("Waiting for the score of this choice…")
    expect(visitor.dialog.locator(".change")).to_have_count(0)
    visitor.page.context.set_offline(False)
    expect(outcome).to_have_text(f"Your score would be {chosen['score']}.")
    visitor.answer("Place")
    visitor.expect_score(chosen["score"])


def test_an_account_outlasts_a_start_on_the_wrong_database(site, visit, databases):
    ann, real = site.sign_up("Ann"), site.database_url
    site.finish(ann)
    site.restart(database_url=databases.new("sqlite"))
    visitor = visit(site, player=ann)
    expect(visitor.notices).to_contain_text("This browser has been signed out")
    visitor.button("Play today’s deal").click()
    visitor.answer("Start as a new player")
    visitor.game()
    assert visitor.api.id != ann.id

    site.restart(database_url=real)
    visitor.go("/")
    expect(visitor.heading("Today’s harvest is in.")).to_be_visible()
    assert (visitor.api.token, visitor.api.recoveryCode) == (ann.token, ann.recovery_code)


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
    expect(visitor.heading("This browser will forget you")).to_be_visible()
    assert sql(site.database_url, "SELECT id FROM games") == []
    visitor.answer("Play anyway")
    expect(visitor.place).to_be_visible()


@pytest.mark.parametrize("path", ["/#/game/nope", "/#/constructor", "/c/nope"])
def test_a_wrong_address_leads_back_to_today(site, visit, path):
    visitor = visit(site, path)
    expect(visitor.heading("The squirrel got here first")).to_be_visible()
    visitor.link("Go to today’s deal").click()
    expect(visitor.button("Play today’s deal")).to_be_visible()
