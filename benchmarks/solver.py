"""The engine's and the solver's figures: `python -m benchmarks.solver [PART ...]`.

The parts are engine, par, hints, luck, scouts, honest, analysis and winnable; by default all run.
Times are this process's CPU time, on one core. The command fails if a figure misses its aim.
"""

import argparse
import random
import resource
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from math import log10, sqrt
from statistics import fmean, median, quantiles, stdev
from time import process_time
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from citrusy.engine import VARIANTS, Game, Variant
from citrusy.engine.game import table_of
from citrusy.engine.position import step
from citrusy.engine.survey import placements
from citrusy.engine.values import Move
from citrusy.features.foresight.evidence import FLAG_AT, deserves_a_flag, running_totals
from citrusy.features.foresight.statements import GameEvidence
from citrusy.solver import PAR_WIDTH, analyse, best_line, foresight, hint, winnable_seed

Result = TypeVar("Result")
# A line of the report, and whether it meets its aim.
Figures = Iterator[tuple[str, bool]]

YEAR = 365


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


def follow_hints(game: Game, seconds: list[float]) -> Game:
    while not game.finished:
        game = game.play(timed(partial(hint, game), seconds))
    return game


@cache
def hinted_games(variant: Variant) -> tuple[list[Game], list[float]]:
    """The games of a player who follows the hints, and each hint's seconds."""
    seconds: list[float] = []
    last = 200 if variant == "classic" else 20
    return [follow_hints(game, seconds) for game in deals("hints", last, variant)], seconds


def mean_and_error(values: list[float]) -> str:
    return f"{fmean(values):.2f} ± {stdev(values) / sqrt(len(values)):.2f}"


def hints() -> Figures:
    for variant in VARIANTS:
        games, seconds = hinted_games(variant)
        scores = [float(game.score) for game in games]
        greedy = fmean(play_greedily(game.history()[0]).score for game in games)
        label = f"{variant} hints, {len(games)} deals"
        yield (
            f"{label}: mean {mean_and_error(scores)} (greedy: {greedy:.2f})",
            fmean(scores) >= {"classic": 65.3, "recipes": 86.5}[variant],
        )
        yield f"{label}: {spread(seconds)}", max(seconds) < 1


def luck() -> Figures:
    for variant in VARIANTS:
        games, _ = hinted_games(variant)
        seconds: list[float] = []
        skills = [game.score - timed(partial(foresight, game), seconds).luck for game in games]
        of_skill, of_score = stdev(skills), stdev(game.score for game in games)
        label, ratio = f"{variant} hints, {len(games)} deals", of_skill / of_score
        yield f"{label}: mean skill score {mean_and_error(skills)}", True
        yield (
            f"{label}: spread of skill {of_skill:.2f} over score {of_score:.2f} is {ratio:.2f}",
            variant != "classic" or ratio <= 0.6,
        )
        mean, most = fmean(seconds) * 1000, max(seconds) * 1000
        yield f"{label}: weighing takes {mean:.0f} ms on average, {most:.0f} at most", mean <= 100


def weigh(games: Iterable[Game]) -> list[GameEvidence]:
    return [GameEvidence("", None, game.variant, 0, foresight(game).evidence) for game in games]


def careers(games: list[GameEvidence]) -> Iterator[list[GameEvidence]]:
    """A thousand players' years, drawn at random from these games."""
    chance = random.Random(0)
    return (chance.choices(games, k=YEAR) for _ in range(1000))


def games_until_flagged(career: list[GameEvidence]) -> int:
    totals = enumerate(running_totals(career), start=1)
    return next((games for games, total in totals if total >= FLAG_AT), len(career))


def scouts() -> Figures:
    kinds: list[tuple[Variant, int, int]] = [
        ("classic", 1500, 120),
        ("classic", 10, 120),
        ("recipes", 1500, 40),
    ]
    for variant, width, last in kinds:
        games = weigh(best_line(game, width) for game in deals("scouts", last, variant))
        logs = [log10(game.evidence) for game in games]
        until = list(map(games_until_flagged, careers(games)))
        usually, mostly = median(until), quantiles(until, n=10)[-1]
        label = f"{variant} scout of width {width}, {last} deals"
        has_aims = (variant, width) == ("classic", 1500)
        yield f"{label}: log10 evidence {mean_and_error(logs)}", not has_aims or fmean(logs) >= 0.6
        yield (
            f"{label}: flagged after {usually:.0f} games, 9 in 10 by {mostly:.0f}",
            not has_aims or usually <= 8,
        )


def play_at_random(game: Game) -> Game:
    chance = random.Random(game.seed)
    while not game.finished:
        game = game.play(chance.choice(game.legal_moves()))
    return game


def honest() -> Figures:
    """A sample whose evidence happens to average over 1 gives more flags than real play would."""
    players = {
        "random": map(play_at_random, deals("random", 600)),
        "greedy": map(play_greedily, deals("greedy", 120)),
        "hint": iter(hinted_games("classic")[0]),
    }
    for name, played in players.items():
        games = weigh(played)
        logs = mean_and_error([log10(game.evidence) for game in games])
        flags, bound = sum(map(deserves_a_flag, careers(games))), 1000 * YEAR / FLAG_AT
        yield (
            f"{name} player, {len(games)} deals: log10 evidence {logs}, "
            f"{flags} flags in 1,000 years (bound: {bound})",
            flags <= bound,
        )


def analysis() -> Figures:
    for variant in VARIANTS:
        seconds: list[float] = []
        for game in deals("analysis", 5, variant):
            timed(partial(analyse, play_greedily(game)), seconds)
        yield f"{variant} analysis, 5 greedy games: {spread(seconds)}", max(seconds) <= 5


def winnable() -> Figures:
    seconds: list[float] = []
    found = [timed(partial(winnable_seed, [g.seed]), seconds) for g in deals("winnable", 200)]
    wins = sum(seed is not None for seed in found)
    yield f"quick search: wins {wins} of 200 recipe deals, {spread(seconds)}", max(seconds) <= 1


def main() -> None:
    every_part = engine, par, hints, luck, scouts, honest, analysis, winnable
    parts = {part.__name__: part for part in every_part}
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
