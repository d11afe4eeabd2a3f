"""What the engine refuses."""

from citrusy.engine.values import Cell


class SeedError(ValueError):
    """The text or number cannot be a seed."""


class EditionError(ValueError):
    """An edition is wrong. The message names the place and the cause."""


class IllegalMove(ValueError):
    """The rules refuse a move.

    `code` is `game_finished`, `card_not_in_hand`, `no_overlap`, `covers_squirrel`,
    `too_many_clashes`, `squirrel_required` or `squirrel_not_needed`; or `invalid_request` for a
    rotation that does not exist. `detail` says why and what to do, and `cells` are those at fault.
    """

    def __init__(self, code: str, detail: str, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(code, detail, cells)
        self.code = code
        self.detail = detail
        self.cells = cells

    def __str__(self) -> str:
        return self.detail
