"""The position, and the one step function that games, previews and the solver all use."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple

from citrusy.engine.cards import FACES, ROTATIONS, Card, Rotation, rotated
from citrusy.engine.spots import (
    CODES,
    FULL_SUPPLY,
    OUTCOMES,
    SPOTS,
    SQUIRREL_SLOT,
    WHEELBARROW_SLOT,
    Outcome,
    Spot,
    table,
)

# A card that touches the grove sticks out by two cells at most.
MARGIN = 2
# The first card, eight cards that all stick out to one side, and both margins.
_MAX_STRIDE = 3 + 8 * MARGIN + 2 * MARGIN

WORTH = table(lambda spot: spot.worth)


# Never changed once made, but not declared frozen, which would triple the cost of making one.
@dataclass(slots=True)
class Position:
    """The grove and the supply.

    `cells` holds spot codes in reading order, `stride` to a row: the grove's bounding box, with
    an empty margin all round. Its first byte is the cell (`left`, `top`). A placement's *anchor*
    is the index of its top left cell.
    """

    cells: bytes
    stride: int
    left: int
    top: int
    supply: tuple[int, ...]

    def locate(self, x: int, y: int) -> int | None:
        column, row = x - self.left, y - self.top
        inside = 0 <= column < self.stride and 0 <= row < len(self.cells) // self.stride
        return row * self.stride + column if inside else None

    def coordinates(self, index: int) -> tuple[int, int]:
        return self.left + index % self.stride, self.top + index // self.stride


@dataclass(frozen=True, slots=True, eq=False)
class Stamp:
    """A card in one rotation, prepared for `step`. Its cells are in reading order."""

    card: int
    rotation: Rotation
    width: int
    height: int
    faces: tuple[int, ...]  # places in FACES
    outcomes: tuple[tuple[Outcome, ...], ...]
    offsets: tuple[tuple[int, ...], ...]  # from the anchor to each cell, for every stride


@lru_cache(maxsize=2)
def _offsets(width: int, height: int) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(row * stride + column for row in range(height) for column in range(width))
        for stride in range(_MAX_STRIDE + 1)
    )


def stamps_of(card: Card) -> tuple[Stamp, ...]:
    """The card in each of its four rotations."""
    stamps = []
    for rotation in ROTATIONS:
        rows = rotated(card, rotation)
        width, height = len(rows[0]), len(rows)
        faces = tuple(FACES.index(face) for row in rows for face in row)
        outcomes = tuple(OUTCOMES[face] for face in faces)
        offsets = _offsets(width, height)
        stamps.append(Stamp(card.id, rotation, width, height, faces, outcomes, offsets))
    return tuple(stamps)


def opening(first: Stamp) -> Position:
    """The position with only the first card on the table, at (0, 0)."""
    stride = first.width + 2 * MARGIN
    cells = bytearray(stride * (first.height + 2 * MARGIN))
    for offset, face in zip(first.offsets[stride], first.faces, strict=True):
        cells[MARGIN * stride + MARGIN + offset] = CODES[Spot(FACES[face])]
    return Position(bytes(cells), stride, -MARGIN, -MARGIN, FULL_SUPPLY)


def step(
    position: Position, stamp: Stamp, anchor: int, prefer: Sequence[int] = ()
) -> Position | None:
    """Lay a card that touches the grove. None if it covers the squirrel or clashes too often.

    The card may end up in the margin. The result can be scored as it is, and needs `with_margin`
    before the next step; most results are only scored.
    """
    cells, supply = bytearray(position.cells), position.supply
    claims = []
    for offset, outcomes in zip(stamp.offsets[position.stride], stamp.outcomes):  # noqa: B905
        index = anchor + offset
        outcome = outcomes[cells[index]]
        cells[index] = outcome.code
        if (slot := outcome.needs) is not None:
            # The order of service: the clash, the wheelbarrow, then each colour's new dice.
            # Within each: the player's choice, then the higher die, then reading order.
            choice = prefer.index(index) if index in prefer else inf
            claims.append((-slot, choice, -WORTH[outcome.served], index, slot, outcome))

    if claims:
        stock = list(supply)
        claims.sort()
        for _, _, _, index, slot, outcome in claims:
            if stock[slot]:
                stock[slot] -= 1
                cells[index] = outcome.served
                if outcome.returns is not None:
                    stock[outcome.returns] += 1
            elif slot == SQUIRREL_SLOT:
                return None
        supply = tuple(stock)
    return Position(bytes(cells), position.stride, position.left, position.top, supply)


def with_margin(position: Position, stamp: Stamp, anchor: int) -> Position:
    """Restore the empty margin after `step` has laid `stamp` at `anchor`."""
    cells, stride, left, top = position.cells, position.stride, position.left, position.top
    row, column = divmod(anchor, stride)
    west, east = MARGIN - column, column + stamp.width + MARGIN - stride
    north, south = MARGIN - row, row + stamp.height + MARGIN - len(cells) // stride
    if west <= 0 and east <= 0 and north <= 0 and south <= 0:
        return position
    # The grove is at least two cells each way, so a card sticks out on one side of it at most.
    if west > 0 or east > 0:
        gap = bytes(max(west, east))
        rows = gap.join([cells[start : start + stride] for start in range(0, len(cells), stride)])
        cells, left = (gap + rows, left - west) if west > 0 else (rows + gap, left)
        stride += len(gap)
    if north > 0:
        cells, top = bytes(north * stride) + cells, top - north
    elif south > 0:
        cells += bytes(south * stride)
    return Position(cells, stride, left, top, position.supply)


class Shortage(NamedTuple):
    """More cells ask for something in the supply's `slot` than are `available`."""

    slot: int
    available: int
    indexes: list[int]


def shortages(before: Position, after: Position, stamp: Stamp, anchor: int) -> list[Shortage]:
    """Where `prefer` matters in a step: some of the cells that asked got a piece, but not all."""
    orange, lemon, lime, wheelbarrow, _ = after.supply
    if orange and lemon and lime and wheelbarrow == before.supply[WHEELBARROW_SLOT]:
        return []
    asked: dict[int, list[int]] = {}
    served = [0] * len(FULL_SUPPLY)
    for offset, outcomes in zip(stamp.offsets[before.stride], stamp.outcomes):  # noqa: B905
        index = anchor + offset
        outcome = outcomes[before.cells[index]]
        if outcome.needs is not None and not after.supply[outcome.needs]:
            asked.setdefault(outcome.needs, []).append(index)
            served[outcome.needs] += after.cells[index] == outcome.served
    return [
        Shortage(slot, served[slot], indexes)
        for slot, indexes in asked.items()
        if 0 < served[slot] < len(indexes)
    ]


def spot_at(position: Position, x: int, y: int) -> Spot:
    index = position.locate(x, y)
    return SPOTS[0 if index is None else position.cells[index]]
