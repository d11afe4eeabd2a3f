"""Everything that one cell of the grove can be, and the rule for covering one cell.

There are only 77 such spots. Each has a one-byte code, so a grove is a `bytes` object, and a
question about all its cells is one `bytes.translate` with a table made by `table`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple
from zlib import adler32

from citrusy.engine.cards import FACES, FRUITS, GLADE, Face, Fruit
from citrusy.engine.values import Piece

HIGHEST_PIP = 6
BASKET = 10
WHEELBARROW = 15
DICE_PER_FRUIT = 5
PIECE_VALUES = (2, 3, 4, 5, HIGHEST_PIP, BASKET, WHEELBARROW)


class Spot(NamedTuple):
    """A cell's top face (none outside the grove), and what stands on it."""

    face: Face | None
    piece: Piece | None = None
    squirrel: bool = False

    @property
    def tree(self) -> Fruit | None:
        return self.face.fruit if self.face else None

    @property
    def colour(self) -> Fruit | None:
        return self.piece.fruit if self.piece else self.tree

    @property
    def worth(self) -> int:
        """What the spot adds to the score: pieces on glades count nothing."""
        return self.piece.value if self.piece and self.tree else 0


def _piece(fruit: Fruit, value: int) -> Piece:
    return Piece("wheelbarrow" if value == WHEELBARROW else "die", fruit, value)


SPOTS = (
    Spot(None),
    *(Spot(face) for face in FACES),
    *(Spot(face, squirrel=True) for face in FACES if face.fruit),
    *(
        Spot(face, _piece(fruit, value))
        for fruit in FRUITS
        for value in PIECE_VALUES
        for face in FACES
        if face.fruit in (fruit, None)
    ),
)
CODES = {spot: code for code, spot in enumerate(SPOTS)}


def table(measure: Callable[[Spot], int]) -> bytes:
    """A `bytes.translate` table that turns each spot's code into a number from 0 to 255."""
    return bytes(map(measure, SPOTS)).ljust(256, b"\0")


SQUIRREL = table(lambda spot: spot.squirrel)


def total(cells: bytes, numbers: bytes) -> int:
    """The sum of a table's numbers over a grove.

    The low half of an Adler-32 checksum is one more than the sum of the bytes (up to 65,520), and
    comes three times sooner than `sum`.
    """
    return (adler32(cells.translate(numbers)) & 0xFFFF) - 1


# What a move can take from the supply. The dice come first, in the order of FRUITS.
WHEELBARROW_SLOT = 3
SQUIRREL_SLOT = 4
FULL_SUPPLY = (DICE_PER_FRUIT, DICE_PER_FRUIT, DICE_PER_FRUIT, 1, 1)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What covering one cell does.

    The cell becomes `code`. If it `needs` something (a slot of the supply) and gets it, it
    becomes `served` instead, and may send a die back to the slot `returns`.
    """

    code: int
    needs: int | None = None
    served: int = 0
    returns: int | None = None


def _cover(below: Spot, face: Face) -> Outcome:
    """The rule for one cell."""
    piece = below.piece
    bare = CODES[Spot(face)]
    if below.squirrel:  # It would take a second squirrel, so it is never legal.
        return Outcome(bare, SQUIRREL_SLOT)
    if below.face is None or below.colour is None:
        return Outcome(bare)
    if face.fruit is None:
        return Outcome(CODES[Spot(GLADE, piece)])

    die_slot = FRUITS.index(below.colour)
    if face.fruit != below.colour:
        returns = die_slot if piece and piece.kind == "die" else None
        return Outcome(bare, SQUIRREL_SLOT, CODES[Spot(face, squirrel=True)], returns)
    if piece is None:
        new_die = _piece(face.fruit, below.face.count + face.count)
        return Outcome(bare, die_slot, CODES[Spot(face, new_die)])

    lifted = CODES[Spot(face, piece)]
    if piece.value == WHEELBARROW:
        return Outcome(lifted)
    if piece.value == BASKET:
        wheelbarrow = _piece(face.fruit, WHEELBARROW)
        return Outcome(lifted, WHEELBARROW_SLOT, CODES[Spot(face, wheelbarrow)], die_slot)
    grown = piece.value + face.count
    return Outcome(CODES[Spot(face, _piece(face.fruit, grown if grown <= HIGHEST_PIP else BASKET))])


# The one-cell rule, worked out once: by the face's place in FACES, then by the covered spot's code.
OUTCOMES = tuple(tuple(_cover(below, face) for below in SPOTS) for face in FACES)
