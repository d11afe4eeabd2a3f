"""What a player sees and says. Field names and order are those of the API's JSON."""

from dataclasses import dataclass

from citrusy.engine.cards import Fruit, Rotation


@dataclass(frozen=True, slots=True)
class Cell:
    """A place on the table."""

    x: int
    """The column. It grows to the right, and may be negative."""
    y: int
    """The row. It grows downwards, and may be negative."""


@dataclass(frozen=True, slots=True)
class Move:
    """A card laid on the grove."""

    card: int
    """The card's id."""
    x: int
    """The column of its top left corner, after it is turned."""
    y: int
    """The row of that corner."""
    rotation: Rotation = 0
    """How far it is turned clockwise, in degrees."""
    squirrel: bool = False
    """Whether the move spends the squirrel, on the game's one clash."""
    prefer: tuple[Cell, ...] = ()
    """The cells that are served first when the dice or the wheelbarrow do not go round."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece in the grove."""

    kind: str
    """`die` or `wheelbarrow`."""
    fruit: Fruit
    """Its colour."""
    value: int
    """What it scores: 2 to 6 or 10 for a die, and 15 for the wheelbarrow."""


@dataclass(frozen=True, slots=True)
class GroveCell:
    """The top cell of a stack, and what stands on it."""

    x: int
    """The column. It grows to the right, and may be negative."""
    y: int
    """The row. It grows downwards, and may be negative."""
    fruit: Fruit | None
    """The tree's fruit, or null in a glade."""
    count: int
    """How many fruit the tree has: 1 or 2, and 0 in a glade."""
    squirrel: bool
    """Whether the squirrel sits here."""
    piece: Piece | None
    """The die or the wheelbarrow that stands here, if any."""


@dataclass(frozen=True, slots=True)
class Supply:
    """What is still to be had."""

    orange: int
    """The orange dice."""
    lemon: int
    """The lemon dice."""
    lime: int
    """The lime dice."""
    wheelbarrow: int
    """1 until it is won, and then 0."""
    squirrel: int
    """1 until it is spent, and then 0."""


@dataclass(frozen=True, slots=True)
class ScoreParts:
    """The three parts that add up to the score."""

    pieces: int
    """What the dice and the wheelbarrow are worth."""
    squirrel: int
    """What the squirrel costs: 0 or less."""
    recipes: int
    """What the recipes add."""


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that a move did at one cell."""

    type: str
    """`piece_removed`, `squirrel_placed`, `piece_lifted`, `die_grown`, `wheelbarrow_won`,
    `die_placed` or `no_die_left`."""
    x: int
    """The column. It grows to the right, and may be negative."""
    y: int
    """The row. It grows downwards, and may be negative."""
    fruit: Fruit | None
    """The piece's colour, or null for the squirrel."""
    before: int | None
    """The piece's value before, if there was one."""
    after: int | None
    """The piece's value afterwards, if there is one."""


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """A move that was made."""

    turn: int
    """From 1 to 8."""
    card: int
    """The card's id."""
    x: int
    """The column of its top left corner, after it is turned."""
    y: int
    """The row of that corner."""
    rotation: Rotation
    """How far it is turned clockwise, in degrees."""
    squirrel: bool
    """Whether the move spends the squirrel, on the game's one clash."""
    prefer: tuple[Cell, ...]
    """The cells that are served first when the dice or the wheelbarrow do not go round."""
    score: int
    """The score after it."""
    events: tuple[Event, ...]
    """What it did, in order."""

    @property
    def move(self) -> Move:
        return Move(self.card, self.x, self.y, self.rotation, self.squirrel, self.prefer)


@dataclass(frozen=True, slots=True)
class Contested:
    """More cells earn a piece than there are pieces, so `prefer` decides who gets one."""

    kind: str
    """`die` or `wheelbarrow`."""
    fruit: Fruit | None
    """The dice's colour, or null for the wheelbarrow."""
    available: int
    """How many such pieces there are."""
    cells: tuple[Cell, ...]
    """The cells that earn one."""


@dataclass(frozen=True, slots=True)
class Preview:
    """What a move would do."""

    score: int
    """The score after it."""
    events: tuple[Event, ...]
    """What it would do, in order."""
    contested: tuple[Contested, ...]
    """Where `prefer` would matter."""


@dataclass(frozen=True, slots=True)
class LegalMove:
    """A move that the rules allow on this turn. It can be played as it is."""

    turn: int
    """The turn on which it can be played."""
    card: int
    """The card's id."""
    x: int
    """The column of its top left corner, after it is turned."""
    y: int
    """The row of that corner."""
    rotation: Rotation
    """How far it is turned clockwise, in degrees."""
    squirrel: bool
    """Whether the move spends the squirrel, on the game's one clash."""
    preview: Preview | None
    """What it would do, if that was asked for."""
    prefer: tuple[Cell, ...] = ()
    """Empty, unless a hint or an analysis advises on contested pieces too."""

    @property
    def move(self) -> Move:
        return Move(self.card, self.x, self.y, self.rotation, self.squirrel, self.prefer)
