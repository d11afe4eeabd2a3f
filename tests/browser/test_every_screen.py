"""Every screen in each size, theme and language: axe finds no serious fault, and all fits.

With SCREENSHOTS set to a folder, a picture of each is saved there.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.review.looks import check_looks, check_width
from tests.browser.situations import contested_game, with_squirrel
from tests.browser.visitor import BLANK, DESKTOP, PHONE
from tests.support.client import ok
from tests.support.system import eventually

pytestmark = pytest.mark.slow

RIVALS = ["Žofie", "Marmalade Queen 🍊", "蜜柑", "O'Neil", "W" * 24]


def populate(site, player):
    """Two days of play, a league and a challenge."""
    rivals = [site.sign_up(name) for name in RIVALS]
    league = ok(player.post("/v1/leagues", {"name": "Sunday growers"}), 201)
    challenge = ok(rivals[0].post("/v1/challenges", {}), 201)
    player.finish_daily()
    site.clock.advance(days=1)
    for skill, rival in enumerate(rivals):
        ok(rival.post("/v1/leagues/join", {"invite_code": league["invite_code"]}))
        rival.play(rival.play(rival.start(), "worst", until_turn=skill + 1))
    rivals[0].finish_daily(mode="challenge", challenge_id=challenge["id"])
    eventually(lambda: ok(player.get("/v1/daily/yesterday"))["par"])
    return league, challenge


def tour(site, visitor, player):
    """Brings each screen up in turn, and yields its name."""

    def show(path, selector):
        visitor.go(f"/#/{path}")
        expect(visitor.page.locator("main[aria-busy]")).to_have_count(0)
        expect(visitor.page.locator(selector).first).to_be_visible()

    def dismiss():
        visitor.page.keyboard.press("Escape")
        expect(visitor.dialog).to_have_count(0)

    show("", ".primer")
    yield "first-visit"
    for name, key in (("guide", "help"), ("settings", "settings")):
        visitor.page.locator(f"[data-key={key}]").click()
        yield name
        dismiss()

    visitor.page.locator(".hero .button:not(.primary)").first.click()
    expect(visitor.page.locator(".tutor")).to_be_visible()
    yield "guided"

    league, challenge = populate(site, player)
    visitor.become(player)
    game = player.play(player.start(), until_turn=6)
    show(f"game/{game['id']}", ".table")
    visitor.aim(player.choose(game))
    yield "table"

    recipes = player.start(variant="recipes")
    show(f"game/{recipes['id']}", ".table .recipes")
    yield "table-recipes"
    visitor.aim(player.choose(recipes, with_squirrel))
    visitor.place.click()
    yield "squirrel"
    dismiss()

    contested, move = contested_game(player)
    show(f"game/{contested['id']}", "[data-key=hint]")
    visitor.aim(move)
    visitor.place.click()
    yield "contested"
    dismiss()

    player.play(game)
    player.play(recipes)
    for name, path, selector in (
        ("result", f"game/{game['id']}", ".result"),
        ("review", f"review/{game['id']}", ".costs"),
        ("result-recipes", f"game/{recipes['id']}", ".result .recipes"),
        ("today", "", ".hero .figures"),
        ("leaderboard", "leaderboard?span=week", ".games"),
        ("calendar", "calendar?date=2026-12-25", ".month"),
        ("par", "par?date=2026-12-25", ".viewer"),
        ("player", f"player/{league['members'][0]['id']}", ".points-plot"),
        ("friends", "friends", ".entries a"),
        ("league", f"league/{league['id']}", ".members"),
        ("join", f"join/{league['invite_code']}", ".panel .actions"),
        ("challenge", f"challenge/{challenge['id']}", ".standings"),
        ("account", "account", "#field-name"),
        ("failure", "game/nope", ".failure"),
    ):
        show(path, selector)
        yield name


@pytest.mark.parametrize(
    ("size", "theme", "locale"), [("desktop", "dark", "en-GB"), ("phone", "light", "cs-CZ")]
)
def test_every_screen_is_accessible_and_fits(serve, visit, subtests, size, theme, locale):
    site = serve(par_width=2)
    device = {"desktop": DESKTOP, "phone": PHONE}[size]
    other = PHONE if device is DESKTOP else DESKTOP
    visitor = visit(site, BLANK, device=device, color_scheme=theme, locale=locale)

    for name in tour(site, visitor, site.sign_up("Clementine")):
        with subtests.test(name):
            check_looks(visitor, f"{size}-{theme}-{name}")
        visitor.resize(**other["viewport"])
        with subtests.test(f"{name}, in the other size"):
            check_width(visitor)
        visitor.resize(**device["viewport"])
