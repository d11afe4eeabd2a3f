"""What a replay and a record share: a deal, its commitment, and a line of moves with a score."""

import hashlib
from typing import cast, get_args

from citrusy.engine import (
    VARIANTS,
    Cell,
    Edition,
    EditionError,
    Game,
    IllegalMove,
    Move,
    Rotation,
    SeedError,
    canonical_seed,
)
from citrusy.proof.errors import Refuted, Unreadable
from citrusy.proof.fields import Fields

_ROTATIONS = get_args(Rotation)


def deal(head: Fields) -> Game:
    """The game as it stood before anyone's first move."""
    variant = head.get("variant", str)
    if variant not in VARIANTS:
        raise head.fault("variant", f"must be {' or '.join(VARIANTS)}, or needs a newer Citrusy")
    seed = head.get("seed", str)
    try:
        if canonical_seed(seed) != seed:
            raise head.fault("seed", "must be canonical: trimmed, lower case and Unicode NFC")
        edition = Edition.from_data(head.get("edition", dict))
    except SeedError as error:
        raise Unreadable(f"The file holds no valid seed. {error}") from None
    except EditionError as error:
        raise Unreadable(f"The file holds no valid edition. {error}") from None
    return Game.deal(seed, variant, edition)


def check_commitment(seed: str, commitment: str, whose: str) -> None:
    actual = hashlib.sha256(seed.encode()).hexdigest()
    if commitment.lower() != actual:
        raise Refuted(f"The seed does not match {whose} commitment: its SHA-256 is {actual}.")


def play_out(game: Game, line: Fields) -> Game:
    """Play a line's moves, which must end the game on the score that it claims."""
    claimed = line.get("score", int)
    for number, value in enumerate(line.get("moves", list), 1):
        fields = Fields.of(value, f"{line.place}, move {number}")
        try:
            game = game.play(_move(fields))
        except IllegalMove as refusal:
            raise Refuted(f"{fields.place} is illegal ({refusal.code}): {refusal.detail}") from None
    if not game.finished:
        raise Refuted(f"{line.place}: the game is not finished; move {game.turn} is missing.")
    if game.score != claimed:
        raise Refuted(
            f"{line.place}: the score is given as {claimed}, but the moves make {game.score}."
        )
    return game


def _move(fields: Fields) -> Move:
    rotation = fields.get("rotation", int, 0)
    if rotation not in _ROTATIONS:
        raise fields.fault("rotation", "must be 0, 90, 180 or 270")
    cells = (
        Fields.of(cell, f"{fields.place}, a preferred cell")
        for cell in fields.get("prefer", list, [])
    )
    return Move(
        card=fields.get("card", int),
        x=fields.get("x", int),
        y=fields.get("y", int),
        rotation=cast(Rotation, rotation),
        squirrel=fields.get("squirrel", bool, False),
        prefer=tuple(Cell(cell.get("x", int), cell.get("y", int)) for cell in cells),
    )
