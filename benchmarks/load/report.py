"""The figures as Markdown tables and as a plot."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.load.scenarios import Sample


class Row(NamedTuple):
    """One scenario's samples, round by round."""

    measured: list[Sample]
    beside: list[Sample]
    """Of the earlier commit, on a board of the same size."""
    small: list[Sample]
    """On the small board."""


def print_table(rows: dict[str, Row], beside: str) -> None:
    print(f"| | A second | p99, ms | CPU, ms | {beside}: a second | Speed-up | By CPU | Growth |")
    print("|---|---|---|---|---|---|---|---|")
    for name, (measured, earlier, small) in rows.items():
        cells = [
            f"{_rate(measured):,.0f}",
            f"{median(each.p99_ms for each in measured):.0f}",
            f"{median(each.cpu_ms for each in measured):.2f}",
            f"{_rate(earlier):,.0f}" if earlier else "",
            _ratio(measured, earlier, lambda each: each.per_second),
            _ratio(earlier, measured, lambda each: each.cpu_ms),
            _ratio(small, measured, lambda each: each.per_second),
        ]
        print(f"| {name} | {' | '.join(cells)} |")
    print(flush=True)


def _rate(samples: list[Sample]) -> float:
    return median(each.per_second for each in samples)


def _ratio(above: list[Sample], below: list[Sample], figure: Callable[[Sample], float]) -> str:
    """Round by round, since the machine's speed drifts."""
    ratios = [figure(one) / figure(other) for one, other in zip(above, below, strict=False)]
    return f"{median(ratios):.2f}" if ratios else ""


def plot(by_backend: dict[str, dict[str, Row]], large: int, small: int, target: Path) -> None:
    """`large` and `small` are the numbers of players on the two boards."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 5.6), layout="constrained")
    panels = figure.subplots(1, len(by_backend), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (backend, rows) in zip(panels, by_backend.items(), strict=True):
        for size, samples, marker, colour in (
            (large, {name: row.measured for name, row in rows.items()}, "o", "tab:orange"),
            (small, {name: row.small for name, row in rows.items()}, "|", "black"),
        ):
            times = {name: 1000 / _rate(each) for name, each in samples.items() if each}
            names, label = [name.replace("`", "") for name in times], f"{size:,} players"
            panel.scatter(list(times.values()), names, 70, colour, marker=marker, label=label)
        panel.set(title=backend, xscale="log", xlabel="Milliseconds of one worker")
        panel.xaxis.set_major_formatter("{x:g}")
        panel.grid(alpha=0.3, which="both")
    panels[0].invert_yaxis()
    legend = panels[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(target, dpi=110)
