"""The diagrams of the core lessons."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

import adjr2
from _tooling.common.numbers import show
from _tooling.figures.marks import Point, hide_y_axis, label, panels, segment, set_height
from _tooling.figures.models import Models, known, models_of
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, REDUCED, RISES
from _tooling.page.execute import Run

_ORIGIN = (0, 0)


def drops_in_sse(axes: Axes, example: Run) -> None:
    """For each comparison, the reduced model's SSE as one drop for each degree of freedom."""
    comparisons = models_of(example)
    grid = panels(axes, 3.2, rows=len(comparisons), sharey=True)
    for panel, models in zip(grid, comparisons, strict=True):
        _draw_drops(panel, models)


def _draw_drops(axes: Axes, models: Models) -> None:
    """Draw the new predictor's drop in SSE, then the others with their average, the full MSE."""
    comparison = models.compare()
    mse_full = known(comparison.mse_full)
    first, *others = _drops_to_zero(models)
    axes.bar(0, first, width=0.8, color=FULL)
    places = range(1, comparison.df_reduced)
    axes.bar(places, others, width=0.8, color=(REDUCED, 0.35), edgecolor=REDUCED)
    right_end = comparison.df_full + 0.6
    axes.hlines(mse_full, 0.6, right_end, color=INK, linestyle="--", linewidth=1.2)
    label(axes, show(first, 2, trim=True), (0, first), (0, 2), color=FULL, weight="bold")
    label(axes, f"average\n{show(mse_full, 2, trim=True)}", (right_end, mse_full), (3, 0))
    hide_y_axis(axes)
    names = [models.added[0], f"the other {comparison.df_full} drops"]
    axes.set_xticks([0, comparison.df_reduced / 2], names)
    axes.tick_params(length=0)
    axes.margins(0.02, 0.1)


def _drops_to_zero(models: Models) -> list[float]:
    """What the added column removes, and then each column of noise until SSE is zero."""
    reduced = models.fit(models.reduced)
    noise_columns = np.random.default_rng(7).standard_normal((reduced.df - 2, reduced.n))
    noise = {f"noise{number}": column for number, column in enumerate(noise_columns)}
    data = models.data | noise

    predictors = list(models.reduced)
    sses = [reduced.sse]
    for name in [*models.added, *noise]:
        predictors.append(name)
        sses.append(adjr2.fit(data, response=models.response, predictors=predictors).sse)
    sses.append(0)  # One more column would use the last degree of freedom, and fit perfectly.
    return [before - after for before, after in pairwise(sses)]


def drops_by_turn(axes: Axes, example: Run) -> None:
    """Two of the block's `runs`, and their mean. Each lists the drops from columns of noise."""
    runs = example.variables["runs"]
    charts = {
        "One run": runs[0],
        "Another run": runs[1],
        f"The average of {len(runs):,} runs": np.mean(runs, axis=0),
    }
    mean_square = np.mean(runs)
    grid = panels(axes, 3.7, rows=len(charts), sharex=True, sharey=True)
    for panel, (title, drops) in zip(grid, charts.items(), strict=True):
        turns = range(1, len(drops) + 1)
        panel.bar(turns, drops, color=(REDUCED, 0.35), edgecolor=REDUCED)
        panel.axhline(mean_square, color=INK, linestyle="--", linewidth=1)
        label(panel, show(mean_square, 1, trim=True), (len(drops) + 0.9, mean_square), (3, 0))
        panel.set(title=title, xticks=turns)
    grid[1].set_ylabel("drop in SSE")
    grid[-1].set_xlabel("the column’s turn")


