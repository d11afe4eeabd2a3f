"""How games add up to a flag."""

import json
from itertools import product
from statistics import fmean

import pytest

from citrusy.features.foresight.evidence import deserves_a_flag, running_totals
from citrusy.features.foresight.statements import GameEvidence


def daily(evidence, variant="classic"):
    return GameEvidence("", "2026-12-25", variant, 0, evidence)


def challenge(evidence):
    return GameEvidence("", None, "classic", 0, evidence)


def test_an_honest_total_averages_the_number_of_games():
    """That is the whole proof of the bound. Each game here is a fair bet: 0.1 or 1.9."""
    kinds = [daily, challenge, lambda evidence: daily(evidence, "recipes"), daily, challenge]
    careers = [
        running_totals(kind(evidence) for kind, evidence in zip(kinds, bets, strict=True))
        for bets in product((0.1, 1.9), repeat=len(kinds))
    ]
    assert list(map(fmean, zip(*careers, strict=True))) == pytest.approx([1, 2, 3, 4, 5])


def test_honest_years_do_not_delay_a_flag():
    assert not deserves_a_flag([daily(10)] * 4)
    assert deserves_a_flag([daily(0.3)] * 1000 + [daily(10)] * 5)


def test_honest_games_of_another_kind_do_not_hide_a_scout():
    assert deserves_a_flag([daily(10), challenge(0.01), daily(0.01, "recipes")] * 6)


def test_a_total_stays_a_json_number():
    *_, total = running_totals([daily(1000)] * 1000)
    assert json.loads(json.dumps(total, allow_nan=False)) > 100_000
