"""Added-variable plots: what the reduced model leaves of the response, and of a new column."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

import adjr2
from _tooling.common.numbers import show
from _tooling.figures.marks import dot, label, panels, points, set_height
from _tooling.figures.models import Models, arguments_of, flats_adding, known, models_of
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, REDUCED, RISES
from _tooling.page.execute import Run

_VERDICT_COLOURS = {"rises": RISES, "unchanged": INK, "falls": FALLS}
_INVENTED_SAMPLES = 40


def draw_added_variable(axes: Axes, models: Models) -> None:
    """Draw the plot of the first added predictor. The caller labels the vertical axis."""
    added = models.added_variable()
    _draw_zero_line(axes)
    if np.any(added.x):  # A predictor that brings nothing new has no line.
        ends = np.array([added.x.min(), added.x.max()])
        axes.plot(ends, added.slope * ends, color=FULL)
    points(axes, added.x, added.y)
    _space_out(axes)
    axes.set_xlabel(f"{models.added[0]} residual")


def draw_with_wedge(axes: Axes, models: Models) -> None:
    """Draw the plot over a wedge, which holds every slope within one standard error of zero."""
    standard_error = known(models.fit(models.full).se[models.added[0]])
    farthest = np.abs(models.added_variable().x).max()
    x = np.array([-farthest, 0, farthest])
    edge = standard_error * x
    axes.fill_between(x, -edge, edge, color=FALLS, alpha=0.17, linewidth=0)
    draw_added_variable(axes, models)
    axes.set_ylabel(f"{models.response} residual")


def _draw_regression(axes: Axes, models: Models, across: str, up: str, colour: str) -> None:
    """Draw one column against another, with their least-squares line."""
    x = models.column(across)
    y = models.column(up)
    line = adjr2.fit(models.data, response=up, predictors=[across])
    ends = [x.min(), x.max()]
    axes.plot(ends, line.predict({across: ends}), color=colour)
    points(axes, x, y)
    _space_out(axes)
    axes.set(xlabel=across, ylabel=up)


def _draw_zero_line(axes: Axes) -> None:
    axes.axhline(0, color=MUTED, linewidth=0.8, linestyle="--")


def _space_out(axes: Axes) -> None:
    """A small panel needs few ticks, and room around its points."""
    axes.locator_params(nbins=4)
    axes.margins(0.07)


def two_verdicts(axes: Axes, example: Run) -> None:
    """The plots of the walk, which raises adjusted R², and of the door number, which lowers it.

    They come straight from the flats, so that the home page's block can run without numpy.
    """
    descriptions = {"walk": "walk to the station", "door": "door number"}
    grid = panels(axes, 1.9, columns=2, sharey=True)
    for panel, predictor in zip(grid, descriptions, strict=True):
        models = flats_adding(predictor)
        comparison = models.compare()
        draw_added_variable(panel, models)
        title = f"F = {show(comparison.f, trim=True)}, so\nadjusted R² {comparison.verdict}"
        panel.set_title(title, color=_VERDICT_COLOURS[comparison.verdict], weight="bold")
        panel.set(xticks=[], yticks=[], xlabel=descriptions[predictor])
    grid[0].set_ylabel("rent residual")


def new_predictor_alone(axes: Axes, example: Run) -> None:
    """The response against the last fit's second predictor. The first sets the points' sizes."""
    set_height(axes, 1.9)
    models = _second_beside_first(example)
    _draw_regression(axes, models, across=models.added[0], up=models.response, colour=MUTED)
    diameters = np.interp(models.x, (models.x.min(), models.x.max()), (4, 14))
    axes.scatter(models.column(models.added[0]), models.y, s=diameters**2, color=INK, zorder=5)
    axes.margins(0.12)


def added_variable_steps(axes: Axes, example: Run) -> None:
    """How the plot is made, following the row that has the reduced model's largest residual."""
    models = _second_beside_first(example)
    (old,) = models.reduced
    (new,) = models.added
    added = models.added_variable()
    row = int(np.argmax(np.abs(added.y)))
    name = next(iter(models.data.values()))[row]
    e = added.y[row]
    z = added.x[row]

    set_height(axes, 4.2)
    figure = axes.figure
    axes.remove()
    grid = figure.add_gridspec(2, 2, height_ratios=(1, 1.15))
    first = figure.add_subplot(grid[0, 0])
    second = figure.add_subplot(grid[0, 1])
    third = figure.add_subplot(grid[1, :])

    def draw_step(panel: Axes, up: str, symbol: str, residual: float) -> None:
        _draw_regression(panel, models, across=old, up=up, colour=REDUCED)
        x = models.x[row]
        y = models.column(up)[row]
        panel.vlines(x, y - residual, y, color=FALLS, linewidth=2)
        text = f"{name}: {symbol} = {show(residual, trim=True)}"
        offset = (-8, 6) if residual > 0 else (6, 0)
        dot(panel, "", (x, y), offset, FALLS)
        label(panel, text, (x, y), offset, color=FALLS, ha="left")

    draw_step(first, models.response, "e", e)
    draw_step(second, new, "z", z)
    draw_added_variable(third, models)
    third.plot([0, z, z], [0, 0, e], color=FALLS, linewidth=2)
    dot(third, name, (z, e), (6, 0), FALLS)
    third.set(xlabel=f"{new} residual, z", ylabel=f"{models.response} residual, e")
    for number, panel in enumerate([first, second, third], start=1):
        panel.set_title(f"Step {number}", weight="bold")


