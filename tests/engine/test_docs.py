"""The manual says what the engine does."""

import doctest
import inspect
import re
from pathlib import Path

from citrusy.engine import BUILTIN_EDITION, Recipe, parse_edition
from citrusy.engine.recipes import KINDS
from tests.engine.pictures import BUILTIN_TOML

DOCS = Path(__file__).parents[2] / "docs"
RULES, EDITIONS = ((DOCS / name).read_text("utf-8") for name in ("rules.md", "editions.md"))


def test_the_library_example_runs():
    failed, attempted = doctest.testfile(str(DOCS / "rules.md"), False, encoding="utf-8")
    assert attempted > failed == 0


def test_the_built_in_recipes_and_titles_are_listed():
    for recipe in BUILTIN_EDITION.recipes:
        assert f"| {recipe.card} | {recipe.name} | {recipe.text} | {recipe.target} |" in RULES
    for title in BUILTIN_EDITION.titles[1:]:
        assert f"| from {title.min_score} | {title.text} |" in RULES


def test_every_kind_is_listed_with_its_settings():
    for name, kind in KINDS.items():
        settings = re.search(rf"^\| `{name}` \|.*\|(.*)\|$", EDITIONS, re.MULTILINE)[1]
        listed = re.findall(r"\w+", settings.replace("filters", "fruit min_value max_value"))
        assert set(listed) == {*kind.optional, *kind.required}, name
        assert f"`{name}`" in inspect.getsource(Recipe)


def test_the_sample_file_is_the_start_of_an_edition():
    sample = re.search(r"```toml\n(.*?)```", EDITIONS, re.DOTALL)[1]
    edition = parse_edition(
        (sample + BUILTIN_TOML[BUILTIN_TOML.index("[[cards]]\nid = 2") :]).encode()
    )
    assert (edition.squirrel_cost, edition.recipes[0].key) == (1, "card_1")
    assert [title.key for title in edition.titles] == ["lowest", "from_40"]
