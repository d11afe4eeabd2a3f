"""Recipes, and the kinds of counting that they are made from.

A recipe is worth its `reward` times the count of its kind. Most kinds count with *masks*: the
grove as one big number with a byte for each cell, 1 where the cell qualifies. Shifting a mask by
a byte, or by a row of bytes, moves every cell onto its neighbour.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from citrusy.engine.cards import FRUITS, GLADE, Fruit
from citrusy.engine.spots import BASKET, DICE_PER_FRUIT, SQUIRREL, WHEELBARROW, Spot, table


@dataclass(frozen=True, slots=True)
class RecipeParams:
    """A recipe's settings. One that the recipe does not use is null."""

    reward: int
    """The points for each thing counted."""
    fruit: Fruit | None = None
    """Only this fruit counts."""
    other_fruit: Fruit | None = None
    """The second fruit of a pair."""
    min_value: int | None = None
    """Only pieces of at least this value count."""
    max_value: int | None = None
    """Only pieces of at most this value count."""
    size: int | None = None
    """How many it takes to make a set, a group or a line."""
    direction: str | None = None
    """`rows` or `columns`."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """The back of a card: an extra way to score."""

    card: int
    """The id of its card."""
    key: str
    """A stable name, to translate it by."""
    name: str
    """Its name as it is shown."""
    text: str
    """Its rule, in words."""
    kind: str
    """What it counts: `pieces`, `fruit_sets`, `equal_values`, `different_values`, `neighbours`,
    `largest_group`, `groups`, `lone_pieces`, `edge_pieces`, `inner_pieces`, `lines`,
    `longest_run`, `glades`, `glade_pieces`, `beside_glade`, `bare_trees`, `grove_length`,
    `beside_squirrel`, `no_squirrel`, `all_dice` or `piece_values`."""
    params: RecipeParams
    """The settings of that kind."""
    target: int
    """Its share of the game's target."""


@dataclass(frozen=True, slots=True)
class ScoredRecipe(Recipe):
    """A recipe in a game."""

    points: int
    """What it is worth now."""


# A count looks at a position's cells and stride.
Count = Callable[[bytes, int], int]

_GROVE = table(lambda spot: spot.face is not None)
_GLADES = table(lambda spot: spot.face == GLADE)
_EMPTY_GLADES = table(lambda spot: spot == Spot(GLADE))
_STANDING = table(lambda spot: spot.worth > 0)


def _fits(spot: Spot, params: RecipeParams, fruit: Fruit | None) -> bool:
    return (
        spot.piece is not None
        and fruit in (None, spot.piece.fruit)
        and (params.min_value or 0) <= spot.piece.value <= (params.max_value or WHEELBARROW)
    )


def _chosen(params: RecipeParams, fruit: Fruit | None) -> bytes:
    """The table of the pieces on trees that have this fruit and a value that the recipe wants."""
    return table(lambda spot: spot.tree is not None and _fits(spot, params, fruit))


def _mask(cells: bytes, which: bytes) -> int:
    return int.from_bytes(cells.translate(which), "little")


def _beside(mask: int, stride: int) -> int:
    return mask << 8 | mask >> 8 | mask << 8 * stride | mask >> 8 * stride


def _surrounded(mask: int, stride: int) -> int:
    return mask << 8 & mask >> 8 & mask << 8 * stride & mask >> 8 * stride


def _group_sizes(mask: int, stride: int) -> Iterator[int]:
    while mask:
        group, grown = 0, mask & -mask
        while grown != group:
            group, grown = grown, (grown | _beside(grown, stride)) & mask
        yield group.bit_count()
        mask ^= group


def _steps(params: RecipeParams, stride: int) -> tuple[int, ...]:
    """The distance between neighbours along each direction that the recipe wants."""
    return {"rows": (1,), "columns": (stride,), None: (1, stride)}[params.direction]


def _lines_of(marks: bytes, stride: int, step: int) -> list[bytes]:
    if step == 1:
        return [marks[start : start + stride] for start in range(0, len(marks), stride)]
    return [marks[column::stride] for column in range(stride)]


def _tally(which: bytes) -> Count:
    return lambda cells, _: cells.translate(which).count(1)


def _pieces(params: RecipeParams) -> Count:
    return _tally(_chosen(params, params.fruit))


def _fruit_sets(params: RecipeParams) -> Count:
    by_fruit = [_chosen(params, fruit) for fruit in FRUITS]
    return lambda cells, _: min([cells.translate(which).count(1) for which in by_fruit])


def _values(params: RecipeParams) -> Callable[[bytes], bytes]:
    values = table(lambda spot: spot.worth if _fits(spot, params, params.fruit) else 0)
    others = bytes(code for code, value in enumerate(values) if not value)
    return lambda cells: cells.translate(values, others)


def _piece_values(params: RecipeParams) -> Count:
    values = _values(params)
    return lambda cells, _: sum(values(cells))


def _all_dice(params: RecipeParams) -> Count:
    dice = replace(params, max_value=BASKET)
    by_fruit = [_chosen(dice, fruit) for fruit in FRUITS if params.fruit in (None, fruit)]
    return lambda cells, _: sum(
        [cells.translate(each).count(1) == DICE_PER_FRUIT for each in by_fruit]
    )


