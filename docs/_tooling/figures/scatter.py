"""Drawings of the data themselves, with lines and residuals."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

import adjr2
from _tooling.common.added_variable import Array
from _tooling.common.numbers import show
from _tooling.figures.marks import dot, panels, points, residual_lines, set_height
from _tooling.figures.models import Models, known, models_of
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, REDUCED
from _tooling.page.execute import Run

# How tall the cloud of points is drawn, for its width, where residuals are shown as squares.
_HEIGHT_OVER_WIDTH = 0.78


def draw_line(
    axes: Axes, fit: adjr2.Fit, x: Array, beyond: float = 0, color: str = REDUCED, **style: Any
) -> None:
    """Draw the line of a fit with one predictor, over the range of `x` and so far `beyond` it."""
    (predictor,) = fit.predictors
    ends = [x.min() - beyond, x.max() + beyond]
    axes.plot(ends, fit.predict({predictor: ends}), color=color, **style)


def draw_squares(axes: Axes, models: Models, residuals: Array, colour: str) -> None:
    """Draw the observations, and on each the square of its residual."""
    # One unit of y is drawn as long as so many units of x, so that a square looks square.
    aspect = _HEIGHT_OVER_WIDTH * np.ptp(models.x) / np.ptp(models.y)
    for x, y, residual in zip(models.x, models.y, residuals, strict=True):
        square = Rectangle(
            (x, y),
            width=-residual * aspect,
            height=-residual,
            facecolor=(colour, 0.18),
            edgecolor=colour,
            linewidth=0.7,
        )
        axes.add_patch(square)
    points(axes, models.x, models.y)
    axes.set_aspect(aspect)
    axes.locator_params(steps=[2, 5, 10], nbins=5)
    _name_axes(axes, models)


def _name_axes(axes: Axes, models: Models) -> None:
    axes.set(xlabel=models.reduced[0], ylabel=models.response)


def named_points(axes: Axes, example: Run) -> None:
    """The line and its residuals, with each point named by the first column of the data."""
    models = models_of(example)[0]
    fit = models.fit(models.reduced)
    draw_line(axes, fit, models.x, beyond=3)
    residual_lines(axes, models.x, models.y, fitted=fit.predict(models.data))
    names = next(iter(models.data.values()))
    residuals = models.residuals(models.reduced)
    for name, x, y, residual in zip(names, models.x, models.y, residuals, strict=True):
        away_from_line = 4 if residual > 0 else -5
        dot(axes, name, (x, y), (0, away_from_line))
    axes.margins(y=0.14)
    axes.locator_params(nbins=5)
    _name_axes(axes, models)


def squares_twice(axes: Axes, example: Run) -> None:
    """The squares that add up to SST, and below them the squares that add up to SSE."""
    models = models_of(example)[0]
    fit = models.fit(models.reduced)
    above, below = panels(axes, 4.3, rows=2, sharex=True, sharey=True)

    draw_squares(above, models, models.residuals(predictors=[]), MUTED)
    above.axhline(models.y.mean(), color=INK)
    above.set(title=f"About the mean: SST = {show(fit.sst, trim=True)}", xlabel="")

    draw_squares(below, models, models.residuals(models.reduced), REDUCED)
    draw_line(below, fit, models.x, beyond=5)
    below.set_title(f"About the line: SSE = {show(fit.sse, trim=True)}")


def sse_valley(axes: Axes, example: Run) -> None:
    """The least SSE that can be had with each value of the new predictor's coefficient."""
    set_height(axes, 2.2)
    models = models_of(example)[0]
    (new,) = models.added
    full = models.fit(models.full)
    best = known(full.coefficients[new])

    def sse_with(coefficient: float) -> float:
        rest_of_response = models.y - coefficient * models.column(new)
        data = models.data | {models.response: rest_of_response}
        return adjr2.fit(data, response=models.response, predictors=models.reduced).sse

    trials = np.linspace(-0.6 * best, 2.6 * best, 41)
    axes.plot(trials, [sse_with(trial) for trial in trials], color=MUTED)
    sse_reduced = sse_with(0)
    dot(axes, f"old fit: {show(sse_reduced, 2, trim=True)}", (0, sse_reduced), (7, 2), REDUCED)
    dot(axes, f"new fit: {show(full.sse, 2, trim=True)}", (best, full.sse), (0, -7), FULL)
    axes.axvline(0, color=MUTED, linewidth=0.8, linestyle=":")
    axes.set_ylim(bottom=full.sse - 0.6 * (sse_reduced - full.sse))
    axes.locator_params(nbins=5)
    axes.set(xlabel=f"coefficient of {new}", ylabel="SSE")


