"""Made-up players, and the ways in which they play a deal."""

import random
from functools import cache
from typing import NamedTuple

from citrusy.core import keys
from citrusy.engine import Game, Move
from citrusy.features.contests.playback import write_moves

SEED = "benchmark"

_ADJECTIVES = ("Bright", "Golden", "Juicy", "Mellow", "Ripe", "Sunny", "Tangy", "Zesty")
_FRUITS = ("Citron", "Kumquat", "Lemon", "Lime", "Mandarin", "Orange", "Pomelo", "Yuzu")
_SYLLABLES = [first + second for first in "bčdfgjklmnprstvz" for second in "aéiou"]


class Account(NamedTuple):
    number: int
    id: str
    game_id: str
    token: str

    @property
    def name(self) -> str:
        """Half keep a name such as the server makes up, and half choose a nickname."""
        first, second, third = bytes.fromhex(self.id[:6])
        if self.number % 2:
            stem = f"{_ADJECTIVES[first % len(_ADJECTIVES)]} {_FRUITS[second % len(_FRUITS)]}"
        else:
            stem = "".join(_SYLLABLES[n % len(_SYLLABLES)] for n in (first, second, third)).title()
        return f"{stem} {self.number}"


def account(number: int) -> Account:
    """The ids are scattered as real ones are, and can be worked out again from the number."""
    noise = keys.digest(str(number)).hex()
    return Account(number, noise[:20], noise[20:40], f"ctr_{noise[24:]}")


class Line(NamedTuple):
    seed: str
    moves: tuple[Move, ...]
    score: int
    stored: str


@cache
def line(number: int, seed: str = SEED) -> Line:
    """One way to play a deal: each move is the best of 1 to 12 that are picked at random."""
    chance = random.Random(number)
    game = Game.deal(seed)
    tries = chance.randint(1, 12)
    while not game.finished:
        options = chance.choices(game.legal_moves(), k=tries)
        game = max(map(game.play, options), key=lambda after: after.score)
    moves = tuple(made.move for made in game.moves)
    return Line(seed, moves, game.score, write_moves(moves))
