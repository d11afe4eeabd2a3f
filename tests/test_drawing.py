import random
import re
from textwrap import dedent

import pytest

from citrusy.drawing import BoardLine, draw_game, draw_leaderboard, draw_legal_moves
from citrusy.engine import VARIANTS, Game, Move


def orange(turns):
    game = Game.deal("orange")
    line = [(3, 1, 0, 180), (10, 2, 0, 180), (7, 3, 0, 0), (9, 2, 2, 90), (13, 2, 0, 270)]
    line += [(1, 1, 2, 90, True), (15, -1, 0, 270), (14, 0, -1, 0)]
    for move in line[:turns]:
        game = game.play(Move(*move))
    return game


def test_the_grove_has_coordinates_dice_glades_and_the_squirrel():
    drawing = draw_game(orange(8))
    grove = """
              x=-1   x=0    x=1    x=2    x=3    x=4
        y=-1 |      |G1    |Y1    |      |      |      |
        y=0  |G1    |.. G3 |Y2 [3]|O1 [4]|O2 [3]|G1    |
        y=1  |O1    |G2    |O1[10]|Y1 [4]|.. Y3 |Y2 [3]|
        y=2  |      |..    |Y1 SQ |G1[10]|O2[10]|G1 [2]|
        y=3  |      |      |..    |Y2 [3]|O1 [2]|..    |
    """
    assert dedent(grove) in drawing
    assert drawing.endswith(f"Score: 52 (pieces 54, squirrel -2)\nTitle: {orange(8).title.text}\n")


def test_the_hand_is_shown_in_every_rotation():
    hand = """
        Card 6, turned by                       Card 2, turned by
        0       90         180     270          0       90         180     270
        .. G1   G2 O2 ..   O1 G2   G1 Y2 O1     Y2 Y1   G1 O1 Y2   .. G1   Y1 G2 ..
        O2 Y2   O1 Y2 G1   Y2 O2   .. O2 G2     O1 G2   .. G2 Y1   G2 O1   Y2 O1 G1
        G2 O1              G1 ..                G1 ..              Y1 Y2
    """
    assert dedent(hand) in draw_game(Game.deal("lemon"))
    assert "dice 0 orange, 1 lemon, 3 lime; wheelbarrow 1; squirrel 0" in draw_game(orange(6))


@pytest.mark.parametrize("variant", VARIANTS)
def test_colour_adds_nothing_but_colour_and_the_seed_never_shows(variant):
    rng = random.Random(variant)
    for number in range(5):
        game = Game.deal(f"secret-{number}", variant)
        while not game.finished:
            game = game.play(rng.choice(game.legal_moves()))
            plain, coloured = draw_game(game), draw_game(game, colour=True)
            assert plain != coloured
            assert re.sub(r"\x1b\[[\d;]*m", "", coloured).split() == plain.split()
            assert "secret" not in plain
            assert "None" not in plain
            for recipe in game.recipes:
                assert f"{recipe.name} (target {recipe.target}). Points: {recipe.points}" in plain
        assert ("You lost" in plain, "You won" in plain) == (game.won is False, game.won is True)


def test_notes_come_last_and_stay_text():
    assert draw_game(orange(0), notes=["Rank 1\x1b[2J"]).endswith("\n\nRank 1\\x1b[2J\n")


def test_legal_moves():
    moves = orange(5).legal_moves(preview=True)
    lines = draw_legal_moves(moves).splitlines()
    assert (lines[0], len(lines)) == ("Turn 6: 152 legal moves", 3 + 152)
    assert "   1    1    2        90     43  needs the squirrel" in lines
    assert "score" not in draw_legal_moves(orange(5).legal_moves())
    assert draw_legal_moves([]) == "No legal moves.\n"


def test_no_name_moves_a_column():
    names = ["蜜柑", "👩‍🌾 Ada", "שלום", "a\nb"]
    rows = [BoardLine(rank, name, 61 - 21 * rank, 1, False) for rank, name in enumerate(names, 1)]
    assert draw_leaderboard("Today", rows, BoardLine(123456, "Me", 7, 12, True)) == dedent("""\
        Today

            Rank  Score  Games  Player
               1     40      1  蜜柑
               2     19      1  👩‍🌾 Ada
               3     -2      1  \u200eשלום
               4    -23      1  a\\nb
             ...
        > 123456      7     12  Me
    """)


def test_the_reader_is_listed_once_and_in_order():
    me, other = BoardLine(2, "Me", 50, 1, True), BoardLine(9, "Bo", 40, 1, False)
    assert draw_leaderboard("Today", [me, other], me).count("Me") == 1
    assert re.search(r"Me\n +\.\.\.\n.*Bo\n$", draw_leaderboard("Today", [other], me))
    assert "Nobody" in draw_leaderboard("Today", [], None)
