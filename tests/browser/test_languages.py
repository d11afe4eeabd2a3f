import re
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from citrusy.engine import BUILTIN_EDITION
from tests.browser.visitor import FRONTEND

pytestmark = pytest.mark.slow


def source(visitor, path):
    """One of the game's modules, loaded from its source."""

    def send(route):
        route.fulfill(path=FRONTEND / route.request.url.removeprefix(f"{visitor.server.url}/"))

    visitor.page.route("**/src/**", send)
    return visitor.page.evaluate_handle("path => import(`/src/game/${path}`)", path)


def call(visitor, function, arguments):
    """Apply one of the client's own functions to each argument, in the page's language."""
    script = """(words, [name, items]) => {
        words.applyLanguage();
        return items.map((item) => words[name](item));
    }"""
    return source(visitor, "texts/translate.js").evaluate(script, [function, arguments])


def texts(visitor, code):
    return source(visitor, f"texts/{code}.js").evaluate("(texts, code) => texts[code]", code)


def test_every_recipe_and_title_is_in_czech_with_the_same_numbers(site, visit):
    visitor = visit(site, locale="cs-CZ")
    recipes = [asdict(recipe) for recipe in BUILTIN_EDITION.recipes]
    for recipe, czech in zip(recipes, call(visitor, "recipeTexts", recipes), strict=True):
        assert czech["name"] != recipe["name"], recipe["key"]
        assert czech["text"] != recipe["text"]
        assert re.findall(r"\d+", czech["text"]) == re.findall(r"\d+", recipe["text"])
    titles = [asdict(title) for title in BUILTIN_EDITION.titles]
    for title, czech in zip(titles, call(visitor, "titleText", titles), strict=True):
        assert czech != title["text"], title["key"]


def test_another_editions_words_are_left_as_they_are(site, visit):
    visitor = visit(site, locale="cs-CZ")
    known = asdict(BUILTIN_EDITION.recipes[0])
    recipes = [known | {"text": "9 points for each moon."}, known | {"key": "moon_pie"}]
    shown = call(visitor, "recipeTexts", recipes)
    assert [(r["name"], r["text"]) for r in shown] == [(r["name"], r["text"]) for r in recipes]
    title = asdict(BUILTIN_EDITION.titles[0]) | {"text": "Moon picker"}
    assert call(visitor, "titleText", [title]) == ["Moon picker"]


def test_every_error_code_has_a_text_and_czech_has_every_key_and_blank(site, visit):
    visitor = visit(site)
    english, czech = texts(visitor, "en"), texts(visitor, "cs")
    problem = site.http.get("/openapi.json").json()["components"]["schemas"]["Problem"]
    codes = re.findall(r"`(\w+)`", problem["properties"]["code"]["description"])
    assert "stale_turn" in codes
    assert [
        code for code in codes if czech.get(f"error.{code}") == english.get(f"error.{code}")
    ] == []

    def blanks(text):
        return set(re.findall(r"{\w+}", text if isinstance(text, str) else text["other"]))

    assert {key: blanks(text) for key, text in czech.items()} == {
        key: blanks(text) for key, text in english.items()
    }


def test_the_browsers_language_is_used_until_the_player_chooses(site, visit):
    visitor = visit(site, locale="cs-CZ")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "cs")
    expect(visitor.page.get_by_text("0 hráčů")).to_be_visible()
    visitor.link("Přátelé").click()
    visitor.submit("Kód pozvánky", "nic")
    expect(visitor.page.get_by_role("alert").last).to_contain_text("Tento kód není správný")

    visitor.button("Jazyk a vzhled").click()
    visitor.page.get_by_label("English").check()
    visitor.page.get_by_label("Tmavý").check()
    visitor.answer("Uložit")
    expect(visitor.heading("Leagues")).to_be_visible()
    visitor.page.reload()
    expect(visitor.heading("Leagues")).to_be_visible()
    expect(visitor.page.locator("body")).to_have_css("background-color", "rgb(19, 32, 27)")
