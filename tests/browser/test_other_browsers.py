"""Firefox, WebKit, and browsers that are older than ours."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser import drivers
from tests.browser.visitor import BLANK, FRONTEND, node_module
from tests.support.client import Client, ok
from tests.support.system import eventually, program

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("engine", [drivers.firefox, drivers.webkit])
def test_a_whole_daily_game(site, engine, tmp_path):
    with engine(tmp_path) as browser:
        browser.go(site.url)
        browser.click(".hero .primary")
        eventually(lambda: browser.read(".progress"))
        background = browser.run("return getComputedStyle(document.body).backgroundColor")
        assert background == "rgb(251, 243, 226)"
        account = browser.run("return localStorage.getItem('citrusy:/:account')")
        api = Client(site.http, **json.loads(account))
        game = api.game_now(api.day()["my_game"])

        while game["turn"]:
            move = api.choose(game)
            play(browser, move)
            game = api.game_now(game)
            assert game["moves"][-1]["score"] == move["preview"]["score"]

        assert browser.read(".result [data-score]") == str(game["score"])
    assert ok(api.get("/v1/leaderboards/today"))["me"]["score"] == game["score"]


def play(browser, move):
    card = f"[data-card='{move['card']}']"
    picks = browser.read(f"{card}[aria-pressed=false]") is not None
    for _ in range(picks + move["rotation"] // 90):
        browser.click(card)
    browser.click(f".spot[data-x='{move['x']}'][data-y='{move['y']}']")
    eventually(lambda: f"would be {move['preview']['score']} " in browser.read(".coach"))
    browser.click(".place")
    for asked, subject in (
        (move["squirrel"], "illustrated"),
        (move["preview"]["contested"], "contested"),
    ):
        if asked:
            browser.click(f"dialog:not(.opening):has(.{subject}) .primary")
    if move["turn"] < 8:
        eventually(lambda: browser.read(".progress") == f"Turn {move['turn'] + 1} of 8")
    else:
        eventually(lambda: browser.read(".result"))


def test_it_plays_without_newer_functions_and_with_an_odd_language_tag(site, visit):
    visitor = visit(site, BLANK)
    visitor.page.add_init_script(
        """
        delete AbortSignal.any;
        delete Crypto.prototype.randomUUID;
        Object.defineProperty(navigator, "languages", { value: ["*", "en-US@posix"] });
        """
    )
    visitor.go("/")
    expect(visitor.page.get_by_text("Friday, December 25")).to_be_visible()
    visitor.button("Play today’s deal").click()
    game = visitor.game()
    visitor.play(visitor.api.choose(game))

    visitor.page.add_init_script("delete AbortSignal.timeout")
    visitor.page.reload()
    expect(visitor.page.get_by_role("alert")).to_contain_text("This browser is too old")
    expect(visitor.page.locator("#view > *:visible, #notices > *")).to_have_count(0)


def test_the_compatibility_check_names_what_is_too_new(tmp_path):
    node_module("@mdn/browser-compat-data")
    script, sheet = tmp_path / "new.js", tmp_path / "new.css"
    script.write_text(
        "AbortSignal.any([]); Promise.withResolvers(); document.body.showPopover();"
        "AbortSignal.timeout(1); [1].at(0);",
        encoding="utf-8",
    )
    sheet.write_text(
        "a:has(b) { --ink: light-dark(red, blue); field-sizing: content; } a { b { top: 0; } }",
        encoding="utf-8",
    )
    command = [program("node"), FRONTEND / "compatibility.js", script, sheet]
    checked = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert checked.returncode == 1
    assert {line.split()[1] for line in checked.stderr.splitlines()} >= {
        "api.AbortSignal.any_static",
        "api.HTMLElement.showPopover",
        "javascript.builtins.Promise.withResolvers",
        "css.properties.field-sizing",
        "css.selectors.nesting",
        "css.types.color.light-dark",
    }
    assert not any(old in checked.stderr for old in ("timeout", "Array.at", "selectors.has"))
