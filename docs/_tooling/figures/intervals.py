"""Confidence intervals, and what samples show when an effect is real."""

from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

import adjr2
from _tooling.common.numbers import show
from _tooling.figures.marks import hide_y_axis, label, set_height
from _tooling.figures.models import arguments_of, known
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, PAPER, REDUCED, RISES
from _tooling.page.execute import Run

_LARGER_SAMPLES = [30, 100, 1000]
_NARROWEST_PART_WITH_A_LABEL = 0.12


class _Outcome(NamedTuple):
    name: str
    colour: str
    alpha: float


_OUTCOMES = [
    _Outcome("falls", FALLS, 0.3),
    _Outcome("only rises", RISES, 0.15),
    _Outcome("significant", RISES, 0.45),
]


def two_intervals(axes: Axes, example: Run) -> None:
    """The coefficient of the fit `full`'s last predictor, within one se and within its interval."""
    set_height(axes, 2.3)
    full = example.variables["full"]
    name = full.predictors[-1]
    estimate = full.coefficients[name]
    se = full.se[name]

    def interval(height: int, low: float, high: float, text: str, linewidth: float) -> None:
        axes.hlines(height, low, high, color=FULL, linewidth=linewidth)
        _draw_estimate(axes, estimate, height)
        label(axes, text, (0, height), (6, 8))
        label(axes, show(low, 2), (low, height), (0, -7), color=FULL)
        label(axes, show(high, 2), (high, height), (0, -7), color=FULL)

    interval(1, estimate - se, estimate + se, "the rule: b ± one se", linewidth=6)
    low, high = full.interval(name)
    interval(0, low, high, "the test: 95% interval", linewidth=2)
    _mark(axes, 0, "no effect", height=1.65)
    hide_y_axis(axes)
    axes.margins(x=0.1)
    axes.set(ylim=(-0.5, 1.65), xlabel=f"coefficient of {name}")


def intervals_to_read(axes: Axes, example: Run) -> None:
    """Both intervals for each of the block's `studies`, which are n, a coefficient and its se."""
    set_height(axes, 2.1)
    studies = example.variables["studies"]
    k = arguments_of(example, "thresholds")["k"]
    for row, (n, estimate, se) in enumerate(studies.values()):
        reach = se * known(adjr2.thresholds(n=n, k=k)["f_test"]) ** 0.5
        axes.hlines(row, estimate - reach, estimate + reach, color=FULL, linewidth=2)
        axes.hlines(row, estimate - se, estimate + se, color=FULL, linewidth=7)
    _mark(axes, 0, "zero", height=-0.6)
    _mark(axes, 1, "one mark", height=-0.6)
    axes.set_yticks(range(len(studies)), [f"study {name}" for name in studies])
    axes.set(ylim=(len(studies) - 0.5, -0.6), xlabel="marks for each hour")


def interval_by_size(axes: Axes, example: Run) -> None:
    """The interval for the population's R², and what it would be from larger samples."""
    set_height(axes, 2.1)
    given = arguments_of(example, "population_r2")
    sizes = [given["n"], *_LARGER_SAMPLES]
    for row, n in enumerate(sizes):
        population = adjr2.population_r2(n=n, k=given["k"], r2=given["r2"])
        axes.hlines(row, population.low, population.high, color=REDUCED, linewidth=2.5)
        _draw_estimate(axes, population.adj_r2, row, size=4)
        label(axes, show(population.low, 2), (population.low, row), (-4, 0), color=REDUCED)
        label(axes, show(population.high, 2), (population.high, row), (4, 0), color=REDUCED)
    axes.set_yticks(range(len(sizes)), [f"n = {n:,}" for n in sizes])
    axes.set(xlim=(0, 1), ylim=(len(sizes) - 0.5, -0.5), xlabel="the population’s R²")


def outcomes_by_effect(axes: Axes, example: Run) -> None:
    """The block's `chances` of a fall and of significance, for each true coefficient."""
    set_height(axes, 2.5)
    chances = example.variables["chances"]
    for row, (falls, significant) in enumerate(chances.values()):
        parts = [falls, 1 - falls - significant, significant]
        left = 0
        for outcome, part in zip(_OUTCOMES, parts, strict=True):
            axes.barh(row, part, left=left, color=(outcome.colour, outcome.alpha), edgecolor=PAPER)
            if part > _NARROWEST_PART_WITH_A_LABEL:
                label(axes, f"{show(100 * part, 0)}%", (left + part / 2, row))
            left += part
    axes.figure.legend(
        [outcome.name for outcome in _OUTCOMES],
        loc="outside upper center",
        ncols=len(_OUTCOMES),
        handlelength=1,
        handletextpad=0.4,
        columnspacing=1,
    )
    axes.set_yticks(range(len(chances)), [show(true, 2, trim=True) for true in chances])
    axes.invert_yaxis()
    axes.set(xlim=(0, 1), xlabel="samples", ylabel="true coefficient")
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_estimate(axes: Axes, estimate: float, height: float, size: float = 7) -> None:
    axes.plot(estimate, height, "o", color=INK, markersize=size, zorder=5)


def _mark(axes: Axes, value: float, text: str, height: float) -> None:
    axes.axvline(value, color=MUTED, linestyle="--", linewidth=1)
    label(axes, text, (value, height), (0, 2))
