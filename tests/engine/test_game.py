import doctest
import pickle
from dataclasses import FrozenInstanceError, replace

import pytest
from pydantic import TypeAdapter

import citrusy.engine
from citrusy.engine import (
    BUILTIN_EDITION,
    Cell,
    Game,
    IllegalMove,
    LegalMove,
    Move,
    SeedError,
    canonical_seed,
    shuffle,
)
from tests.engine.pictures import edition_of, game_of, moves_of, stuck_game

ORANGE = "3 1 0 180, 10 2 0 180, 7 3 0 0, 9 2 2 90, 13 2 0 270, 1 1 2 90 !, 15 -1 0 270, 14 0 -1 0"
GROVE = "18 -1 2 90, 10 0 2 0, 5 1 1 0, 13 1 1 90, 16 -1 0 180, 14 -1 2 90, 15 -1 0 180, 1 -2 0 270"


def played(seed, line, *deal):
    game = Game.deal(seed, *deal)
    for move in moves_of(line):
        game = game.play(move)
    return game


def refusal(game, move):
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    return caught.value


@pytest.mark.parametrize(
    ("seed", "order"),
    [
        ("lemon", "17 6 2 4 13 11 5 16 14 1 10 15 8 12 7 3 9 18"),
        ("42", "1 13 11 6 17 14 4 7 12 9 5 8 3 15 16 2 18 10"),
        ("žluťoučký", "10 18 3 2 9 14 4 11 7 1 5 13 17 12 6 15 16 8"),
    ],
)
def test_known_shuffles(seed, order):
    assert shuffle(seed) == tuple(map(int, order.split()))


@pytest.mark.parametrize(
    ("typed", "seed"), [(" Lemon\n", "lemon"), (42, "42"), ("Z\u030c", "ž"), ("x" * 64, "x" * 64)]
)
def test_seeds_are_made_canonical(typed, seed):
    assert canonical_seed(typed) == Game.deal(typed).seed == seed


@pytest.mark.parametrize(
    "seed",
    [
        "",
        "  ",
        "x" * 65,
        "a\0b",
        "a\nb",
        "\ud800",
        True,
        1.5,
        None,
        pytest.param(10**5000, id="huge"),
    ],
)
def test_bad_seeds_are_refused(seed):
    with pytest.raises(SeedError):
        Game.deal(seed)


def test_an_unknown_variant_is_refused():
    with pytest.raises(ValueError, match="classic or recipes"):
        Game.deal("lemon", "recipe")


@pytest.mark.parametrize(
    ("seed", "line", "scores", "title"),
    [
        ("orange", ORANGE, [7, 17, 23, 29, 34, 43, 48, 52], "grower"),
        ("grove", GROVE, [7, 14, 21, 30, 44, 45, 56, 62], "keeper"),
    ],
)
def test_known_games(seed, line, scores, title):
    game = played(seed, line)
    assert [move.score for move in game.moves] == scores
    assert (game.finished, game.turn, game.hand, game.title.key) == (True, None, (), title)
    assert (game.recipes, game.target, game.won) == ((), None, None)


def test_known_counts_of_legal_moves():
    history = played("orange", ORANGE).history()
    assert [len(game.legal_moves()) for game in history] == [92, 110, 124, 146, 166, 152, 60, 29, 0]
    assert [game.pile for game in history] == [6, 5, 4, 3, 2, 1, 0, 0, 0]
    lemon = Game.deal("lemon")
    assert len(lemon.legal_moves()) == 89
    assert sum(len(lemon.play(move).legal_moves()) for move in lemon.legal_moves()) == 6585


@pytest.mark.parametrize(
    ("grove", "key"),
    [
        ("O1! ..", "windfall"),
        ("O1:15 O1:10 O1:10 O1:4", "windfall"),
        ("O1:15 O1:10 O1:10 O1:5", "seedling"),
        ("O1:10 O1:10 O1:10 O1:10 Y1:10 Y1:10 Y1:10", "legend"),
    ],
)
def test_a_title_starts_at_its_min_score_and_comes_with_the_end(grove, key):
    game = game_of(grove, "O1 O1 / O1 O1 / O1 O1")
    assert game.title is None
    assert replace(game, finished=True).title.key == key


