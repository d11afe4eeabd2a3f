"""How a list of moves is stored, and played back: `3 1 0 180;1 1 2 90 ! 2,2 1,3`.

A move is its card, x, y and rotation, then `!` for the squirrel, then each preferred cell.
"""

from collections.abc import Iterable
from typing import cast

from citrusy.engine import RULES_VERSION, Cell, Edition, Game, Move, Rotation, Variant
from citrusy.errors import UnsupportedRules

SEPARATOR = ";"


def append_move(moves: str, move: Move) -> str:
    text = f"{move.card} {move.x} {move.y} {move.rotation}{' !' if move.squirrel else ''}"
    for cell in move.prefer:
        text += f" {cell.x},{cell.y}"
    return f"{moves}{SEPARATOR}{text}" if moves else text


def write_moves(moves: Iterable[Move]) -> str:
    return SEPARATOR.join(append_move("", move) for move in moves)


def read_move(text: str) -> Move:
    card, x, y, rotation, *extras = text.split()
    prefer = tuple(Cell(*map(int, cell.split(","))) for cell in extras if cell != "!")
    return Move(int(card), int(x), int(y), cast(Rotation, int(rotation)), "!" in extras, prefer)


def read_moves(moves: str) -> list[Move]:
    return [read_move(text) for text in moves.split(SEPARATOR)] if moves else []


def require_our_rules(rules_version: int) -> None:
    """Other rules may deal or score the same seed and moves differently."""
    if rules_version != RULES_VERSION:
        raise UnsupportedRules(
            f"This was dealt under version {rules_version} of the rules, and this server knows "
            f"only version {RULES_VERSION}. The server needs an upgrade."
        )


def replay(rules_version: int, edition: Edition, variant: Variant, seed: str, moves: str) -> Game:
    require_our_rules(rules_version)
    game = Game.deal(seed, variant, edition)
    for move in read_moves(moves):
        game = game.play(move)
    return game
