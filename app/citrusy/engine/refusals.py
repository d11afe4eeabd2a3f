"""Why a placement is illegal, in words that a player can act on."""

from citrusy.engine.cards import FACES
from citrusy.engine.errors import IllegalMove
from citrusy.engine.position import Position, Stamp, spot_at
from citrusy.engine.spots import CODES, OUTCOMES, SQUIRREL_SLOT
from citrusy.engine.values import Cell


def refusal(position: Position, stamp: Stamp, x: int, y: int) -> IllegalMove:
    """The first fault of a placement that is not legal as it was asked for."""
    cells = [Cell(x + dx, y + dy) for dy in range(stamp.height) for dx in range(stamp.width)]
    spots = [spot_at(position, cell.x, cell.y) for cell in cells]
    if not any(spot.face for spot in spots):
        detail = (
            f"Card {stamp.card} would cover no cell of the grove there. "
            "Move it so that at least one of its cells lies on the grove."
        )
        return IllegalMove("no_overlap", detail, tuple(cells))

    clashes = {}
    for cell, spot, face in zip(cells, spots, stamp.faces, strict=True):
        outcome = OUTCOMES[face][CODES[spot]]
        where = f"({cell.x}, {cell.y})"
        if spot.squirrel:
            detail = (
                f"The squirrel sits at {where}, and nothing may cover it. Leave that cell free."
            )
            return IllegalMove("covers_squirrel", detail, (cell,))
        if outcome.needs == SQUIRREL_SLOT:
            below = f"{spot.colour} {spot.piece.kind if spot.piece else 'tree'}"
            above = f"{FACES[face].fruit} tree"
            clashes[cell] = f"at {where} the card's {above} would cover the {below}"

    if not clashes:
        detail = "Nothing clashes there, so the squirrel is not needed. Play the move without it."
        return IllegalMove("squirrel_not_needed", detail)
    faults = f"The colours clash: {'; '.join(clashes.values())}."
    if not position.supply[SQUIRREL_SLOT]:
        code, advice = "too_many_clashes", "The squirrel is spent, so no clash is allowed."
    elif len(clashes) > 1:
        code, advice = "too_many_clashes", "The squirrel allows only one clash."
    else:
        code, advice = "squirrel_required", "Play the move with the squirrel to accept the clash."
    return IllegalMove(code, f"{faults} {advice} Try another place or rotation.", tuple(clashes))