def test_the_tenth_and_eleventh_cards_give_the_recipes():
    game = Game.deal("lemon", "recipes")
    assert [recipe.card for recipe in game.recipes] == [1, 10]
    assert (game.target, game.won) == (sum(recipe.target for recipe in game.recipes), None)


@pytest.mark.parametrize(("margin", "won"), [(1, True), (0, False)])
def test_a_recipe_game_is_won_by_exceeding_the_target(margin, won):
    score = played("orange", ORANGE, "recipes").score
    targets = {shuffle("orange")[9]: score - margin}
    recipes = tuple(replace(r, target=targets.get(r.card, 0)) for r in BUILTIN_EDITION.recipes)
    edition = replace(BUILTIN_EDITION, id=f"margin {margin}", recipes=recipes)
    game = played("orange", ORANGE, "recipes", edition)
    assert (game.won, game.title) == (won, None)


def test_a_stuck_game_ends_and_is_scored():
    game = stuck_game()
    assert (game.turn, game.legal_moves(), len(game.hand)) == (None, (), 2)
    assert game.title == BUILTIN_EDITION.titles[0]
    assert refusal(game, Move(game.hand[0].id, 0, 0)).code == "game_finished"


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize(("east", "south"), [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_the_grove_may_run_far_in_any_direction(east, south, rotation):
    game = Game.deal("far", "recipes", edition_of("O1 O1 / O1 O1 / O1 O1"))
    while not game.finished:
        moves = [move for move in game.legal_moves(preview=True) if move.rotation == rotation]
        game = game.play(max(moves, key=lambda move: east * move.x + south * move.y))
    assert len(game.grove) == 6 + 8 * 5
    assert len({cell.x if rotation else cell.y for cell in game.grove}) == (18 if rotation else 19)


@pytest.mark.parametrize("far", [40, -40, 2**63, pytest.param(-(10**5000), id="huge")])
def test_any_integer_gives_a_refusal(far):
    game = Game.deal("lemon")
    assert (
        refusal(game, Move(6, far, 0)).code == refusal(game, Move(6, 0, far)).code == "no_overlap"
    )
    assert refusal(game, Move(far, 0, 0)).code == "card_not_in_hand"
    assert refusal(game, Move(6, 0, 0, far)).code == "invalid_request"
    move = game.legal_moves()[0].move
    assert game.preview(replace(move, prefer=(Cell(far, far),))) == game.preview(move)


def test_nothing_tells_the_seed_or_what_is_in_the_pile():
    game = Game.deal("lemon")
    in_pile, left_out = (refusal(game, Move(card, 0, 0)).detail for card in (13, 15))
    assert in_pile.replace("13", "15") == left_out
    assert repr(game) == "<Game classic, turn 1, score 0>"


def test_games_and_their_values_are_immutable():
    game = Game.deal("lemon")
    move = game.legal_moves(preview=True)[0]
    game.play(move)
    assert (game, game.grove) == (Game.deal("lemon"), Game.deal("lemon").grove)
    assert move == replace(move, preview=game.preview(move))
    for value, name in [(game, "seed"), (move, "x"), (move.preview, "score")]:
        with pytest.raises(FrozenInstanceError):
            setattr(value, name, 1)


def test_games_moves_and_refusals_pickle():
    game = played("orange", ORANGE, "recipes")
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, copy.grove, hash(copy)) == (game, game.grove, hash(game))
    moves = Game.deal("lemon").legal_moves(preview=True)
    assert pickle.loads(pickle.dumps(moves)) == moves
    error = refusal(Game.deal("lemon"), Move(6, 9, 9))
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)


def test_pydantic_serialises_values_as_they_are():
    move = Game.deal("lemon").legal_moves(preview=True)[0]
    adapter = TypeAdapter(LegalMove)
    assert adapter.validate_json(adapter.dump_json(move, warnings="error")) == move


@pytest.mark.parametrize("module", [citrusy.engine, citrusy.engine.game, citrusy.engine.seeds])
def test_the_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0