def points_to_spare(axes: Axes, example: Run) -> None:
    """A line through two of the flats, through three, and through them all."""
    models = models_of(example)[0]
    two_rows = [1, -2]
    three_rows = [1, 4, -2]
    all_rows = list(range(len(models.y)))
    grid = panels(axes, 1.6, columns=3, sharex=True, sharey=True)
    for panel, rows in zip(grid, [two_rows, three_rows, all_rows], strict=True):
        x = models.x[rows]
        y = models.y[rows]
        # adjr2 refuses a model with no degree of freedom left. Each row twice has the same line.
        twice = {"x": np.tile(x, 2), "y": np.tile(y, 2)}
        fit = adjr2.fit(twice, response="y", predictors=["x"])
        draw_line(panel, fit, models.x)
        residual_lines(panel, x, y, fitted=fit.predict({"x": x}))
        points(panel, x, y)
        panel.set(xticks=[], yticks=[], title=f"{len(rows)} flats", xlabel=f"df = {len(rows) - 2}")
        panel.margins(0.08)


def row_left_out(axes: Axes, example: Run) -> None:
    """The row with the largest residual, and the lines fitted with it and without."""
    models = models_of(example)[0]
    row = np.argmax(np.abs(models.residuals(models.reduced)))
    x = models.x[row]
    y = models.y[row]
    others = {"x": np.delete(models.x, row), "y": np.delete(models.y, row)}
    without = adjr2.fit(others, response="y", predictors=["x"])

    draw_line(axes, models.fit(models.reduced), models.x, label="fitted to all")
    draw_line(axes, without, models.x, color=FULL, linestyle="--", label="fitted to the others")
    residual_lines(axes, x, y, fitted=without.predict({"x": [x]}))
    points(axes, others["x"], others["y"])
    dot(axes, "left out", (x, y), (0, 5), FALLS)
    axes.legend(loc="lower right", borderpad=0)
    axes.margins(y=0.12)
    axes.locator_params(nbins=5)
    _name_axes(axes, models)


def line_and_curves(axes: Axes, example: Run) -> None:
    """The reduced model's line, and the curve that comes of adding its predictor's square."""
    models = models_of(example)[0]
    draw_line(axes, models.fit(models.reduced), models.x, linestyle="--", label="line")
    predictor, square = models.full
    x = np.linspace(models.x.min(), models.x.max(), 30)
    curve = models.fit(models.full).predict({predictor: x, square: x**2})
    axes.plot(x, curve, color=FULL, label="with the square")
    points(axes, models.x, models.y)
    axes.legend(loc="lower right", borderpad=0)
    _name_axes(axes, models)


def slope_for_each_group(axes: Axes, example: Run) -> None:
    """Without and with an interaction. The reduced model has a number and then an indicator."""
    models = models_of(example)[0]
    left, right = panels(axes, 2.1, columns=2, sharey=True)
    _draw_two_groups(left, models, models.fit(models.reduced))
    left.set(title="No interaction", ylabel=models.response)
    _draw_two_groups(right, models, models.fit(models.full))
    right.set_title("With it")


def _draw_two_groups(axes: Axes, models: Models, fit: adjr2.Fit) -> None:
    """Draw the points and the fitted line of each value of the indicator."""
    predictor, indicator = models.reduced
    fitted = fit.predict(models.data)

    def draw_group(value: int, colour: str, marker: str) -> None:
        rows = models.column(indicator) == value
        axes.plot(models.x[rows], fitted[rows], color=colour)
        axes.plot(models.x[rows], models.y[rows], marker, color=colour, markersize=4)

    draw_group(0, REDUCED, marker="o")
    draw_group(1, FULL, marker="s")
    axes.set(xlabel=predictor, xticks=np.unique(models.x))
