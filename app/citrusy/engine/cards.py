"""Cards, and how they turn."""

from dataclasses import dataclass
from typing import Literal

Fruit = Literal["orange", "lemon", "lime"]
Rotation = Literal[0, 90, 180, 270]

FRUITS: tuple[Fruit, ...] = ("orange", "lemon", "lime")
ROTATIONS: tuple[Rotation, ...] = (0, 90, 180, 270)
CARD_IDS = range(1, 19)


@dataclass(frozen=True, slots=True)
class Face:
    """One cell of a card: a tree or a glade."""

    fruit: Fruit | None
    """The tree's fruit, or null in a glade."""
    count: int
    """How many fruit the tree has: 1 or 2, and 0 in a glade."""


@dataclass(frozen=True, slots=True)
class Card:
    """A card as printed."""

    id: int
    """From 1 to 18."""
    cells: tuple[tuple[Face, ...], ...]
    """Three rows of two cells, from the top."""


GLADE = Face(None, 0)
FACES = (GLADE, *(Face(fruit, count) for fruit in FRUITS for count in (1, 2)))


def rotated(card: Card, rotation: Rotation) -> tuple[tuple[Face, ...], ...]:
    """The card's rows, from the top, after turning it clockwise."""
    if rotation not in ROTATIONS:
        raise ValueError("A rotation is 0, 90, 180 or 270.")
    rows = card.cells
    for _ in range(ROTATIONS.index(rotation)):
        rows = tuple(zip(*reversed(rows), strict=True))
    return rows
