"""The figures as Markdown tables and as a plot."""

from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeAlias

from benchmarks.load.wrk import Round


class Sample(NamedTuple):
    measured: Round
    bare: Round


Samples: TypeAlias = dict[str, dict[int, list[Sample]]]
"""By scenario, then by the size of the board."""


def ratio(samples: list[Sample]) -> float:
    return median(each.measured.per_second / each.bare.per_second for each in samples)


def per_second(samples: list[Sample]) -> float:
    return median(each.measured.per_second for each in samples)


def print_table(samples: Samples) -> None:
    print("| | Ratio to the bare route | Requests/s | p99, ms | Time, largest ÷ smallest board |")
    print("|---|---|---|---|---|")
    for name, by_size in samples.items():
        small, large = by_size[min(by_size)], by_size[max(by_size)]
        growth = f"{_slowdown(small, large):.2f}" if len(by_size) > 1 else ""
        p99 = median(each.measured.p99_ms for each in large)
        print(f"| {name} | {ratio(large):.3f} | {per_second(large):,.0f} | {p99:.0f} | {growth} |")
    every = [each for by_size in samples.values() for some in by_size.values() for each in some]
    print(f"\nThe bare route: {median(each.bare.per_second for each in every):,.0f} requests/s.")


def _slowdown(base: list[Sample], other: list[Sample]) -> float:
    """Round by round, since the machine's speed drifts."""
    return median(
        a.measured.per_second / b.measured.per_second for a, b in zip(base, other, strict=True)
    )


def plot(by_backend: dict[str, Samples], target: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.6), layout="constrained")
    panels = figure.subplots(1, len(by_backend), sharey=True, squeeze=False)[0]
    for panel, (backend, samples) in zip(panels, by_backend.items(), strict=True):
        for name, by_size in samples.items():
            times = [1000 / per_second(each) for each in by_size.values()]
            panel.plot(list(by_size), times, marker="o", label=name.replace("`", ""))
        panel.set(title=backend, xscale="log", xlabel="Entries on the board")
        panel.grid(alpha=0.3)
    panels[0].set(ylabel="Milliseconds of one worker a request", ylim=0)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(target, dpi=110)
