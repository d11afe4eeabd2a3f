"""How well totals and ratings rank a league of bots by skill: `python -m benchmarks.ratings`.

It fails if a rating's rank correlation is below what has been reached.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from random import Random
from statistics import correlation, fmean

from citrusy.engine import VARIANTS, Game, Variant
from citrusy.features.boards.results import Result, credits_for
from citrusy.features.boards.scoring import add_up
from citrusy.solver.standard import greedy_game, standard_of, trial_scores

BOTS = 24
MOST_NOISE = 3.2
LEAST_ATTENDANCE = 0.3
AT_LEAST = {
    ("classic", "week"): 0.8,
    ("recipes", "week"): 0.7,
    ("classic", "month"): 0.92,
    ("recipes", "month"): 0.88,
}

_FEBRUARIES = (date(2021, 2, 1), date(2027, 2, 1))  # each is four whole weeks


def season(name: str, variant: Variant) -> Iterator[Result]:
    """56 days. A bot's id is its number, and the higher that is, the worse it plays."""
    chance = Random(name)
    shares = [LEAST_ATTENDANCE + (1 - LEAST_ATTENDANCE) * n / (BOTS - 1) for n in range(BOTS)]
    chance.shuffle(shares)
    for day in (first + timedelta(days=n) for first in _FEBRUARIES for n in range(28)):
        deal = Game.deal(f"{name} {day}", variant)
        standard = standard_of(trial_scores(deal))
        for bot, attendance in enumerate(shares):
            if chance.random() < attendance:
                score = greedy_game(deal, MOST_NOISE * bot / (BOTS - 1), chance).score
                yield Result(str(bot), "", "day", day.isoformat(), variant, score, 1, standard)


def ranks(values: list[int]) -> list[float]:
    """Equal values share the mean of their ranks."""
    order = sorted(values)
    return [order.index(value) + (order.count(value) - 1) / 2 for value in values]


def correlations(results: Iterator[Result]) -> Iterator[tuple[str, float, float]]:
    """For each week and month: how closely the totals and the ratings follow skill."""
    boards = defaultdict(list)
    for (bot, board), entry in add_up(credits_for(results)).items():
        if board[0].isdigit():
            boards[board].append((-int(bot), -entry.negated_score, entry.rating or 0))
    for board, rows in boards.items():
        skill, totals, ratings = (ranks(list(column)) for column in zip(*rows, strict=True))
        period = "week" if "W" in board else "month"
        yield period, correlation(skill, totals), correlation(skill, ratings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=5)
    parser.add_argument("--seeds", default="ratings", help="another word gives other deals")
    options = parser.parse_args()
    found: dict[tuple[str, str], list[list[float]]] = defaultdict(list)
    for variant in VARIANTS:
        for number in range(options.seasons):
            for period, *both in correlations(season(f"{options.seeds} {number}", variant)):
                found[variant, period].append(both)
    print("| | By total | By rating |\n|---|---|---|")
    missed = False
    for key, least in AT_LEAST.items():
        by_total, by_rating = map(fmean, zip(*found[key], strict=True))
        print(f"| {', a '.join(key)} | {by_total:.2f} | {by_rating:.3f} |")
        missed |= by_rating < least
    if missed:
        raise SystemExit("A rating follows skill less closely than it should.")


if __name__ == "__main__":
    main()
