"""Drawings of the data themselves, with lines and residuals."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

import adjr2
from _tooling.common.numbers import show
from _tooling.figures.marks import dot, known, panels, points, set_height
from _tooling.figures.models import Array, Models, models_of
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, REDUCED
from _tooling.page.execute import Run


def _line(axes: Axes, fit: adjr2.Fit, ends: Any, color: str = REDUCED, **style: Any) -> None:
    intercept, slope = map(known, fit.coefficients.values())
    axes.plot(ends, intercept + slope * np.array(ends), color=color, **style)


def _squares(axes: Axes, m: Models, residuals: Array, colour: str) -> None:
    """One unit up is drawn as long as `wide` units across, so that a square looks square."""
    x, y = m.column(m.reduced[0]), m.column(m.response)
    wide = 0.78 * np.ptp(x) / np.ptp(y)
    for across, up, side in zip(x, y, residuals, strict=True):
        shape = (across, up), -side * wide, -side
        axes.add_patch(Rectangle(*shape, facecolor=(colour, 0.18), edgecolor=colour, linewidth=0.7))
    points(axes, x, y)
    axes.set_aspect(wide)
    axes.locator_params(steps=[2, 5, 10], nbins=5)
    axes.set(xlabel=m.reduced[0], ylabel=m.response)


def named_points(axes: Axes, example: Run) -> None:
    m = models_of(example)[0]
    x, y = m.column(m.reduced[0]), m.column(m.response)
    residuals = m.leftover(m.response)
    _line(axes, m.fit(), [x.min() - 3, x.max() + 3])
    axes.vlines(x, y - residuals, y, color=MUTED, linewidth=0.9)
    for name, across, up, residual in zip(
        next(iter(m.data.values())), x, y, residuals, strict=True
    ):
        dot(axes, name, (across, up), (0, 4 if residual > 0 else -5))
    axes.margins(y=0.14)
    axes.locator_params(nbins=5)
    axes.set(xlabel=m.reduced[0], ylabel=m.response)


def squares_twice(axes: Axes, example: Run) -> None:
    m = models_of(example)[0]
    x, y, fit = m.column(m.reduced[0]), m.column(m.response), m.fit()
    above, below = panels(axes, 4.3, rows=2, sharex=True, sharey=True)
    _squares(above, m, y - y.mean(), MUTED)
    above.axhline(y.mean(), color=INK)
    above.set(title=f"About the mean: SST = {show(fit.sst, trim=True)}", xlabel="")
    _squares(below, m, m.leftover(m.response), REDUCED)
    _line(below, fit, [x.min() - 5, x.max() + 5])
    below.set_title(f"About the line: SSE = {show(fit.sse, trim=True)}")


def squares_with_another(axes: Axes, example: Run) -> None:
    set_height(axes, 2.8)
    m = models_of(example)[0]
    x, c = m.column(m.reduced[0]), m.compare()
    _squares(axes, m, m.leftover(m.response, *m.added), FULL)
    _line(axes, m.fit(), [x.min() - 3, x.max() + 3], linewidth=1.2)
    before, after = (show(sse, trim=True) for sse in (c.sse_reduced, c.sse_full))
    axes.set_title(f"With {m.added[0]}, SSE goes from {before} to {after}")


def sse_valley(axes: Axes, example: Run) -> None:
    set_height(axes, 2.2)
    m = models_of(example)[0]
    (new,), best = m.added, m.fit(*m.added)
    slope = known(best.coefficients[new])

    def sse(coefficient: float) -> float:
        rest = m.data | {m.response: m.column(m.response) - coefficient * m.column(new)}
        return adjr2.fit(rest, response=m.response, predictors=m.reduced).sse

    trials = np.linspace(-0.6 * slope, 2.6 * slope, 41)
    axes.plot(trials, [sse(trial) for trial in trials], color=MUTED)
    dot(axes, f"old fit: {show(sse(0), 2, trim=True)}", (0, sse(0)), (7, 2), REDUCED)
    dot(axes, f"new fit: {show(best.sse, 2, trim=True)}", (slope, best.sse), (0, -7), FULL)
    axes.axvline(0, color=MUTED, linewidth=0.8, linestyle=":")
    axes.set_ylim(bottom=best.sse - 0.6 * (sse(0) - best.sse))
    axes.locator_params(nbins=5)
    axes.set(xlabel=f"coefficient of {new}", ylabel="SSE")


def points_to_spare(axes: Axes, example: Run) -> None:
    m = models_of(example)[0]
    x, y = m.column(m.reduced[0]), m.column(m.response)
    samples = [[1, -2], [1, 4, -2], list(range(len(x)))]
    for panel, rows in zip(panels(axes, 1.6, 3, sharex=True, sharey=True), samples, strict=True):
        # Each row twice has the same line, and lets adjr2 fit it with no row to spare.
        twice = {"x": np.tile(x[rows], 2), "y": np.tile(y[rows], 2)}
        misses = adjr2.residuals(twice, response="y", predictors=["x"])[: len(rows)]
        _line(panel, adjr2.fit(twice, response="y", predictors=["x"]), [x.min(), x.max()])
        panel.vlines(x[rows], y[rows] - misses, y[rows], color=MUTED, linewidth=0.9)
        points(panel, x[rows], y[rows])
        panel.set(xticks=[], yticks=[], title=f"{len(rows)} flats", xlabel=f"df = {len(rows) - 2}")
        panel.margins(0.08)


def row_left_out(axes: Axes, example: Run) -> None:
    """The row with the largest residual, missed by the line with it and by the line without."""
    m = models_of(example)[0]
    x, y, residuals = m.column(m.reduced[0]), m.column(m.response), m.leftover(m.response)
    row = np.argmax(abs(residuals))
    rest = {"x": np.delete(x, row), "y": np.delete(y, row)}
    without, ends = adjr2.fit(rest, response="y", predictors=["x"]), np.array([x.min(), x.max()])
    _line(axes, m.fit(), ends, label="fitted to all")
    _line(axes, without, ends, color=FULL, linestyle="--", label="fitted to the others")
    intercept, slope = map(known, without.coefficients.values())
    axes.vlines(x[row], intercept + slope * x[row], y[row], color=MUTED, linewidth=0.9)
    points(axes, rest["x"], rest["y"])
    dot(axes, "left out", (x[row], y[row]), (0, 5), FALLS)
    axes.legend(loc="lower right", borderpad=0)
    axes.margins(y=0.12)
    axes.locator_params(nbins=5)
    axes.set(xlabel=m.reduced[0], ylabel=m.response)


def line_and_curves(axes: Axes, example: Run) -> None:
    """The reduced model's line, and the curve that a square adds."""
    m = models_of(example)[0]
    x = m.column(m.reduced[0])
    along, terms = np.linspace(x.min(), x.max(), 30), m.fit(*m.added).coefficients.values()
    _line(axes, m.fit(), along[[0, -1]], linestyle="--", label="line")
    curve = np.polynomial.Polynomial(list(map(known, terms)))
    axes.plot(along, curve(along), color=FULL, label="with the square")
    points(axes, x, m.column(m.response))
    axes.legend(loc="lower right", borderpad=0)
    axes.set(xlabel=m.reduced[0], ylabel=m.response)


def slope_for_each_group(axes: Axes, example: Run) -> None:
    """Without and with an interaction. The reduced model has a number and then an indicator."""
    m = models_of(example)[0]
    x, group, y = (m.column(name) for name in (*m.reduced, m.response))
    versions = {"No interaction": [], "With it": m.added}
    for panel, title in zip(panels(axes, 2.1, 2, sharey=True), versions, strict=True):
        fitted = y - m.leftover(m.response, *versions[title])
        for level, colour, marker in ((0, REDUCED, "o"), (1, FULL, "s")):
            panel.plot(x[group == level], fitted[group == level], color=colour)
            panel.plot(x[group == level], y[group == level], marker, color=colour, markersize=4)
        panel.set(title=title, xlabel=m.reduced[0], xticks=np.unique(x))
        panel.set_ylabel(m.response if not versions[title] else "")
