"""Editions: their content, its checks, and the hash that names them."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from typing import Any

from citrusy.engine.cards import CARD_IDS, FRUITS, GLADE, Card, Face
from citrusy.engine.errors import EditionError
from citrusy.engine.fields import Fields, quoted
from citrusy.engine.recipes import KINDS, Recipe, RecipeParams
from citrusy.engine.spots import PIECE_VALUES

# Changing the canonical form renames every edition, so it needs a new number here.
_CANONICAL_FORM = b"citrusy-edition-1\n"

# No kind counts past 108, the pairs of neighbours in 54 cells, so scores stay within ±25,000.
MAX_REWARD = 100
MAX_SQUIRREL_COST = 100
MAX_THRESHOLD = 10_000
MAX_ENTRIES = 50

RECIPE_FIELDS = ("key", "name", "text", "kind", "target")


@dataclass(frozen=True, slots=True)
class Title:
    """What a finished classic game earns."""

    key: str
    """A stable name, to translate it by."""
    text: str
    """The title as it is shown."""
    min_score: int | None
    """The least score that earns it. The lowest title has none."""


@dataclass(frozen=True, slots=True, eq=False)
class Edition:
    """All that games are dealt from and scored by."""

    id: str
    """A SHA-256 of the rest."""
    name: str
    """What its author calls it."""
    cards: tuple[Card, ...]
    """The 18 cards, by id."""
    recipes: tuple[Recipe, ...]
    """The recipe on each card's back, in the same order."""
    titles: tuple[Title, ...]
    """The titles, from the lowest."""
    squirrel_cost: int
    """The points lost, once, for spending the squirrel."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Edition) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Edition {self.name!r} {self.id[:12]}>"

    def to_data(self) -> dict[str, Any]:
        """The edition as JSON data, the same as in the API."""
        data: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return data

    @staticmethod
    def from_data(data: object) -> "Edition":
        """Read what `to_data` gave, and check it against its `id`. Raises EditionError."""
        fields = Fields(data, "The edition")
        fields.allow("id", "name", "cards", "recipes", "titles", "squirrel_cost")
        cards = [_card_from_data(entry) for entry in fields.entries("cards", MAX_ENTRIES)]
        recipes = [_recipe_from_data(entry) for entry in fields.entries("recipes", MAX_ENTRIES)]
        edition = assemble(fields, cards, recipes)
        if fields.value("id") != edition.id:
            fields.fail(f"its id does not match its content, whose id is {edition.id}")
        return edition


def assemble(fields: Fields, cards: Sequence[Card], recipes: Sequence[Recipe]) -> Edition:
    """Check the parts as a whole, read the rest from `fields`, and name the result."""
    _check_one_each([card.id for card in cards], "Card {}")
    _check_one_each([recipe.card for recipe in recipes], "Card {}'s recipe")
    first_with_key: dict[str, int] = {}
    for recipe in recipes:
        if (other := first_with_key.setdefault(recipe.key, recipe.card)) != recipe.card:
            raise EditionError(f"Card {recipe.card}'s recipe: card {other}'s has the same key.")
    edition = Edition(
        id="",
        name=fields.text("name", 60),
        cards=tuple(sorted(cards, key=lambda card: card.id)),
        recipes=tuple(sorted(recipes, key=lambda recipe: recipe.card)),
        titles=_read_titles(fields),
        squirrel_cost=(
            fields.number("squirrel_cost", 0, MAX_SQUIRREL_COST) if "squirrel_cost" in fields else 0
        ),
    )
    return replace(edition, id=_content_hash(edition))


def _content_hash(edition: Edition) -> str:
    # Nulls are left out, so a setting added in a later release renames no edition.
    content = asdict(edition, dict_factory=lambda pairs: {k: v for k, v in pairs if v is not None})
    del content["id"]
    text = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(_CANONICAL_FORM + text.encode()).hexdigest()


def _check_one_each(numbers: list[int], place: str) -> None:
    for number in CARD_IDS:
        if numbers.count(number) > 1:
            raise EditionError(f"{place.format(number)} is given more than once.")
    for number in CARD_IDS:
        if number not in numbers:
            raise EditionError(f"{place.format(number)} is missing: an edition has cards 1 to 18.")


def _read_key(fields: Fields, default: str) -> str:
    key = fields.text("key", 40).lower() if "key" in fields else default
    if not re.fullmatch(r"[a-z0-9_-]+", key):
        fields.fail(f"the key {quoted(key)} may hold only letters a to z, digits, _ and -")
    return key


def _read_titles(edition: Fields) -> tuple[Title, ...]:
    titles: list[Title] = []
    for number, entry in enumerate(edition.entries("titles", MAX_ENTRIES), start=1):
        fields = Fields(entry, f"Title {number}")
        fields.allow("key", "text", "min_score")
        min_score = None
        if "min_score" in fields:
            min_score = fields.number("min_score", -MAX_THRESHOLD, MAX_THRESHOLD)
        key = _read_key(fields, "lowest" if min_score is None else f"from_{min_score}")
        if any(title.min_score == min_score for title in titles):
            fields.fail(
                "min_score is missing, and only the lowest title goes without one"
                if min_score is None
                else f"an earlier title has min_score {min_score} too"
            )
        if any(title.key == key for title in titles):
            fields.fail(f"an earlier title has the key {quoted(key)} too")
        titles.append(Title(key, fields.text("text", 80), min_score))
    titles.sort(key=lambda title: (title.min_score is not None, title.min_score))
    if titles[0].min_score is not None:
        edition.fail("leave min_score out of the lowest title, so that every score has a title")
    return tuple(titles)


def read_recipe(card: int, fields: Fields, settings: Fields, beside: Sequence[str] = ()) -> Recipe:
    """A recipe from its own fields and its settings, which may stand `beside` other names."""
    kind = fields.choice("kind", KINDS)
    settings.allow(*beside, "reward", *KINDS[kind].required, *KINDS[kind].optional)
    for name in KINDS[kind].required:
        settings.value(name)

    def fruit(name: str) -> Any:
        return settings.choice(name, FRUITS) if name in settings else None

    def number(name: str, lowest: int, highest: int) -> int | None:
        return settings.number(name, lowest, highest) if name in settings else None

    params = RecipeParams(
        reward=settings.number("reward", -MAX_REWARD, MAX_REWARD),
        fruit=fruit("fruit"),
        other_fruit=fruit("other_fruit"),
        min_value=number("min_value", min(PIECE_VALUES), max(PIECE_VALUES)),
        max_value=number("max_value", min(PIECE_VALUES), max(PIECE_VALUES)),
        size=number("size", 1, 16),
        direction=(
            settings.choice("direction", ("rows", "columns")) if "direction" in settings else None
        ),
    )
    lowest, highest = params.min_value or 0, params.max_value or max(PIECE_VALUES)
    if not any(lowest <= value <= highest for value in PIECE_VALUES):
        settings.fail("no piece has a value from min_value to max_value")
    return Recipe(
        card=card,
        key=_read_key(fields, f"card_{card}"),
        name=fields.text("name", 60),
        text=fields.text("text", 300),
        kind=kind,
        params=params,
        target=fields.number("target", -MAX_THRESHOLD, MAX_THRESHOLD),
    )


def _recipe_from_data(entry: object) -> Recipe:
    fields = Fields(entry, "A recipe")
    card = fields.number("card", min(CARD_IDS), max(CARD_IDS))
    fields.place = f"Card {card}'s recipe"
    fields.allow("card", "params", *RECIPE_FIELDS)
    return read_recipe(card, fields, Fields(fields.value("params"), fields.place))


def _card_from_data(entry: object) -> Card:
    fields = Fields(entry, "A card")
    card = fields.number("id", min(CARD_IDS), max(CARD_IDS))
    fields.place = f"Card {card}"
    fields.allow("id", "cells")
    rows = []
    for row in fields.entries("cells", MAX_ENTRIES):
        if not isinstance(row, list | tuple) or len(row) != 2:
            fields.fail("each row of cells must be a list of 2 cells")
        rows.append(tuple(_face_from_data(Fields(cell, fields.place)) for cell in row))
    if len(rows) != 3:
        fields.fail("cells must have 3 rows")
    return Card(card, tuple(rows))


def _face_from_data(fields: Fields) -> Face:
    fields.allow("fruit", "count")
    if "fruit" in fields:
        return Face(fields.choice("fruit", FRUITS), fields.number("count", 1, 2))
    fields.number("count", 0, 0)
    return GLADE
