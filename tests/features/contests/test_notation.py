"""The stored form of moves, which may never change."""

from citrusy.engine import Cell, Move
from citrusy.features.contests.playback import read_moves, write_moves


def test_moves_are_written_and_read_in_their_fixed_form():
    moves = [Move(3, -1, 0, 180), Move(1, 1, 2, 90, True, (Cell(2, -2), Cell(1, 3)))]
    for kept, text in [([], ""), (moves, "3 -1 0 180;1 1 2 90 ! 2,-2 1,3")]:
        assert (write_moves(kept), read_moves(text)) == (text, kept)