def _equal_values(params: RecipeParams) -> Count:
    values, size = _values(params), params.size or 1
    return lambda cells, _: sum([n // size for n in Counter(values(cells)).values()])


def _different_values(params: RecipeParams) -> Count:
    values = _values(params)
    return lambda cells, _: len(set(values(cells)))


def _neighbours(params: RecipeParams) -> Count:
    ones, others = _chosen(params, params.fruit), _chosen(params, params.other_fruit)

    def count(cells: bytes, stride: int) -> int:
        one, other = _mask(cells, ones), _mask(cells, others)
        across = one & other >> 8 | other & one >> 8
        down = one & other >> 8 * stride | other & one >> 8 * stride
        return across.bit_count() + down.bit_count()

    return count


def _largest_group(params: RecipeParams) -> Count:
    chosen = _chosen(params, params.fruit)
    return lambda cells, stride: max(_group_sizes(_mask(cells, chosen), stride), default=0)


def _groups(params: RecipeParams) -> Count:
    chosen, size = _chosen(params, params.fruit), params.size or 1
    return lambda cells, stride: sum(n >= size for n in _group_sizes(_mask(cells, chosen), stride))


def _placed(params: RecipeParams, landmark: bytes, where: Callable[[int, int], int]) -> Count:
    """Count the chosen pieces whose cells lie in the mask that `where` makes of a landmark's."""
    chosen = _chosen(params, params.fruit)
    return lambda cells, stride: (
        _mask(cells, chosen) & where(_mask(cells, landmark), stride)
    ).bit_count()


def _lone_pieces(params: RecipeParams) -> Count:
    return _placed(params, _STANDING, lambda mask, stride: ~_beside(mask, stride))


def _edge_pieces(params: RecipeParams) -> Count:
    return _placed(params, _GROVE, lambda mask, stride: ~_surrounded(mask, stride))


def _lines(params: RecipeParams) -> Count:
    chosen, size = _chosen(params, params.fruit), params.size or 1

    def count(cells: bytes, stride: int) -> int:
        marks = cells.translate(chosen)
        return sum(
            [
                line.count(1) >= size
                for step in _steps(params, stride)
                for line in _lines_of(marks, stride, step)
            ]
        )

    return count


def _longest_run(params: RecipeParams) -> Count:
    chosen = _chosen(params, params.fruit)

    def count(cells: bytes, stride: int) -> int:
        longest, pieces = 0, _mask(cells, chosen)
        for step in _steps(params, stride):
            run, length = pieces, 0
            while run:
                run, length = run & run >> 8 * step, length + 1
            longest = max(longest, length)
        return longest

    return count


def _glade_pieces(params: RecipeParams) -> Count:
    return _tally(table(lambda spot: spot.face == GLADE and _fits(spot, params, params.fruit)))


def _bare_trees(params: RecipeParams) -> Count:
    wanted = (params.fruit,) if params.fruit else FRUITS
    return _tally(table(lambda spot: spot.tree in wanted and spot == Spot(spot.face)))


def _grove_length(params: RecipeParams) -> Count:
    def count(cells: bytes, stride: int) -> int:
        marks = cells.translate(_GROVE)
        height = marks.rindex(1) // stride - marks.index(1) // stride + 1
        width = sum([1 in marks[column::stride] for column in range(stride)])
        return {"rows": width, "columns": height, None: max(width, height)}[params.direction]

    return count


class Kind(NamedTuple):
    """How to count, and which settings besides `reward` a recipe may and must give."""

    counter: Callable[[RecipeParams], Count]
    optional: tuple[str, ...] = ()
    required: tuple[str, ...] = ()


_FILTERS = ("fruit", "min_value", "max_value")
KINDS = {
    "pieces": Kind(_pieces, _FILTERS),
    "fruit_sets": Kind(_fruit_sets, ("min_value", "max_value")),
    "equal_values": Kind(_equal_values, _FILTERS, ("size",)),
    "different_values": Kind(_different_values, _FILTERS),
    "neighbours": Kind(_neighbours, (*_FILTERS, "other_fruit")),
    "largest_group": Kind(_largest_group, _FILTERS),
    "groups": Kind(_groups, _FILTERS, ("size",)),
    "lone_pieces": Kind(_lone_pieces, _FILTERS),
    "edge_pieces": Kind(_edge_pieces, _FILTERS),
    "inner_pieces": Kind(lambda params: _placed(params, _GROVE, _surrounded), _FILTERS),
    "lines": Kind(_lines, (*_FILTERS, "direction"), ("size",)),
    "longest_run": Kind(_longest_run, (*_FILTERS, "direction")),
    "glades": Kind(lambda _: _tally(_EMPTY_GLADES)),
    "glade_pieces": Kind(_glade_pieces, _FILTERS),
    "beside_glade": Kind(lambda params: _placed(params, _GLADES, _beside), _FILTERS),
    "bare_trees": Kind(_bare_trees, ("fruit",)),
    "grove_length": Kind(_grove_length, ("direction",)),
    "beside_squirrel": Kind(lambda params: _placed(params, SQUIRREL, _beside), _FILTERS),
    "no_squirrel": Kind(lambda _: lambda cells, _: 1 not in cells.translate(SQUIRREL)),
    "all_dice": Kind(_all_dice, ("fruit",)),
    "piece_values": Kind(_piece_values, _FILTERS),
}


@lru_cache(maxsize=256)
def counter(kind: str, params: RecipeParams) -> Count:
    """The count that a recipe multiplies by its reward, with its tables built once."""
    return KINDS[kind].counter(params)