def slopes_by_luck(axes: Axes, example: Run) -> None:
    """The plot's line, among those of samples in which the new predictor has no effect."""
    models = _second_beside_first(example)
    (new,) = models.added
    full = models.fit(models.full)
    farthest = np.abs(models.added_variable().x).max()
    ends = np.array([-farthest, farthest])
    without_effect = models.fit(models.reduced).predict(models.data)
    generator = np.random.default_rng(1)
    for _ in range(_INVENTED_SAMPLES):
        response = without_effect + generator.normal(0, full.s, full.n)
        sample = replace(models, data=models.data | {models.response: response})
        axes.plot(ends, sample.added_variable().slope * ends, color=MUTED, alpha=0.3, linewidth=0.9)

    def named_line(name: str, slope: float, colour: str, linestyle: str) -> None:
        axes.plot(ends, slope * ends, color=colour, linestyle=linestyle)
        label(axes, name, (farthest, slope * farthest), (4, 0), color=colour)

    se = known(full.se[new])
    named_line("+1 se", se, INK, "--")
    named_line("−1 se", -se, INK, "--")
    named_line("our line", known(full.coefficients[new]), FULL, "-")
    _space_out(axes)
    axes.set(xlabel=f"{new} residual, z", ylabel=f"{models.response} residual, e")


def _second_beside_first(example: Run) -> Models:
    """The models that add the second of the two predictors of the block's last fit."""
    last_fit = models_of(example)[-1]
    old, new = last_fit.reduced
    return Models(last_fit.data, last_fit.response, reduced=[old], added=[new])


def alone_and_added(axes: Axes, example: Run) -> None:
    """The response against the new predictor, and beside that their added-variable plot."""
    models = models_of(example)[0]
    alone, added = panels(axes, 2.2, columns=2)
    _draw_regression(alone, models, across=models.added[0], up=models.response, colour=MUTED)
    alone.set_title("Alone")

    draw_added_variable(added, models)
    added.set(title=f"Beside {models.reduced[0]}", ylabel=f"{models.response} residual")
    # Both panels have the same scales, so that what is left of each column can be seen.
    width = np.ptp(alone.get_xlim())
    height = np.ptp(alone.get_ylim())
    added.set(xlim=(-width / 2, width / 2), ylim=(-height / 2, height / 2))


def three_edges(axes: Axes, example: Run) -> None:
    """The plots of the block's three comparisons, each a limiting case of the rule."""
    titles = ["A tie", "A perfect fit", "Nothing new"]
    cases = models_of(example)
    grid = panels(axes, 1.8, columns=3, sharey=True)
    for panel, models, title in zip(grid, cases, titles, strict=True):
        draw_added_variable(panel, models)
        panel.set(title=title, xticks=[], yticks=[], xlabel=f"{models.added[0]}\nresidual")
    grid[0].set_ylabel(f"{cases[0].response} residual")


def residuals_by_level(axes: Axes, example: Run) -> None:
    """The reduced model's residuals at each level of the added factor, with their mean there."""
    set_height(axes, 2.2)
    models = models_of(example)[0]
    factor = models.added[0]
    levels = models.compare().levels[factor]
    level_of_row = np.array(models.data[factor])
    residuals = models.residuals(models.reduced)
    _draw_zero_line(axes)
    for place, level in enumerate(levels):
        at_this_level = residuals[level_of_row == level]
        axes.hlines(at_this_level.mean(), place - 0.32, place + 0.32, color=FULL)
        side_by_side = place + np.linspace(-0.21, 0.21, len(at_this_level))
        points(axes, side_by_side, at_this_level)
    axes.set_xticks(range(len(levels)), levels)
    axes.set_ylabel(f"{models.response} residual")


def f_without_each(axes: Axes, example: Run) -> None:
    """The block's partial F without each row in turn. The data's first column names the rows."""
    set_height(axes, 2.1)
    given = arguments_of(example, "f_without_each_row")
    names = next(iter(given["data"].values()))
    for place, f in enumerate(adjr2.f_without_each_row(**given)):
        colour = RISES if f > 1 else FALLS
        axes.vlines(place, 1, f, color=colour, linewidth=1)
        text = show(f, 2) if f < 1 else ""
        dot(axes, text, (place, f), (6, 0), colour)
    axes.axhline(1, color=INK, linestyle="--", linewidth=1)
    label(axes, "threshold", (len(names) - 1, 1), (1, -3), ha="right")
    axes.set_xticks(range(len(names)), names)
    axes.set(xlabel="the flat that is left out", ylabel="partial F", ylim=(0, None))


def plot_to_read(axes: Axes, example: Run) -> None:
    """For a practice problem: the plot on a grid, from which its slope can be read."""
    set_height(axes, 3)
    models = models_of(example)[0]
    draw_added_variable(axes, models)
    axes.locator_params(nbins=12, integer=True, steps=[1, 2, 5])
    axes.grid(color=MUTED, alpha=0.25, linewidth=0.6)
    axes.set_ylabel(f"{models.response} residual")


def wedge_to_read(axes: Axes, example: Run) -> None:
    """For a practice problem: the plot and its wedge, with no t or F to give the answer away."""
    draw_with_wedge(axes, models_of(example)[0])
