"""What a player sees and says. Field names and order are those of the API's JSON."""

from dataclasses import dataclass

from citrusy.engine.cards import Fruit, Rotation


@dataclass(frozen=True, slots=True)
class Cell:
    """A place on the table. `x` grows to the right, `y` downwards; both may be negative."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Move:
    """Turn `card` clockwise by `rotation`, and lay its top left corner on (`x`, `y`).

    `squirrel` accepts the game's one clash. The cells in `prefer` are served first, in that
    order, when the dice or the wheelbarrow do not go round.
    """

    card: int
    x: int
    y: int
    rotation: Rotation = 0
    squirrel: bool = False
    prefer: tuple[Cell, ...] = ()


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece in the grove. `kind` is `die` (2 to 6, or 10) or `wheelbarrow` (15)."""

    kind: str
    fruit: Fruit
    value: int


@dataclass(frozen=True, slots=True)
class GroveCell:
    """The top cell of a stack, and what stands on it. A glade has no `fruit`, and `count` 0."""

    x: int
    y: int
    fruit: Fruit | None
    count: int
    squirrel: bool
    piece: Piece | None


@dataclass(frozen=True, slots=True)
class Supply:
    """What is still to be had: the dice of each fruit, the wheelbarrow and the squirrel."""

    orange: int
    lemon: int
    lime: int
    wheelbarrow: int
    squirrel: int


@dataclass(frozen=True, slots=True)
class ScoreParts:
    """The three parts that add up to the score. `squirrel` is 0 or negative."""

    pieces: int
    squirrel: int
    recipes: int


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that a move did at one cell.

    `type` is `piece_removed`, `squirrel_placed`, `piece_lifted`, `die_grown`, `wheelbarrow_won`,
    `die_placed` or `no_die_left`. `fruit` is the piece's colour (none for the squirrel), and
    `before` and `after` are its values.
    """

    type: str
    x: int
    y: int
    fruit: Fruit | None
    before: int | None
    after: int | None


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """A move that was made, with the score after it and what it did, in order."""

    turn: int
    card: int
    x: int
    y: int
    rotation: Rotation
    squirrel: bool
    prefer: tuple[Cell, ...]
    score: int
    events: tuple[Event, ...]

    @property
    def move(self) -> Move:
        return Move(self.card, self.x, self.y, self.rotation, self.squirrel, self.prefer)


@dataclass(frozen=True, slots=True)
class Contested:
    """More `cells` earn a piece than are `available`, so `prefer` decides who gets one.

    `kind` is `die`, or `wheelbarrow` with no `fruit`.
    """

    kind: str
    fruit: Fruit | None
    available: int
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Preview:
    """What a move would do: the score after it, its events, and where `prefer` would matter."""

    score: int
    events: tuple[Event, ...]
    contested: tuple[Contested, ...]


@dataclass(frozen=True, slots=True)
class LegalMove:
    """A move that the rules allow on this turn. It can be played as it is.

    `prefer` is empty, unless a hint or an analysis advises on contested pieces too.
    """

    turn: int
    card: int
    x: int
    y: int
    rotation: Rotation
    squirrel: bool
    preview: Preview | None
    prefer: tuple[Cell, ...] = ()

    @property
    def move(self) -> Move:
        return Move(self.card, self.x, self.y, self.rotation, self.squirrel, self.prefer)
