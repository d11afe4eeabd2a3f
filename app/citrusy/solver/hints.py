"""Hints, from what the player can see.

A few promising moves are each played a little further, against the same imagined piles. After
each round the worse half drops out, so most of the effort goes to the close contenders.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import count

from citrusy.engine import Game, IllegalMove, LegalMove, shuffle
from citrusy.engine.cards import CARD_IDS
from citrusy.engine.game import Table, table_of
from citrusy.solver.beam import advance, moves_to, search
from citrusy.solver.evaluation import POINT, prospect
from citrusy.solver.lines import as_legal_move
from citrusy.solver.screen import Node

_CANDIDATES = 12
_PLAYOUT_TURNS, _PLAYOUT_WIDTH = 3, 3
# Playouts in each round, shared among its candidates. Recipes make a playout slower.
_PLAYOUTS, _PLAYOUTS_WITH_RECIPES = 48, 36
# Wide enough to make all the moves of an ordinary turn, whatever the screen thinks of them.
_EXACT_WIDTH = 2000


def hint(game: Game) -> LegalMove:
    """A good move, chosen without the seed or the pile. Raises IllegalMove after the end."""
    if game.finished:
        raise IllegalMove("game_finished", "The game is over, so there is no move to suggest.")
    seen = table_of(game)
    if game.pile:
        shown = {game.first_card, *seen.hand, *(played.card for played in game.moves)}
        shown |= {recipe.card for recipe in game.recipes}
        best = _best_candidate(seen, _imagined_piles(set(CARD_IDS) - shown, game.pile))
    else:
        best = search(seen, (), _EXACT_WIDTH)
    return as_legal_move(game, moves_to(best)[0])


def _imagined_piles(unseen: Set[int], size: int) -> Iterator[list[int]]:
    """Piles from fixed shuffles. In each run of them, every unseen card comes first once."""
    for number in count():
        cards = [card for card in shuffle(f"hint-{number}") if card in unseen]
        for start in range(len(cards)):
            yield (cards[start:] + cards[:start])[:size]


def _best_candidate(seen: Table, piles: Iterator[list[int]]) -> Node:
    # The card drawn here is of no account: each playout replaces it with its own.
    ranked, _ = advance(seen, [Node(seen.position, seen.hand)], next(piles), _EXACT_WIDTH)
    candidates = ranked[:_CANDIDATES]
    playouts = _PLAYOUTS_WITH_RECIPES if seen.scoring.recipes else _PLAYOUTS
    totals = dict.fromkeys(range(len(candidates)), 0)
    while len(totals) > 1:
        for _ in range(playouts // len(totals)):
            pile = next(piles)
            for number in totals:
                totals[number] += _playout(seen, candidates[number], pile)
        totals = dict(sorted(totals.items(), key=lambda item: -item[1])[: len(totals) // 2])
    return candidates[next(iter(totals))]


def _playout(seen: Table, candidate: Node, pile: Sequence[int]) -> int:
    """The best prospect a few turns after the candidate, if the pile is this one."""
    beam = [Node(candidate.position, (candidate.hand[0], pile[0]))]
    turns = min(_PLAYOUT_TURNS, len(pile) + 1)
    for drawn in range(1, turns + 1):
        beam, stuck = advance(seen, beam, pile[drawn:], _PLAYOUT_WIDTH)
        if not beam:
            return POINT * max(seen.scoring.score(node.position) for node in stuck)
    return prospect(beam[0].position, seen.scoring, len(pile) + 1 - turns)
