"""Whole games by each kind of input, and the questions on the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.situations import contested_game, passed_over, with_squirrel
from tests.browser.visitor import PHONE, middle
from tests.support.client import ok

pytestmark = pytest.mark.slow


def free_game(site, visit, **options):
    game = site.nobody.start("free", seed="grove")
    return game, visit(site, f"/#/game/{game['id']}", **options)


def test_a_daily_game_by_mouse_with_motion(site, visit):
    site.sign_up("Rival").finish_daily("worst")
    visitor = visit(
        site, reduced_motion="no-preference", permissions=["clipboard-read", "clipboard-write"]
    )
    visitor.button("Play today’s deal").click()

    def drag(move):
        if visitor.card(move).get_attribute("aria-pressed") == "false":
            visitor.card(move).click()
        for _ in range(move["rotation"] // 90):
            visitor.button("Turn right").click()
        visitor.card(move).hover()
        visitor.page.mouse.down()
        visitor.spot(move).hover()
        visitor.page.mouse.up()
        expect(visitor.coach).to_contain_text(f"would be {move['preview']['score']} ")
        visitor.confirm(move)

    game = visitor.play_out(drag)

    expect(visitor.heading(game["title"]["text"])).to_be_visible()
    expect(visitor.page.locator(".verdict")).to_contain_text("1 of 2")
    expect(visitor.page.locator(".chart .mine")).to_contain_text("1 player (You)")
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"11:5\d:\d\d"))
    visitor.button("Share").click()
    expect(visitor.notices).to_contain_text("Copied")
    name, facts, turns, link = visitor.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (name, link) == ("Citrusy #1", f"{site.url}/")
    standard = site.nobody.day()["standard"]
    assert facts == f"{game['score']} points · Standard {standard} · {game['title']['text']}"
    assert re.fullmatch("[🍂🌱🌳🧺]{8}", turns)


def test_a_recipe_game_by_touch_on_a_phone(site, visit):
    visitor = visit(site, device=PHONE)
    visitor.button("Play the recipes").tap()
    for recipe in visitor.game()["recipes"]:
        expect(visitor.page.get_by_text(recipe["text"])).to_be_visible()

    def tap(move):
        expect(visitor.place).to_be_in_viewport(ratio=1)
        visitor.play(move, press=lambda target: target.tap())

    game = visitor.play_out(tap)

    verdict = "The recipes are a success!" if game["won"] else "Not quite enough this time"
    expect(visitor.heading(verdict)).to_be_visible()
    for recipe in game["recipes"]:
        shown = visitor.page.locator(".recipes li").filter(has_text=recipe["text"])
        expect(shown.locator("b")).to_contain_text(f"{recipe['points']} pt")


def test_a_finger_drags_the_card_across_the_grove(site, visit):
    game, visitor = free_game(site, visit, device=PHONE)
    moves = ok(site.nobody.get(f"/v1/games/{game['id']}/legal-moves", preview=True))["moves"]
    first, *_, last = (m for m in moves if (m["card"], m["rotation"]) == (moves[0]["card"], 0))
    visitor.aim(first, press=lambda target: target.tap())

    screen = visitor.page.context.new_cdp_session(visitor.page)
    for phase, move in (("touchStart", first), ("touchMove", last), ("touchEnd", None)):
        points = [dict(zip("xy", middle(visitor.spot(move)), strict=True))] if move else []
        screen.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})
    visitor.confirm(last)

    played = visitor.game()["moves"][0]
    assert (played["x"], played["y"]) == (last["x"], last["y"])


def test_a_daily_game_by_keyboard_alone(site, visit):
    visitor = visit(site)
    keyboard = visitor.page.keyboard
    start = visitor.button("Play today’s deal")
    expect(start).to_be_visible()
    for _ in range(12):
        if start.evaluate("button => button === document.activeElement"):
            break
        keyboard.press("Tab")
    keyboard.press("Enter")

    def agree():
        expect(visitor.button("Cancel")).to_be_focused()
        expect(visitor.dialog).not_to_have_class("opening")
        keyboard.press("Tab")
        keyboard.press("Enter")

    def type_move(move):
        game = visitor.game()
        keyboard.press(str([card["id"] for card in game["hand"]].index(move["card"]) + 1))
        for _ in range(move["rotation"] // 90):
            keyboard.press("r")
        keyboard.press("ArrowDown")  # from the hand to the grove's top left corner
        for axis, back, on in (("x", "ArrowLeft", "ArrowRight"), ("y", "ArrowUp", "ArrowDown")):
            steps = move[axis] - min(cell[axis] for cell in game["grove"])
            for _ in range(abs(steps)):
                keyboard.press(on if steps > 0 else back)
        expect(visitor.announcer).to_contain_text(f"would be {move['preview']['score']} ")
        keyboard.press("Enter")
        if move["squirrel"]:
            expect(visitor.heading("Let the squirrel in?")).to_be_visible()
            agree()
        if move["preview"]["contested"]:
            expect(visitor.heading("Not enough to go round")).to_be_visible()
            agree()
        visitor.expect_turn_after(move)

    game = visitor.play_out(type_move)
    expect(visitor.heading(game["title"]["text"])).to_be_focused()


def test_nothing_is_played_until_it_is_confirmed_and_a_misfit_says_why(site, visit):
    _, visitor = free_game(site, visit)
    expect(visitor.place).to_be_disabled()
    visitor.page.keyboard.press("n")
    expect(visitor.place).to_be_enabled()
    for _ in range(5):
        visitor.page.keyboard.press("ArrowLeft")
    expect(visitor.coach).to_have_text("The card must cover part of the grove.")
    expect(visitor.place).to_be_disabled()
    visitor.page.keyboard.press("Enter")

    visitor.page.keyboard.press("Escape")
    visitor.page.keyboard.press("ArrowDown")
    expect(visitor.coach).to_contain_text("More than one tree covers the wrong kind")
    expect(visitor.page.locator(".fault").first).to_be_visible()
    assert visitor.game()["moves"] == []


def test_a_clash_says_when_the_squirrel_is_spent(site, visit):
    game = site.nobody.start("free", seed="grove")
    ok(site.nobody.move(game, site.nobody.choose(game, with_squirrel)))
    visitor = visit(site, f"/#/game/{game['id']}")
    expect(visitor.place).to_be_disabled()
    for key in ("n", "ArrowRight"):
        visitor.page.keyboard.press(key)
    expect(visitor.coach).to_contain_text("The squirrel is spent")


def test_a_shaky_click_picks_a_card_without_turning_it(site, visit):
    game, visitor = free_game(site, visit)
    second = visitor.card({"card": game["hand"][1]["id"]})
    unturned = second.get_attribute("aria-label")
    x, y = middle(second)
    second.hover()
    visitor.page.mouse.down()
    visitor.page.mouse.move(x + 12, y)
    visitor.page.mouse.up()
    expect(second).to_have_attribute("aria-pressed", "true")
    expect(second).to_have_attribute("aria-label", unturned)


def test_the_squirrel_is_spent_only_after_a_yes(site, visit):
    game, visitor = free_game(site, visit)
    move = site.nobody.choose(game, with_squirrel)
    visitor.aim(move)
    visitor.place.click()
    visitor.answer("Cancel")
    assert visitor.game()["moves"] == []

    visitor.confirm(move)
    assert visitor.game()["supply"]["squirrel"] == 0
    expect(visitor.announcer).to_contain_text("The squirrel sits at")
    expect(visitor.page.locator(".supply .spent")).to_have_text("Squirrel: 0")


def test_the_player_chooses_which_tree_gets_the_last_die(site, visit):
    game, move = contested_game(site.nobody)
    visitor = visit(site, f"/#/game/{game['id']}")
    cells = move["preview"]["contested"][0]["cells"]
    index, other = passed_over(move)

    visitor.aim(move)
    visitor.place.click()
    choice = visitor.dialog.get_by_role("radio").nth(index)
    expect(choice).not_to_be_checked()
    choice.check()
    visitor.answer("Place")
    visitor.expect_turn_after(move)

    grove = {(cell["x"], cell["y"]): cell for cell in visitor.game()["grove"]}
    assert [grove[cell["x"], cell["y"]]["piece"] is not None for cell in cells] == [
        cell == other for cell in cells
    ]


def test_a_free_game_needs_no_account_takes_hints_and_can_be_resumed(site, visit):
    visitor = visit(site)
    visitor.button("New free game").click()
    game = visitor.game()
    hint = ok(site.nobody.get(f"/v1/games/{game['id']}/hint"))["move"]
    visitor.button("Hint").click()
    expect(visitor.place).to_be_enabled()
    visitor.confirm(hint)
    played = visitor.game()["moves"][0]
    assert all(played[field] == hint[field] for field in ("card", "x", "y", "rotation"))
    assert visitor.api.token is None

    visitor.link("Today").click()
    visitor.link("Resume").click()
    visitor.expect_turn_after(hint)


def test_a_hints_choice_of_trees_is_kept(site, visit):
    game, move = contested_game(site.nobody)
    index, cell = passed_over(move)
    hint = move | {"prefer": [cell]}
    hint["preview"] = ok(site.nobody.post(f"/v1/games/{game['id']}/preview", hint))
    visitor = visit(site, f"/#/game/{game['id']}")
    visitor.page.route("**/hint", lambda route: route.fulfill(json={"move": hint}))

    visitor.button("Hint").click()
    expect(visitor.coach).to_contain_text(f"would be {hint['preview']['score']} ")
    visitor.page.keyboard.press("Enter")
    expect(visitor.dialog.get_by_role("radio").nth(index)).to_be_checked()
    visitor.answer("Place")
    visitor.expect_score(hint["preview"]["score"])


def test_the_keys_work_in_any_layout_and_after_the_guide_which_back_closes(site, visit):
    game, visitor = free_game(site, visit)
    visitor.button("How to play").click()
    expect(visitor.dialog).to_be_visible()
    visitor.page.go_back()
    expect(visitor.dialog).to_have_count(0)
    assert visitor.game()["id"] == game["id"]

    keyboard = visitor.page.context.new_cdp_session(visitor.page)
    for key, code in (("к", "KeyR"), ("ρ", "KeyR"), ("r", "KeyO"), ("т", "KeyN")):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    expect(visitor.page.locator("[aria-pressed=true]")).to_have_attribute(
        "style", "--turn: 270deg;"
    )
    expect(visitor.place).to_be_enabled()


@pytest.mark.parametrize("variant", ["classic", "recipes"])
def test_a_previews_labels_add_up_to_its_total(site, visit, variant):
    game = site.nobody.start("free", seed="first-grove-11", variant=variant)
    game = site.nobody.play(game, until_turn=3)
    game = site.nobody.play(ok(site.nobody.move(game, toll_move(site, game))), until_turn=5)
    visitor = visit(site, f"/#/game/{game['id']}")
    expect(visitor.place).to_be_visible()
    # In the page, since a round trip for each of these hundreds of moves would take a minute.
    previews = visitor.page.evaluate(
        """() => {
            const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
            const all = (selector) => [...document.querySelectorAll(selector)];
            const number = (element) => Number(element.textContent.replace("\\u2212", "-"));
            return ["1", "r", "r", "r", "2", "r", "r", "r"].flatMap((key) => {
                press(key);
                return all(".spot").map(() => {
                    press("n");
                    return {
                        total: number(document.querySelector(".place b")),
                        labels: all(".hover-pieces .change text").map(number),
                        toll: all(".hover-pieces .change [href='#squirrel']").length > 0,
                    };
                });
            });
        }"""
    )
    moves = site.nobody.choose(game, list)
    assert sorted(each["total"] for each in previews) == sorted(
        move["preview"]["score"] - game["score"] for move in moves
    )
    assert [each for each in previews if sum(each["labels"]) != each["total"]] == []
    assert any(each["toll"] for each in previews)
    assert any(min(each["labels"], default=0) < -1 for each in previews), "no die was covered"


def toll_move(site, game):
    moves = [move for move in site.nobody.choose(game, list) if move["squirrel"]]
    return max(moves, key=lambda move: move["preview"]["score"])
