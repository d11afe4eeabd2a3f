"""One tab of a real browser, worked as a person would work it."""

import json
import os
from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.client import Client, ok
from tests.support.system import program

PATIENCE = 45_000
"""In milliseconds. It only ends a hang; it measures nothing."""

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

BLANK = "/healthz"
"""A page of the site on which the game does not start."""

# Chromium calls home at every start unless it is told not to.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=program("chromium"), args=QUIET)


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


FRONTEND = Path(__file__).parents[2] / "frontend"


def node_module(path):
    found = FRONTEND / "node_modules" / path
    return found if found.exists() else pytest.skip("needs `npm ci` in frontend/")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.dialog = page.get_by_role("dialog")
        self.notices = page.locator("#notices")
        self.announcer = page.locator("#announcer")
        self.coach = page.locator(".coach")
        self.place = page.locator(".place")

    def go(self, path):
        self.page.goto(self.server.url + path)

    def wait(self, **span):
        """Let time pass at once, for the server and for the page."""
        self.server.clock.advance(**span)
        self.page.clock.fast_forward(timedelta(**span) // timedelta(milliseconds=1))

    def come_back(self):
        """As from another tab, which has the page ask again at once."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def photograph(self, name, **options):
        """With SCREENSHOTS set to a folder, saves a picture there."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), **options)

    def another_tab(self):
        tab = Visitor(self.page.context.new_page(), self.server)
        tab.page.goto(self.page.url)
        return tab

    def become(self, player):
        """Be someone who signed up in this browser earlier."""
        account = {"id": player.id, "token": player.token, "recoveryCode": player.recovery_code}
        self.go(BLANK)
        self.page.evaluate("a => localStorage.setItem('citrusy:/:account', a)", json.dumps(account))

    @property
    def api(self):
        """The API as this browser's player, to check what the page claims."""
        stored = self.page.evaluate("Object.entries(localStorage)")
        accounts = [json.loads(value) for key, value in stored if key.endswith(":account")]
        return Client(self.server.http, **(accounts[0] if accounts else {}))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def heading(self, name):
        return self.page.get_by_role("heading", name=name, exact=True)

    def row(self, name):
        return self.page.locator(".standings tr").filter(has_text=name)

    def answer(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()
        expect(self.dialog).to_have_count(0)

    def submit(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")

    def game(self):
        """The game on screen, as the server has it."""
        expect(self.page.locator(".table, .result")).to_be_visible()
        return ok(self.api.get(f"/v1/games/{self.page.url.partition('?')[0].rpartition('/')[2]}"))

    def card(self, move):
        return self.page.locator(f"[data-card='{move['card']}']")

    def spot(self, move):
        return self.page.locator(f".spot[data-x='{move['x']}'][data-y='{move['y']}']")

    def aim(self, move, press=lambda target: target.click()):
        """Pick the card, turn it, and press the dot of its place."""
        if self.card(move).get_attribute("aria-pressed") == "false":
            press(self.card(move))
        for _ in range(move["rotation"] // 90):
            press(self.card(move))
        press(self.spot(move))

    def play(self, move, press=lambda target: target.click()):
        self.aim(move, press)
        self.confirm(move, press)

    def confirm(self, move, press=lambda target: target.click()):
        press(self.place)
        if move["squirrel"]:
            press(self.button("Let it in"))
        if move["preview"]["contested"]:
            press(self.dialog.get_by_role("button", name="Place"))
        self.expect_turn_after(move)

    def expect_turn_after(self, move):
        if move["turn"] < 8:
            expect(self.page.locator(".progress")).to_have_text(f"Turn {move['turn'] + 1} of 8")
        else:
            expect(self.page.locator(".result")).to_be_visible()

    def expect_score(self, score):
        expect(self.page.locator("[data-score]")).to_have_attribute("data-score", str(score))

    def play_out(self, play):
        """Play the best-looking move of every turn, and check that the server got exactly it."""
        game = self.game()
        while game["turn"]:
            move = self.api.choose(game)
            play(move)
            game = self.game()
            for field in ("card", "x", "y", "rotation", "score"):
                assert game["moves"][-1][field] == (move | move["preview"])[field]
            self.expect_score(game["score"])
        return game
