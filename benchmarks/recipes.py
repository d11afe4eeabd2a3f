"""Self-play over all 153 pairs of recipes: `python -m benchmarks.recipes [--fit]`.

Without options it measures the edition's targets, and fails if one of the aims is missed.
With `--fit` it plays other deals and prints the targets that would balance them.
"""

import argparse
import sys
from collections.abc import Callable
from itertools import combinations, count
from pathlib import Path
from statistics import fmean

from rich.console import Console
from rich.progress import track

from benchmarks.solver import play_greedily
from citrusy.engine import BUILTIN_EDITION, Edition, Game, parse_edition, shuffle
from citrusy.solver import best_line
from citrusy.solver.lines import QUICK_WIDTH

Pair = tuple[int, ...]
Scores = dict[Pair, list[int]]

CARDS = range(1, 19)
PAIRS = list(combinations(CARDS, 2))
WANTED_WIN_RATE = 0.46


def seeds_by_pair(prefix: str, games: int) -> dict[Pair, list[str]]:
    """For each pair, the first seeds `<prefix>-<n>` that deal it."""
    seeds: dict[Pair, list[str]] = {pair: [] for pair in PAIRS}
    for number in count(1):
        seed = f"{prefix}-{number}"
        found = seeds[tuple(sorted(shuffle(seed)[9:11]))]
        if len(found) < games:
            found.append(seed)
            if all(len(some) == games for some in seeds.values()):
                break
    return seeds


def play_ignoring_recipes(game: Game) -> Game:
    for played in play_greedily(Game.deal(game.seed, "classic", game.edition)).moves:
        game = game.play(played.move)
    return game


def self_play(
    name: str, player: Callable[[Game], Game], edition: Edition, prefix: str, games: int
) -> Scores:
    scores: Scores = {}
    deals = seeds_by_pair(prefix, games).items()
    for pair, seeds in track(deals, name, console=Console(stderr=True), transient=True):
        scores[pair] = [player(Game.deal(seed, "recipes", edition)).score for seed in seeds]
    return scores


def win_rates(scores: Scores, targets: dict[int, int]) -> dict[Pair, float]:
    return {
        pair: fmean(score > sum(targets[card] for card in pair) for score in some)
        for pair, some in scores.items()
    }


def fit_targets(scores: Scores) -> dict[int, int]:
    """Move one target at a time, while that brings the pairs closer to the wanted win rate."""

    def error(trial: dict[int, int]) -> float:
        """A high power, since the hardest and the easiest pairs matter most."""
        return sum((rate - WANTED_WIN_RATE) ** 6 for rate in win_rates(scores, trial).values())

    means = {pair: fmean(some) for pair, some in scores.items()}
    targets = {
        card: round(fmean(means[p] for p in PAIRS if card in p) - fmean(means.values()) / 2)
        for card in CARDS
    }
    while True:
        trials = [targets | {card: targets[card] + by} for card in targets for by in (-3, -1, 1, 3)]
        best = min(targets, *trials, key=error)
        if best is targets:
            return targets
        targets = best


def report(edition: Edition, targets: dict[int, int], games: int) -> bool:
    """Print the win rates, and say whether they meet the aims."""
    players: list[tuple[str, Callable[[Game], Game], int]] = [
        ("greedy", play_greedily, games),
        ("ignoring", play_ignoring_recipes, games // 4 + 1),
        ("solver", lambda game: best_line(game, QUICK_WIDTH), games // 20 + 1),
    ]
    rates = {
        name: win_rates(self_play(name, player, edition, "bench", deals), targets)
        for name, player, deals in players
    }
    print(f"{'recipe':<24}{'target':>7}", *(f"{name:>9}" for name in rates))
    for recipe in edition.recipes:
        with_it = [
            [r for pair, r in rate.items() if recipe.card in pair] for rate in rates.values()
        ]
        print(f"{recipe.name:<24}{recipe.target:>7}", *(f"{fmean(r):>9.0%}" for r in with_it))
    print(f"{'deals a pair':<31}", *(f"{deals:>9}" for _, _, deals in players))

    greedy, ignoring, solver = (fmean(rate.values()) for rate in rates.values())
    (hardest, hard), *_, (easiest, easy) = sorted((r, pair) for pair, r in rates["greedy"].items())
    aims = {
        f"greedy wins {greedy:.1%} (aim: 30 to 60%)": 0.3 <= greedy <= 0.6,
        f"its hardest pair, cards {hard}, {hardest:.1%} (at least 10%)": hardest >= 0.1,
        f"its easiest pair, cards {easy}, {easiest:.1%} (at most 85%)": easiest <= 0.85,
        f"ignoring the recipes {ignoring:.1%} (15 points less)": greedy - ignoring >= 0.15,
        f"the solver at width {QUICK_WIDTH} {solver:.1%} (at least 95%)": solver >= 0.95,
    }
    for aim, met in aims.items():
        print("ok  " if met else "MISS", aim)
    return all(aims.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="suggest targets")
    parser.add_argument("--games", type=int, default=200, help="deals for each pair")
    parser.add_argument("--edition", type=Path, help="an edition file (default: the built-in one)")
    options = parser.parse_args()
    edition = parse_edition(options.edition.read_bytes()) if options.edition else BUILTIN_EDITION
    targets = {recipe.card: recipe.target for recipe in edition.recipes}

    if not options.fit:
        sys.exit(0 if report(edition, targets, options.games) else 1)
    scores = self_play("greedy", play_greedily, edition, "fit", options.games)
    fitted = fit_targets(scores)
    for recipe in edition.recipes:
        print(f"card {recipe.card:>2}  {recipe.name:<24} target = {fitted[recipe.card]}")
    rates = sorted(win_rates(scores, fitted).values())
    print(f"greedy would win {fmean(rates):.1%}; by pair, {rates[0]:.0%} to {rates[-1]:.0%}")


if __name__ == "__main__":
    main()