def right_triangle(axes: Axes, example: Run) -> None:
    """The two models' residuals as sides of a triangle, to scale, with their squared lengths."""
    comparison = example.comparisons[0]
    sse_reduced = known(comparison.sse_reduced)
    sse_full = known(comparison.sse_full)
    removed = sse_reduced - sse_full
    base = np.sqrt(removed)
    height = np.sqrt(sse_full)
    corner = (base, 0)
    top = (base, height)

    axes.hlines(0, -1.5, base + 3.2, color=MUTED, linewidth=1)
    axes.add_patch(Polygon([_ORIGIN, corner, top], color=REDUCED, alpha=0.08))
    # The small square that marks a right angle.
    axes.plot([base - 0.4, base - 0.4, base], [0, 0.4, 0.4], color=MUTED, linewidth=1)

    def side(start: Point, end: Point, colour: str, name: str, sse: float, offset: Point) -> None:
        segment(axes, start, end, color=colour, linewidth=2.4)
        middle = tuple(np.mean([start, end], axis=0))
        label(axes, f"{name}\nlength² = {show(sse, 2, trim=True)}", middle, offset, color=colour)

    side(_ORIGIN, top, REDUCED, "reduced model’s\nresiduals, e", sse_reduced, offset=(-8, 4))
    side(corner, top, FULL, "full model’s\nresiduals", sse_full, offset=(7, 0))
    side(_ORIGIN, corner, INK, "drop in SSE", removed, offset=(0, -5))

    arc = np.linspace(0, np.arctan2(height, base), 12)
    axes.plot(np.cos(arc), np.sin(arc), color=INK, linewidth=1)
    label(axes, "θ", _unit_vector(arc[len(arc) // 2]), (3, 1))
    label(axes, "the line of z", (base + 0.5, 0), (2, 4), color=MUTED)
    axes.set(aspect=1, xlim=(-3, base + 4.5), ylim=(-1.4, height + 0.1))
    axes.set_axis_off()


def two_directions(axes: Axes, example: Run) -> None:
    """An arrow of length 1, split along three pairs of perpendicular lines."""
    tip = _unit_vector(np.radians(60))
    arrow = {"arrowstyle": "-|>", "color": REDUCED, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    for panel, degrees in zip(panels(axes, 1.55, columns=3), [35, -12, 112], strict=True):
        along = _draw_projection(panel, tip, degrees, linestyle="-")
        across = _draw_projection(panel, tip, degrees + 90, linestyle="--")
        panel.annotate("", tip, _ORIGIN, arrowprops=arrow)
        label(panel, "e", tip, (2, 1), color=REDUCED, weight="bold")
        panel.set(aspect=1, xlim=(-0.35, 0.95), ylim=(-0.2, 1.1))
        title = f"{show(100 * along, 0)}% + {show(100 * across, 0)}%"
        panel.set_title(title, loc="center", color=FULL)
        panel.set_axis_off()


def _draw_projection(axes: Axes, tip: Point, degrees: float, linestyle: str) -> float:
    """Draw a line at this angle and an arrow's projection on it. Return that one's length²."""
    direction = _unit_vector(np.radians(degrees))
    length = float(np.dot(tip, direction))
    foot = tuple(np.multiply(length, direction))
    axes.axline(_ORIGIN, direction, color=MUTED, linewidth=1, linestyle=linestyle)
    segment(axes, _ORIGIN, foot, color=FULL, linewidth=3, linestyle=linestyle)
    segment(axes, foot, tip, color=MUTED, linewidth=0.8, linestyle=":")
    return length**2


def _unit_vector(radians: float) -> Point:
    return np.cos(radians), np.sin(radians)


def three_zones(axes: Axes, example: Run) -> None:
    """The scale of F, divided at 1 and at the critical value, with the walk's F on it."""
    set_height(axes, 1.7)
    comparison = example.comparisons[0]
    f = known(comparison.f)
    critical = known(adjr2.thresholds(n=comparison.n, k=comparison.k, q=comparison.q)["f_test"])
    greatest = critical + 2

    def zone(start: float, end: float, colour: str, alpha: float, verdict: str, test: str) -> None:
        axes.axvspan(start, end, ymax=0.72, color=colour, alpha=alpha, linewidth=0)
        middle = (start + end) / 2
        label(axes, verdict, (middle, 0.5))
        label(axes, test, (middle, 0.25))

    zone(0, 1, FALLS, alpha=0.2, verdict="falls", test="")
    zone(1, critical, RISES, alpha=0.15, verdict="rises,", test="not significant")
    zone(critical, greatest, RISES, alpha=0.35, verdict="rises,", test="significant")

    axes.plot(f, 0.78, "v", color=INK)
    label(axes, f"the walk: F = {show(f, 2, trim=True)}", (f, 0.8), (0, 5))
    hide_y_axis(axes)
    axes.set(xlim=(0, greatest), ylim=(0, 1), xlabel="partial F")
    axes.set_xticks([0, 1, critical], ["0", "1", show(critical, 2)])
