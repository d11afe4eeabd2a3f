"""Seeded games, steered into the rare cases, in which the engine must agree with `naive`."""

import random
from collections import Counter
from dataclasses import astuple

import pytest

from citrusy.engine import BUILTIN_EDITION, VARIANTS, Cell, Game, IllegalMove, Move, RecipeParams
from citrusy.engine.game import table_of
from citrusy.engine.recipes import KINDS, counter
from tests.engine.naive import FRUITS, TURNED, NaiveGame, reading_order
from tests.engine.pictures import PLAIN_CARDS, edition_of

EDITIONS = [
    BUILTIN_EDITION,
    edition_of("O2 O1 / O2 O2 / .. Y2", "O2 O2 / O1 .. / O2 G1", squirrel_cost=1),
    edition_of("Y2 Y2 / G2 G2 / G1 Y1", "G2 Y2 / G2 Y2 / .. O1", squirrel_cost=3),
    PLAIN_CARDS,
]
RARE_CASES = {
    "contested die",
    "contested wheelbarrow",
    "prefer changed the result",
    "no_die_left",
    "clash on the wheelbarrow",
    "clash on a die",
    "a returned die is used at once",
    "a 10 stays 10",
    "the wheelbarrow moves up",
    "stuck",
    "card_not_in_hand",
    "no_overlap",
    "covers_squirrel",
    "too_many_clashes",
    "squirrel_required",
    "squirrel_not_needed",
}


def cases(game, preview):
    found = {f"contested {contest.kind}" for contest in preview.contested}
    for event in preview.events:
        found.add(event.type)
        if event.type == "piece_removed":
            found.add("clash on the wheelbarrow" if event.before == 15 else "clash on a die")
        if event.type == "die_placed" and not getattr(game.supply, event.fruit):
            found.add("a returned die is used at once")
        if event.type == "piece_lifted" and event.before >= 10:
            found.add("a 10 stays 10" if event.before == 10 else "the wheelbarrow moves up")
    return found


def assert_same_state(game, naive):
    grove = [
        (c.x, c.y, c.fruit, c.count, c.squirrel, c.piece and astuple(c.piece)[1:])
        for c in game.grove
    ]
    assert grove == [
        (*place, *naive.faces[place], place == naive.squirrel, naive.pieces.get(place))
        for place in sorted(naive.faces, key=reading_order)
    ]
    spare = (not naive.wheelbarrow_won, naive.squirrel is None)
    assert astuple(game.supply) == (*map(naive.dice_left, FRUITS), *spare)
    assert ([card.id for card in game.hand], game.pile) == (naive.hand, len(naive.pile))
    assert astuple(game.score_parts) == naive.score_parts()
    assert game.score == sum(naive.score_parts())
    assert sum(recipe.points for recipe in game.recipes) == game.score_parts.recipes


def assert_same_preview(preview, after, events, contests):
    assert [astuple(event) for event in preview.events] == events
    assert {astuple(contest) for contest in preview.contested} == set(contests)
    assert preview.score == sum(after.score_parts())


def check_refusals(game, naive, rng, reached):
    for _ in range(6):
        x, y = (n + rng.randint(-4, 2) for n in rng.choice(list(naive.faces)))
        move = rng.choice([*naive.hand * 4, 1]), x, y, rng.choice(list(TURNED)), rng.random() < 0.3
        if fault := naive.fault(*move):
            with pytest.raises(IllegalMove) as refusal:
                game.play(Move(*move))
            assert refusal.value.code == fault
            reached[fault] += 1
        else:
            game.play(Move(*move))


def check_recipe_kinds(game, naive, rng, counts):
    position = table_of(game).position
    for name, kind in KINDS.items():
        settings = {
            "fruit": rng.choice(FRUITS),
            "other_fruit": rng.choice(FRUITS),
            "min_value": rng.choice([3, 4, 5, 10]),
            "max_value": rng.choice([4, 6, 10]),
            "size": rng.randint(1, 3),
            "direction": rng.choice(["rows", "columns"]),
        }
        used = [*kind.required, *(each for each in kind.optional if rng.random() < 0.3)]
        params = {each: settings[each] for each in used}
        count = counter(name, RecipeParams(1, **params))(position.cells, position.stride)
        assert count == naive.count(name, params), (name, params)
        counts[name].add(count)


def play_steered(number, reached, counts):
    rng = random.Random(number)
    deal = f"naive-{number}", rng.choice(VARIANTS), EDITIONS[number % len(EDITIONS)]
    game, naive = Game.deal(*deal), NaiveGame(*deal[:2], deal[2].to_data())
    while True:
        assert_same_state(game, naive)
        legal = game.legal_moves(preview=True)
        assert [(m.card, m.x, m.y, m.rotation, m.squirrel) for m in legal] == naive.legal_moves()
        assert game.finished == (not legal)
        if not legal:
            reached["stuck"] += bool(game.hand)
            return
        check_refusals(game, naive, rng, reached)
        for move in rng.sample(legal, min(4, len(legal))):
            assert_same_preview(move.preview, *naive.play(move.card, move.x, move.y, move.rotation))

        def appeal(move, game=game):
            novelty = sum(40 / (1 + reached[c]) for c in cases(game, move.preview) & RARE_CASES)
            return move.preview.score + novelty + 4 * rng.random() - 5 * move.squirrel

        chosen = max(legal, key=appeal)
        prefer = [cell for contest in chosen.preview.contested for cell in contest.cells]
        prefer += [Cell(chosen.x, chosen.y), Cell(99, 0)]
        prefer = rng.sample(prefer, rng.randint(0, len(prefer)))
        move = Move(
            chosen.card, chosen.x, chosen.y, chosen.rotation, chosen.squirrel, tuple(prefer)
        )
        preview = game.preview(move)
        result = naive.play(move.card, move.x, move.y, move.rotation, [astuple(c) for c in prefer])
        assert_same_preview(preview, *result)
        reached.update(cases(game, preview))
        reached["prefer changed the result"] += preview != chosen.preview

        game, naive = game.play(move), result[0]
        assert (game.moves[-1].move, game.moves[-1].events) == (move, preview.events)
        if len(game.moves) % 4 == 0:
            check_recipe_kinds(game, naive, rng, counts)


@pytest.mark.parametrize("games", [16, pytest.param(120, marks=pytest.mark.slow)])
def test_the_engine_agrees_with_a_naive_one(games):
    reached, counts = Counter(), {kind: set() for kind in KINDS}
    for number in range(games):
        play_steered(number, reached, counts)
    assert RARE_CASES - set(+reached) == set()
    assert [kind for kind, seen in counts.items() if len(seen) < 2] == []
