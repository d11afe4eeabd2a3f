"""The game behind a password, in high contrast, under a translator, and in a short window."""

import pytest
from playwright.sync_api import expect

from tests.browser.community.crowds import finisher
from tests.browser.situations import without_questions
from tests.browser.visitor import BLANK, middle, phone
from tests.operations.conftest import folder  # noqa: F401
from tests.support.nginx import nginx

pytestmark = pytest.mark.slow


def test_both_pages_work_behind_a_proxys_own_password(site, visit, folder):  # noqa: F811
    ann, key = finisher(site, "Ann"), site.staff("moderator").token
    (folder / "passwords").write_text("guest:{PLAIN}lemon\n")
    guarded = f"auth_basic Private; auth_basic_user_file passwords; proxy_pass {site.url};"
    with nginx(folder, f"location / {{ {guarded} }}") as site.url:
        password = {"username": "guest", "password": "lemon"}
        visitor = visit(site, player=ann, http_credentials=password)
        expect(visitor.link("See your result")).to_be_visible()
        visitor.go("/admin")
        visitor.submit("Staff key", key)
        expect(visitor.link("Word list")).to_be_visible()


def test_high_contrast_marks_what_is_chosen(site, visit):
    visitor = visit(site, "/#/leaderboard?span=week", forced_colors="active")
    for chosen, other in (("Week", "Day"), ("Leaderboard", "Today")):
        expect(visitor.link(chosen)).to_have_css("outline-style", "solid")
        expect(visitor.link(other)).to_have_css("outline-style", "none")


TRANSLATABLE = """() => {
    const copy = document.body.cloneNode(true);
    for (const kept of copy.querySelectorAll("[translate=no], #announcer")) kept.remove();
    return copy.textContent;
}"""


def test_a_translator_is_kept_from_every_name(site, visit):
    ann, bob = finisher(site, "Sunny One"), finisher(site, "Sunny Two")
    league, challenge = bob.found_league(ann, name="Sunny League"), bob.challenge()
    ann.start("challenge", challenge_id=challenge["id"])
    site.end_day()
    visitor = visit(site, player=ann)
    for path in (
        *("", "leaderboard?span=all", "friends", "account", f"league/{league['id']}"),
        *(f"challenge/{challenge['id']}", f"player/{bob.id}", f"join/{league['invite_code']}"),
        *(f"review/{bob.game['id']}", f"game/{ann.game['id']}"),
    ):
        visitor.go(f"/#/{path}")
        expect(visitor.page.locator("main:not([aria-busy])")).to_contain_text("Sunny")
        assert "Sunny" not in visitor.page.evaluate(TRANSLATABLE), path


@pytest.mark.parametrize("locale", ["en-GB", "cs-CZ"])
def test_the_guided_game_fits_under_a_browsers_bars(site, visit, locale):
    visitor = visit(site, device=phone(320, 454), locale=locale)
    page = visitor.page
    page.locator(".hero .button:not(.primary)").first.tap()
    for lesson in (1, 2, 3):
        expect(page.locator(".tutor h2")).to_contain_text(f"{lesson}/3")
        for width, height in ((640, 280), (320, 454)):
            visitor.resize(width, height)
            visitor.photograph(f"lesson-{lesson}-{locale}-{width}x{height}")
            for part in (".tutor-step", ".grove-view", ".hand", ".tools", ".place"):
                expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        if lesson < 3:
            page.locator("[data-key=hint]").tap()
            expect(visitor.place).to_have_attribute("aria-disabled", "false")
            visitor.place.tap()


def test_a_double_tap_on_the_last_place_ends_on_the_result(site, visit):
    game = site.nobody.play(site.nobody.start("free", seed="grove"), until_turn=8)
    visitor = visit(site, BLANK, device=phone(360, 640))
    page = visitor.page
    page.clock.install(time=0)
    visitor.go(f"/#/game/{game['id']}")
    visitor.aim(site.nobody.choose(game, without_questions))
    page.clock.pause_at(600)
    point = middle(visitor.place)
    page.touchscreen.tap(*point)
    expect(page.locator(".table.over")).to_be_visible()
    page.clock.run_for(400)
    page.touchscreen.tap(*point)
    expect(page.locator(".table.over")).to_be_visible()
    page.clock.resume()
    expect(page.locator(".result")).to_be_visible()


def test_enter_places_the_card_after_a_click_on_turn(site, visit):
    game = site.nobody.start("free", seed="grove")
    move = site.nobody.choose(game, without_questions)
    visitor = visit(site, f"/#/game/{game['id']}")
    visitor.aim(move)
    visitor.button("Turn right").click()
    visitor.button("Turn left").click()
    expect(visitor.place).to_have_attribute("aria-disabled", "false")
    visitor.page.keyboard.press("Enter")
    visitor.expect_turn_after(move)
