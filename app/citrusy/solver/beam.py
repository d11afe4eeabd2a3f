"""Beam search: play every kept position one turn on, keep the most promising, and repeat."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from heapq import nlargest
from itertools import combinations, islice
from math import ceil
from operator import itemgetter

from citrusy.engine import Cell, Move
from citrusy.engine.cards import Face
from citrusy.engine.game import Table
from citrusy.engine.position import Position, Stamp, shortages, step, with_margin
from citrusy.engine.spots import CODES, SQUIRREL_SLOT, Spot, table
from citrusy.solver.evaluation import prospect
from citrusy.solver.screen import Node, Screen

# How many screened moves are really made for each unit of width. The screen is blind to
# recipes, so with them it is trusted less; and fewer positions are kept, for the same effort.
_TRIES, _TRIES_WITH_RECIPES = 1.3, 1.6
_PLACES_WITH_RECIPES = 0.4

# The share of the width that is used, by the turns left after the move. Early on, the best line is
# seldom far down the beam; at the last move the screen is nearly exact.
_SHARE = {7: 0.1, 6: 0.1, 5: 0.5, 0: 0.1}
_NARROWEST_SHARE = 100


def _likeness(spot: Spot) -> int:
    """The fruit under a piece or the squirrel never matters again, so it tells nothing apart."""
    if spot.squirrel:
        return CODES[Spot(Face("orange", 1), squirrel=True)]
    return CODES[Spot(Face(spot.tree, 1), spot.piece) if spot.worth else spot]


_LIKENESS = table(_likeness)


def _results(
    before: Position, stamp: Stamp, anchor: int, prefer: tuple[int, ...] = ()
) -> Iterator[tuple[Position, tuple[int, ...]]]:
    """A legal placement's result, and then the others that `prefer` can give."""
    after = step(before, stamp, anchor, prefer)
    assert after is not None
    yield after, prefer
    found = shortages(before, after, stamp, anchor)
    if found and (undecided := [s for s in found if set(s.indexes).isdisjoint(prefer)]):
        # The wheelbarrow is decided first, since the die that it frees changes the other contests.
        _, available, cells = max(undecided)
        for chosen in combinations(cells, available):
            yield from _results(before, stamp, anchor, prefer + chosen)


def advance(
    seen: Table, beam: Sequence[Node], pile: Sequence[int], width: int
) -> tuple[list[Node], list[Node]]:
    """Up to `width` nodes one turn on, best first; and the nodes that have no legal move."""
    scoring = seen.scoring
    turns_left = len(pile) + len(beam[0].hand) - 1
    screen = Screen(beam, seen.stamps, scoring, turns_left)
    width = max(int(width * _SHARE.get(turns_left, 1)), min(width, _NARROWEST_SHARE))
    tries = ceil(width * (_TRIES_WITH_RECIPES if scoring.recipes else _TRIES))
    places = ceil(width * _PLACES_WITH_RECIPES) if scoring.recipes else width
    children = (
        (prospect(after, scoring, turns_left), after, parent, stamp, anchor, prefer)
        for parent, stamp, anchor in islice(screen, tries)
        for after, prefer in _results(parent.position, stamp, anchor)
    )
    if turns_left:
        ranked = sorted(children, key=itemgetter(0), reverse=True)
    else:  # Only the best end is of use.
        ranked = nlargest(1, children, key=itemgetter(0))

    kept: dict[object, Node] = {}
    for _, after, parent, stamp, anchor, prefer in ranked:
        position = with_margin(after, stamp, anchor)
        hand = (*[card for card in parent.hand if card != stamp.card], *pile[:1])
        likeness = position.cells.translate(_LIKENESS), position.stride, position.supply, hand
        if likeness not in kept:
            kept[likeness] = Node(position, hand, parent, stamp, anchor, prefer)
            if len(kept) == places:
                break
    return list(kept.values()), screen.stuck


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A search makes no reference cycles, and looking for them takes a quarter of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def search(seen: Table, pile: Sequence[int], width: int) -> Node:
    """The best end of the game found, if these cards are drawn in this order."""
    beam, ends = [Node(seen.position, seen.hand)], []
    with _collector_paused():
        while beam and beam[0].hand:
            beam, stuck = advance(seen, beam, pile, width)
            ends += stuck
            pile = pile[1:]
    return max(beam + ends, key=lambda node: seen.scoring.score(node.position))


def moves_to(node: Node) -> list[Move]:
    """The moves from the search's start to this node."""
    moves: list[Move] = []
    while node.parent and node.stamp:
        before = node.parent.position
        x, y = before.coordinates(node.anchor)
        squirrel = node.position.supply[SQUIRREL_SLOT] < before.supply[SQUIRREL_SLOT]
        prefer = tuple(Cell(*before.coordinates(index)) for index in node.prefer)
        moves.insert(0, Move(node.stamp.card, x, y, node.stamp.rotation, squirrel, prefer))
        node = node.parent
    return moves
