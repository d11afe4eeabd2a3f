"""What starts a game, and what places a card."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from citrusy.engine import Cell, Move, Rotation, SeedError, Variant, canonical_seed
from citrusy.errors import InvalidRequest
from citrusy.features.games.dealing import GameRequest, Mode
from citrusy.http.bodies import Body, example

_MODES_OF_FIELD = {
    "seed": ("free",),
    "date": ("daily", "practice"),
    "challenge_id": ("challenge", "practice"),
}


def _canonical_seed(sent: object) -> str:
    if isinstance(sent, bool) or not isinstance(sent, str | int):
        raise InvalidRequest("seed", "Use text or a whole number.")
    try:
        return canonical_seed(sent)
    except SeedError as error:
        raise InvalidRequest("seed", str(error)) from None


def _only_integers(sent: object) -> object:
    """To a `Literal`, `false` is 0, even in strict mode."""
    return sent if type(sent) is int else None


Seed = Annotated[str, BeforeValidator(_canonical_seed)]
"""Declared as text alone, since generated clients cannot send a union."""

Coordinate = Annotated[int, Field(ge=-1000, le=1000)]


class NewGame(Body):
    """A field that belongs to another mode is refused."""

    model_config = example(mode="free", seed="lemon")

    mode: Mode = "free"
    variant: Variant = Field("classic", description="A challenge has its own variant.")
    seed: Seed | None = Field(
        None, description="Free games: 1 to 64 characters. A whole number is read as its digits."
    )
    date: str | None = Field(None, description="Daily games (by default `today`) and practice.")
    challenge_id: str | None = Field(None, description="Challenge games and practice.")

    @model_validator(mode="after")
    def _check_fields_fit_mode(self) -> Self:
        for field, modes in _MODES_OF_FIELD.items():
            if getattr(self, field) is not None and self.mode not in modes:
                message = f"This belongs to the mode {' or '.join(modes)}, not {self.mode}."
                raise InvalidRequest(field, message, "wrong_mode")
        if self.mode == "challenge" and self.challenge_id is None:
            raise InvalidRequest("challenge_id", "The mode challenge needs this.", "missing")
        if self.mode == "practice" and (self.date is None) == (self.challenge_id is None):
            raise InvalidRequest("date", "The mode practice needs either date or challenge_id.")
        return self

    def request(self) -> GameRequest:
        return GameRequest(self.mode, self.variant, self.seed, self.date, self.challenge_id)


class PreferredCell(Body):
    x: Coordinate = Field(description="The cell's column.")
    y: Coordinate = Field(description="The cell's row.")


class Placement(Body):
    """A move. A legal move, a hint or a move of the par line can be posted as it is."""

    model_config = example(card=6, x=1, y=2, rotation=90)

    card: int = Field(ge=1, le=18, description="The id of a card in the hand.")
    x: Coordinate = Field(description="Where the top left corner of the card, as rotated, goes.")
    y: Coordinate = Field(description="The row of that corner.")
    rotation: Annotated[Rotation, BeforeValidator(_only_integers)] = 0
    squirrel: bool = Field(False, description="Accept the game's one clash.")
    turn: Annotated[int | None, Field(ge=0, le=8), AfterValidator(lambda turn: turn or None)] = (
        Field(
            None, description="Refuse the move on any other turn. 0 is the same as leaving it out."
        )
    )
    prefer: list[PreferredCell] = Field(
        default_factory=list,
        max_length=64,
        description="Cells to serve first when the dice or the wheelbarrow do not go round. "
        "Only those under the card are kept.",
    )
    preview: Any = Field(None, description="Accepted and ignored.")

    def move(self) -> Move:
        prefer = tuple([Cell(cell.x, cell.y) for cell in self.prefer])
        return Move(self.card, self.x, self.y, self.rotation, self.squirrel, prefer)
