"""A game's result and its review."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.review.looks import check_looks
from tests.browser.visitor import BLANK, PHONE
from tests.support.client import ok
from tests.support.system import eventually

pytestmark = pytest.mark.slow


def analysis_of(player, game):
    return ok(player.get(f"/v1/games/{game['id']}/analysis"))


def number(text):
    return float(text.replace("−", "-").replace(",", "."))


def bar(visitor, turn):
    return visitor.page.locator(f"[data-key=turn-{turn['turn']}]")


def test_it_tells_luck_from_skill_and_shows_other_moves_only_once_the_deal_is_public(serve, visit):
    site = serve(par_width=1)
    ann = site.sign_up("Ann")
    game = site.finish(ann, 30)
    analysis = analysis_of(ann, game)
    worst = max(analysis["turns"], key=lambda turn: round(turn["mistake"], 1))
    visitor = visit(site, f"/#/game/{game['id']}", player=ann)
    page = visitor.page
    visitor.link("Review the game").click()

    expect(page.locator(".overview")).to_contain_text(
        f"biggest mistake was on turn {worst['turn']}."
    )
    shown = map(number, page.locator(".overview dd").all_inner_texts()[:3])
    assert list(shown) == pytest.approx([30, analysis["luck"], analysis["skill_score"]], abs=0.051)
    for turn in analysis["turns"]:
        said = re.findall(r"−?[\d.]+", bar(visitor, turn).locator(".unseen").text_content())
        figures = [turn["turn"], turn["luck"], turn["mistake"]]
        assert list(map(number, said)) == pytest.approx(figures, abs=0.051)

    bar(visitor, worst).press("Enter")
    expect(bar(visitor, worst)).to_be_focused()
    visitor.expect_score(game["moves"][worst["turn"] - 1]["score"])
    expect(page.get_by_text("The better move stays secret")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text(re.compile("whole pile|Show the|par line"))

    site.end_day()
    par = eventually(lambda: ann.day("yesterday")["par"])
    analysis = analysis_of(ann, game)
    better = analysis["turns"][worst["turn"] - 1]["blind_move"]
    visitor.come_back()
    expect(page.locator(".overview .figures")).to_contain_text(f"Par{par}")
    visitor.button("Show the better move").press("Enter")
    expect(visitor.announcer).to_contain_text(
        re.compile(f"{better['x']}\\D+{better['y']}".replace("-", "."))
    )
    expect(page.locator(".hover-outline")).to_be_visible()
    check_looks(visitor, "review-better-move")
    page.keyboard.press("Enter")
    expect(visitor.button("Show the better move")).to_be_focused()
    expect(page.locator(".hover-outline")).to_be_hidden()

    assert analysis["par"] > par, "a search of width 1 is easily beaten"
    expect(page.get_by_text(f"That is more than the par of {par}.")).to_be_visible()


def test_the_grove_stays_in_sight_with_the_recipes_and_the_target_on_any_phone(site, visit):
    free = site.nobody.start("free", variant="recipes", seed="review")
    game = site.nobody.play(site.nobody.play(free, "worst", until_turn=3))
    options = {"device": PHONE, "locale": "cs-CZ", "color_scheme": "dark"}
    visitor = visit(site, f"/#/review/{game['id']}", **options)
    page = visitor.page
    expect(page.locator(".costs")).to_be_visible()
    expect(page.locator(".viewer-caption")).to_contain_text(f"Cíl {game['target']}")
    points = [re.compile(rf"\b{recipe['points']}\b") for recipe in game["recipes"]]
    expect(page.locator(".recipes summary b")).to_have_text(points)
    check_looks(visitor, "review-recipes-phone")

    for width, height in ((360, 640), (320, 568), (568, 320), (844, 390)):
        visitor.resize(width, height)
        for control in (bar(visitor, {"turn": 1}), page.locator("[data-key=better]")):
            control.evaluate("control => control.scrollIntoView()")
            box = control.bounding_box()
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(page.locator(".grove-view")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".viewer-caption")).to_contain_text("Tah 1 jinak")
        visitor.photograph(f"review-{width}x{height}")


def test_anothers_replay_says_whose_it_is_and_a_voided_result_says_so(site, visit):
    ann, bob = site.sign_up("Ann"), site.sign_up("<b>Bob</b>")
    mine, theirs = site.finish(ann, 20), site.finish(bob, 30)
    ok(site.staff().put(f"/v1/admin/games/{mine['id']}/void", {"reason": "A test"}))
    site.end_day()

    visitor = visit(site, f"/#/game/{theirs['id']}", player=ann, device=PHONE)
    page = visitor.page
    visitor.link("Review the game").click()
    expect(visitor.heading("A game by <b>Bob</b>")).to_be_visible()
    expect(page.locator(".viewer-caption")).to_contain_text("The first card")
    expect(page.locator(".replay a")).to_have_text(["Leaderboard"])

    assert ann.put(f"/v1/players/me/blocks/{bob.id}").is_success
    page.reload()
    expect(visitor.heading("A game by Blocked player")).to_be_visible()
    assert "Bob" not in page.content()

    visitor.go(f"/#/game/{mine['id']}")
    expect(page.locator(".verdict")).to_contain_text("A moderator has voided your result")
    expect(page.locator("main")).not_to_contain_text(re.compile("deadline|Keep your streak"))
    check_looks(visitor, "result-voided")


def test_odd_figures_come_with_their_reasons(site, visit):
    game = site.nobody.play(site.nobody.start("free", seed="review"))
    analysis = analysis_of(site.nobody, game)
    turn = analysis["turns"][3]
    turn["mistake"], turn["blind_move"]["preview"]["score"] = 2, game["moves"][3]["score"] - 4
    visitor = visit(site, BLANK)
    visitor.page.route("**/analysis", lambda route: route.fulfill(json=analysis))
    for luck, words in [
        (game["score"] + 3, "would have ended 3 points below zero"),
        (game["score"] - analysis["par"] - 1, "That can be more than par"),
    ]:
        analysis["luck"] = luck
        visitor.go(BLANK)
        visitor.go(f"/#/review/{game['id']}")
        expect(visitor.page.locator(".overview")).to_contain_text(words)
    bar(visitor, turn).click()
    visitor.button("Show the better move").click()
    expect(visitor.page.get_by_text("It scores 4 points less on this turn")).to_be_visible()


def test_a_late_game_does_not_pass_for_a_counted_one(site, visit):
    site.finishers(30)
    ann = site.sign_up("Ann")
    game, last = site.nearly_finish(ann, 30)
    site.end_day()
    ok(ann.move(game, last))
    permissions = ["clipboard-read", "clipboard-write"]
    visitor = visit(site, f"/#/game/{game['id']}", player=ann, permissions=permissions)
    expect(visitor.page.locator(".chart .beside")).to_contain_text("Not counted")
    expect(visitor.page.locator(".chart")).not_to_contain_text("You")
    visitor.button("Share").click()
    expect(visitor.notices).to_contain_text("Copied")
    assert "Not counted" in visitor.page.evaluate("navigator.clipboard.readText()")
