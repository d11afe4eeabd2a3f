"""`citrusy solve`: the best line that the solver finds for a deal."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from citrusy.cli.terminal import progress, say
from citrusy.drawing import draw_game
from citrusy.engine import Game, PlayedMove, Variant


def solve(
    seed: Annotated[str, typer.Option(help="The deal: any text of 1 to 64 characters.")],
    variant: Annotated[Variant, typer.Option(case_sensitive=False, help="The rules.")] = "classic",
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, with moves that the API accepts.")
    ] = False,
) -> None:
    """Search for a deal's best line, knowing the pile. A better one may exist."""
    from citrusy.settings import load_settings
    from citrusy.solver import best_line

    start = Game.deal(seed, variant, load_settings().load_edition())
    with progress("Searching"):
        game = best_line(start)
    say(_json(game) if as_json else _text(game))


def _json(game: Game) -> str:
    return json.dumps(
        {
            "seed": game.seed,
            "variant": game.variant,
            "edition": game.edition.id,
            "score": game.score,
            "moves": [{"turn": played.turn, **asdict(played.move)} for played in game.moves],
        }
    )


def _text(game: Game) -> str:
    return "\n".join(
        [
            draw_game(game),
            f"Best found for the seed {game.seed}: {game.score}",
            "turn  card    x    y  rotation  score",
            *map(_row, game.moves),
        ]
    )


def _row(move: PlayedMove) -> str:
    remarks = ["squirrel"] * move.squirrel + [f"prefer {cell.x},{cell.y}" for cell in move.prefer]
    row = (
        f"{move.turn:>4} {move.card:>5} {move.x:>4} {move.y:>4} {move.rotation:>9} {move.score:>6}"
    )
    return f"{row}  {'; '.join(remarks)}".rstrip()
