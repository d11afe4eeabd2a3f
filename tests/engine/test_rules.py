"""Each rule as a picture: the grove before, the card, and the grove after."""

from dataclasses import astuple

import pytest

from citrusy.engine import BUILTIN_EDITION, Cell, Contested, IllegalMove, Move, rotated
from tests.engine.pictures import drawn, game_of, rows


def lay(grove, card, *, squirrel=False, prefer=(), **settings):
    """Lay a card's top row on a grove of one row. The rest of the card is glades."""
    game = game_of(grove, f"{card} / .. .. / .. ..", **settings)
    return game.play(Move(1, 0, 0, squirrel=squirrel, prefer=tuple(Cell(*c) for c in prefer)))


def top_row(game):
    return " ".join(drawn(game)[0])


def happened(game):
    return [event.type for event in game.moves[-1].events]


@pytest.mark.parametrize(
    ("rotation", "expected"),
    [(0, "ab cd ef"), (90, "eca fdb"), (180, "fe dc ba"), (270, "bdf ace")],
)
def test_cards_turn_clockwise(rotation, expected):
    card = BUILTIN_EDITION.cards[0]
    letters = dict(zip((face for row in card.cells for face in row), "abcdef", strict=True))
    assert " ".join("".join(map(letters.get, row)) for row in rotated(card, rotation)) == expected


def test_x_and_y_are_the_top_left_of_the_turned_card():
    game = game_of("Y1 G1", "O2 O1 / G1 Y2 / Y1 ..").play(Move(1, -2, -1, 270))
    assert drawn(game) == rows("""
        O1 Y2 ..   -
        O2 G1 Y1:2 G1
    """)
    assert (game.grove[0].x, game.grove[0].y) == (-2, -1)


@pytest.mark.parametrize(
    ("before", "card", "after", "events", "score"),
    [
        pytest.param("O1 Y2", "O2 Y2", "O2:3 Y2:4", ["die_placed"] * 2, 7, id="trees add up"),
        pytest.param("O1 Y2", ".. ..", ".. ..", [], 0, id="a glade covers any tree"),
        pytest.param(".. ..", "O2 ..", "O2 ..", [], 0, id="anything covers an empty glade"),
        pytest.param("O1:4 ..", "O2 ..", "O2:6 ..", ["die_grown"], 6, id="a die grows"),
        pytest.param("O1:5 G2:6", "O2 G1", "O2:10 G1:10", ["die_grown"] * 2, 20, id="past 6 is 10"),
        pytest.param("Y1:6 ..", ".. ..", "..:Y6 ..", ["piece_lifted"], 0, id="up onto a glade"),
        pytest.param("..:Y3 ..", "Y2 ..", "Y2:5 ..", ["die_grown"], 5, id="back onto a tree"),
        pytest.param("G1:10 ..", "G1 ..", "G1:15 ..", ["wheelbarrow_won"], 15, id="wheelbarrow"),
        pytest.param("G1:10 ..", ".. ..", "..:G10 ..", ["piece_lifted"], 0, id="not by a glade"),
        pytest.param(
            "G1:15 O1:10", "G2 O2", "G2:15 O2:10", ["piece_lifted"] * 2, 25, id="one wheelbarrow"
        ),
        pytest.param("G1:15 ..", ".. ..", "..:G15 ..", ["piece_lifted"], 0, id="15 on a glade"),
    ],
)
def test_covering(before, card, after, events, score):
    game = lay(before, card)
    assert (top_row(game), happened(game), game.score) == (after, events, score)


def test_all_six_cells_may_cover():
    card = "O1 O2 / Y1 Y2 / G1 G2"
    game = game_of(card, card).play(Move(1, 0, 0))
    assert drawn(game) == rows("O1:2 O2:4 / Y1:2 Y2:4 / G1:2 G2:4")


def test_a_clash_sends_the_die_back_and_seats_the_squirrel():
    game = lay("O1:6 Y1", "G1 Y1", squirrel=True)
    assert top_row(game) == "G1! Y1:2"
    assert [astuple(event) for event in game.moves[-1].events] == [
        ("piece_removed", 0, 0, "orange", 6, None),
        ("squirrel_placed", 0, 0, None, None, None),
        ("die_placed", 1, 0, "lemon", None, 2),
    ]
    assert astuple(game.supply) == (5, 4, 5, 1, 0)


