"""The engine's and the solver's figures: `python -m benchmarks.solver [PART ...]`.

The parts are engine, par, hints, analysis and winnable; by default all run. Times are this
process's CPU time, on one core. The command fails if a figure misses its aim.
"""

import argparse
import resource
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import fmean, median
from time import process_time
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from citrusy.engine import VARIANTS, Game, Variant
from citrusy.engine.game import table_of
from citrusy.engine.position import step
from citrusy.engine.survey import placements
from citrusy.engine.values import Move
from citrusy.solver import PAR_WIDTH, analyse, best_line, hint, winnable_seed

Result = TypeVar("Result")
# A line of the report, and whether it meets its aim.
Figures = Iterator[tuple[str, bool]]


def play_greedily(game: Game) -> Game:
    """Always take the first legal move with the highest score after it."""
    while not game.finished:
        # Going round `legal_moves` spares the events, and two thirds of the time.
        position, hand, stamps, scoring = table_of(game)
        options = placements(position, [stamp for card in hand for stamp in stamps[card]])
        results = [step(position, stamp, anchor) for stamp, anchor, _ in options]
        scores = [scoring.score(after) for after in results if after]
        stamp, anchor, squirrel = options[scores.index(max(scores))]
        game = game.play(Move(stamp.card, *position.coordinates(anchor), stamp.rotation, squirrel))
    return game


def timed(work: Callable[[], Result], seconds: list[float]) -> Result:
    start = process_time()
    result = work()
    seconds.append(process_time() - start)
    return result


def deals(name: str, last: int, variant: Variant = "classic") -> Iterable[Game]:
    games = [Game.deal(f"bench-{number}", variant) for number in range(1, last + 1)]
    return track(games, name, console=Console(stderr=True), transient=True)


def spread(seconds: list[float]) -> str:
    return f"{fmean(seconds):.2f} s on average, {max(seconds):.2f} s at most"


def play_and_look(game: Game, move: Move) -> object:
    game = game.play(move)
    return game.hand, game.grove, game.supply, game.moves, game.score_parts, game.recipes


def engine() -> Figures:
    games = [play_greedily(game) for game in deals("engine", 200)]
    turns = [
        (at, m.move) for game in games for at, m in zip(game.history(), game.moves, strict=False)
    ]
    jobs: dict[str, list[Callable[[], object]]] = {
        "a move, and a look at the game": [partial(play_and_look, *turn) for turn in turns],
        "a deal and eight moves": [game.history for game in games],
        "a turn's legal moves": [at.legal_moves for at, _ in turns],
        "the same with previews": [partial(at.legal_moves, preview=True) for at, _ in turns],
    }
    for name, calls in jobs.items():
        seconds: list[float] = []
        for call in calls:
            timed(call, seconds)
        yield f"{name}: median {median(seconds) * 1e6:.0f} µs", True


def par() -> Figures:
    for variant, last in zip(VARIANTS, (30, 5), strict=True):
        seconds: list[float] = []
        mean = fmean(
            timed(partial(best_line, g), seconds).score for g in deals("par", last, variant)
        )
        label = f"{variant} par, {last} deals, width {PAR_WIDTH}"
        yield f"{label}: mean {mean:.2f}", variant != "classic" or mean >= 72
        yield f"{label}: {spread(seconds)}", max(seconds) <= 10
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    yield f"the process's peak memory: {megabytes:.0f} MB", megabytes <= 200


def hints() -> Figures:
    for variant, last in zip(VARIANTS, (200, 20), strict=True):
        seconds: list[float] = []
        scores, greedy = [], []
        for game in deals("hints", last, variant):
            greedy.append(play_greedily(game).score)
            while not game.finished:
                game = game.play(timed(partial(hint, game), seconds))
            scores.append(game.score)
        label, mean = f"{variant} hints, {last} deals", fmean(scores)
        yield f"{label}: mean {mean:.2f} (greedy: {fmean(greedy):.2f})", mean >= 64
        yield f"{label}: {spread(seconds)}", max(seconds) < 0.5


def analysis() -> Figures:
    for variant in VARIANTS:
        seconds: list[float] = []
        for game in deals("analysis", 10, variant):
            timed(partial(analyse, play_greedily(game)), seconds)
        yield f"{variant} analysis, 10 greedy games: {spread(seconds)}", max(seconds) <= 3


def winnable() -> Figures:
    seconds: list[float] = []
    found = [timed(partial(winnable_seed, [g.seed]), seconds) for g in deals("winnable", 200)]
    wins = sum(seed is not None for seed in found)
    yield f"quick search: wins {wins} of 200 recipe deals, {spread(seconds)}", max(seconds) <= 1


def main() -> None:
    parts = {part.__name__: part for part in (engine, par, hints, analysis, winnable)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(parts))
    chosen = parser.parse_args().parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    missed = False
    for name in chosen:
        for line, met in parts[name]():
            print("ok  " if met else "MISS", line, flush=True)
            missed |= not met
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
