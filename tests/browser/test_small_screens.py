"""The table and its questions on the smallest phones, upright and on their side."""

import pytest
from playwright.sync_api import expect

from tests.browser.situations import contested_game, with_squirrel, without_questions
from tests.browser.visitor import BLANK, middle, phone

pytestmark = pytest.mark.slow

PHONES = [(320, 568), (375, 553), (360, 640), (568, 320), (640, 320), (844, 390)]
LARGER = [(768, 1024), (1366, 650), (1280, 800)]

LONGEST_RECIPES = "wordy-598"
"""This seed deals the two recipes with the most words."""


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_a_recipe_game_fits_with_readable_recipes_and_a_notice(site, visit):
    game = site.nobody.start("free", seed=LONGEST_RECIPES, variant="recipes")
    game = site.nobody.play(game, until_turn=4)
    visitor = visit(site, f"/#/game/{game['id']}", device=phone(360, 640), locale="cs-CZ")
    page = visitor.page
    visitor.aim(site.nobody.choose(game, without_questions))
    page.route("**/moves?*", lambda route: route.abort())
    visitor.place.click()
    notice = page.locator(".notice")
    expect(notice).to_be_visible()

    for width, height in PHONES + LARGER:
        visitor.resize(width, height)
        visitor.photograph(f"recipes-{width}x{height}")
        for part in (
            ".score strong",
            ".supply",
            ".grove-view",
            ".hand",
            ".tools",
            ".place",
            ".notice",
        ):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        for text in page.locator(".recipes p").all():
            expect(text).to_be_in_viewport(ratio=0.99)
            assert text.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") > 12
        assert not overlap(notice, page.locator(".status")), (width, height)
        assert not overlap(notice, visitor.place), (width, height)


def test_recipes_stay_as_the_player_left_them(site, visit):
    game = site.nobody.start("free", seed="grove", variant="recipes")
    visitor = visit(site, f"/#/game/{game['id']}", device=phone(320, 568))
    visitor.page.locator(".recipes summary").first.tap()
    visitor.play(site.nobody.choose(game))
    expect(visitor.page.locator(".recipes p").first).to_be_hidden()
    expect(visitor.page.locator(".recipes p").last).to_be_visible()


def test_the_question_about_dice_opens_whole(site, visit):
    game, move = contested_game(site.nobody)
    visitor = visit(site, f"/#/game/{game['id']}", device=phone(640, 320))
    visitor.aim(move)
    for width, height in ((640, 320), (568, 320), (320, 568)):
        visitor.resize(width, height)
        visitor.place.tap()
        visitor.photograph(f"dice-{width}x{height}")
        for part in visitor.dialog.locator("h2, .mark, label, .outcome, button").all():
            expect(part).to_be_in_viewport(ratio=0.95)
        visitor.answer("Cancel")


def test_a_double_tap_on_place_does_not_answer_the_squirrels_question(site, visit):
    game = site.nobody.start("free", seed="grove")
    visitor = visit(site, BLANK, device=phone(568, 320))
    page = visitor.page
    page.clock.install(time=0)
    visitor.go(f"/#/game/{game['id']}")
    visitor.aim(site.nobody.choose(game, with_squirrel))
    page.clock.pause_at(600)

    visitor.place.tap()
    page.clock.run_for(300)
    for point in (middle(visitor.button("Let it in")), (2, 2)):
        page.touchscreen.tap(*point)
    page.keyboard.press("Enter")
    page.clock.resume()
    expect(visitor.dialog).not_to_have_class("opening")
    visitor.photograph("squirrel-568x320")
    assert visitor.game()["moves"] == []

    visitor.answer("Let it in")
    expect(page.locator(".progress")).to_have_text("Turn 2 of 8")