def test_a_clash_takes_the_wheelbarrow_out_of_the_game():
    game = lay("..:O15 Y1:10", "G1 Y1", squirrel=True)
    assert (top_row(game), astuple(game.supply)) == ("G1! Y1:10", (5, 4, 5, 0, 0))


def test_the_squirrel_costs_its_neighbouring_dice_on_trees_and_the_editions_price():
    grove = """
        O1:2  Y1:3  O1:2
        ..:G4 G1!   O1:15
        O1    Y1:10 O1:2
    """
    assert astuple(game_of(grove, "O1 O1 / O1 O1 / O1 O1").score_parts) == (34, -2, 0)
    assert lay("O1 ..", "G1 ..", squirrel=True, squirrel_cost=1).score == -1


def test_without_a_die_the_move_is_legal_and_the_tree_stays_bare():
    game = lay("O1 ..", "O2 ..", orange=0)
    assert (top_row(game), happened(game)) == ("O2 ..", ["no_die_left"])


def test_a_die_sent_back_serves_the_same_placement():
    assert top_row(lay("O1 O1:2", "O2 G1", squirrel=True, orange=0)) == "O2:3 G1!"
    assert top_row(lay("O1 O1:10", "O2 O1", orange=0)) == "O2:3 O1:15"


@pytest.mark.parametrize(
    ("before", "prefer", "after"),
    [
        pytest.param("O1 O2", [], "O1 O1:3", id="the higher die"),
        pytest.param("O2 O2", [], "O1:3 O1", id="then reading order"),
        pytest.param("O1 O2", [(0, 0)], "O1:2 O1", id="prefer goes first"),
        pytest.param("O2 O2", [(9, 9), (0, 1), (1, 0), (0, 0)], "O1 O1:3", id="in its order"),
        pytest.param("O1:10 O1:10", [], "O1:15 O1:10", id="two tens"),
        pytest.param("O1:10 O1:10", [(1, 0)], "O1:10 O1:15", id="two tens and prefer"),
    ],
)
def test_who_is_served_when_pieces_do_not_go_round(before, prefer, after):
    assert top_row(lay(before, "O1 O1", prefer=prefer, orange=1)) == after


@pytest.mark.parametrize(("dice", "contested"), [(0, False), (1, True), (2, False)])
def test_a_preview_says_where_prefer_would_matter(dice, contested):
    preview = game_of("O1 O2", "O1 O1 / .. .. / .. ..", orange=dice).preview(Move(1, 0, 0))
    assert (
        preview.contested == (Contested("die", "orange", 1, (Cell(0, 0), Cell(1, 0))),) * contested
    )


@pytest.mark.parametrize(
    ("grove", "card", "squirrel", "code", "xs", "words"),
    [
        ("O1 G1!", "O1 ..", False, "covers_squirrel", [1], "squirrel sits at (1, 0)"),
        (
            "O1 ..:Y2",
            "G1 G1",
            True,
            "too_many_clashes",
            [0, 1],
            "lime tree would cover the lemon die",
        ),
        ("O1 .. G1!", "Y1 ..", True, "too_many_clashes", [0], "squirrel is spent"),
        ("O1 Y1", "O1 G2", False, "squirrel_required", [1], "(1, 0) the card's lime tree"),
        ("O1 Y1", "O1 Y2", True, "squirrel_not_needed", [], "Nothing clashes"),
    ],
)
def test_a_refusal_names_the_cells_and_the_cause(grove, card, squirrel, code, xs, words):
    with pytest.raises(IllegalMove) as refusal:
        lay(grove, card, squirrel=squirrel)
    assert (refusal.value.code, refusal.value.cells) == (code, tuple(Cell(x, 0) for x in xs))
    assert words in refusal.value.detail


def test_touching_the_grove_is_not_covering_it():
    with pytest.raises(IllegalMove) as refusal:
        game_of("O1 O1", "O1 O1 / O1 O1 / O1 O1").play(Move(1, 2, 0))
    assert (refusal.value.code, len(refusal.value.cells)) == ("no_overlap", 6)
