"""Groves as small pictures, and editions made to order.

In a picture, `O1`, `Y2` and `G1` are trees, `..` is a glade and `-` is bare table. `O1:4` has a
die showing 4, `O1:15` the wheelbarrow, `..:Y6` a lemon die on a glade, and `G2!` the squirrel.
"""

import re
from dataclasses import replace
from functools import cache

from citrusy.engine import (
    BUILTIN_EDITION,
    Face,
    Game,
    Move,
    Piece,
    edition_toml,
    parse_edition,
)
from citrusy.engine.game import table_of
from citrusy.engine.position import MARGIN, Position
from citrusy.engine.spots import CODES, Spot

FRUITS = {"O": "orange", "Y": "lemon", "G": "lime"}
LETTERS = {fruit: letter for letter, fruit in FRUITS.items()}
BUILTIN_TOML = edition_toml(BUILTIN_EDITION)


@cache
def edition_of(*layouts, squirrel_cost=0):
    """The built-in edition with these layouts, in turn, on its 18 cards."""
    remaining = iter(layouts * 18)
    text = re.sub(r"cells = .*", lambda _: f'cells = "{next(remaining)}"', BUILTIN_TOML)
    return parse_edition(text.replace("cost = 0", f"cost = {squirrel_cost}").encode())


# Every corner clashes with every other card's, unless the two are of one colour.
PLAIN_CARDS = edition_of(*(f"{c}1 {c}1 / {c}1 {c}1 / {c}1 {c}1" for c in "OYG"))


def rows(picture):
    return [row.split() for row in re.split(r"[/\n]", picture) if row.strip()]


def _spot(word):
    if word == "-":
        return Spot(None)
    top, _, piece = word.removesuffix("!").partition(":")
    face = Face(None, 0) if top == ".." else Face(FRUITS[top[0]], int(top[1]))
    if not piece:
        return Spot(face, squirrel=word.endswith("!"))
    value = int(piece.lstrip("OYG"))
    kind = "wheelbarrow" if value == 15 else "die"
    return Spot(face, Piece(kind, face.fruit or FRUITS[piece[0]], value))


def position_of(picture, **supply):
    """The pictured grove, from (0, 0). What is not in it is in the supply, unless said here."""
    grid = [[_spot(word) for word in row] for row in rows(picture)]
    stride = len(grid[0]) + 2 * MARGIN
    margin = bytes(MARGIN)
    cells = b"".join(margin + bytes(CODES[spot] for spot in row) + margin for row in grid)
    stock = {"orange": 5, "lemon": 5, "lime": 5, "wheelbarrow": 1, "squirrel": 1}
    for spot in (spot for row in grid for spot in row):
        stock["squirrel"] -= spot.squirrel
        if spot.piece:
            stock[spot.piece.fruit if spot.piece.kind == "die" else "wheelbarrow"] -= 1
    cells = margin * stride + cells + margin * stride
    return Position(cells, stride, -MARGIN, -MARGIN, tuple((stock | supply).values()))


def game_of(picture, card, squirrel_cost=0, **supply):
    """A game with the pictured grove, whose hand is card 1 with the given layout."""
    seed = hash((picture, *supply.items()))  # Equal seeds would make equal games.
    game = Game.deal(seed, edition=edition_of(card, squirrel_cost=squirrel_cost))
    table = table_of(game)._replace(position=position_of(picture, **supply), hand=(1,))
    return replace(game, _table=table)


def drawn(game):
    """The game's grove as the rows of a picture."""
    words = {}
    for cell in game.grove:
        word = f"{LETTERS[cell.fruit]}{cell.count}" if cell.fruit else ".."
        if cell.piece:
            word += f":{'' if cell.fruit else LETTERS[cell.piece.fruit]}{cell.piece.value}"
        words[cell.x, cell.y] = word + "!" * cell.squirrel
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*words, strict=True))
    return [[words.get((x, y), "-") for x in xs] for y in ys]


def moves_of(line):
    """Moves from `card x y rotation`, with `!` for the squirrel and commas between."""
    return [Move(*map(int, move.split()[:4]), squirrel="!" in move) for move in line.split(",")]


def stuck_game():
    """A game of PLAIN_CARDS that ends early."""
    for number in range(100):
        game = Game.deal(f"stuck-{number}", edition=PLAIN_CARDS)
        while not game.finished:
            game = game.play(max(game.legal_moves(), key=lambda move: move.squirrel))
        if len(game.moves) < 8:
            return game
    raise AssertionError("no game got stuck")
