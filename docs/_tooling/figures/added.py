"""Added-variable plots: what the reduced model leaves of the response, and of a new column."""

import numpy as np
from matplotlib.axes import Axes

import adjr2
from _tooling.common.numbers import show
from _tooling.figures.marks import dot, known, label, panels, points, set_height
from _tooling.figures.models import Array, Models, models_of
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, REDUCED, RISES
from _tooling.page.execute import Run

_TONES = {"rises": RISES, "unchanged": INK, "falls": FALLS}


def _scatter(axes: Axes, x: Array, y: Array, colour: str, sticks: bool = False) -> None:
    """With the least-squares line, if there is one."""
    if np.ptp(x):
        misses = adjr2.residuals({"x": x, "y": y}, response="y", predictors=["x"])
        ends = [np.argmin(x), np.argmax(x)]
        axes.plot(x[ends], (y - misses)[ends], color=colour)
        if sticks:
            axes.vlines(x, y - misses, y, color=MUTED, linewidth=0.9)
    points(axes, x, y)
    axes.locator_params(nbins=4)
    axes.margins(0.07)


def _added_variable(axes: Axes, m: Models) -> None:
    axes.axhline(0, color=MUTED, linewidth=0.8, linestyle="--")
    _scatter(axes, m.leftover(m.added[0]), m.leftover(m.response), FULL)
    axes.set_xlabel(f"leftover {m.added[0]}")


def two_verdicts(axes: Axes, example: Run) -> None:
    """Straight from the flats, so that the home page's block can run without numpy."""
    names = {"walk": "walk to the station", "door": "door number"}
    grid = panels(axes, 1.9, 2, sharey=True)
    for panel, new in zip(grid, names, strict=True):
        m = Models(adjr2.flats(), "rent", ["area"], [new])
        c = m.compare()
        tone = _TONES[c.verdict]
        _added_variable(panel, m)
        title = f"F = {show(c.f, trim=True)}, so\nadjusted R² {c.verdict}"
        panel.set_title(title, color=tone, weight="bold")
        panel.set(xticks=[], yticks=[], xlabel=names[new])
    grid[0].set_ylabel("leftover rent")


def added_variable_steps(axes: Axes, example: Run) -> None:
    """Of the last predictor of the block's last fit."""
    full = models_of(example)[-1]
    old, new = full.reduced
    m = Models(full.data, full.response, [old], [new])
    grid = panels(axes, 3.9, 2, rows=2)
    steps = [(new, m.response, MUTED), (old, m.response, REDUCED), (old, new, REDUCED)]
    titles = ["As they stand", "Step 1", "Step 2", "Step 3"]
    for panel, (across, up, colour) in zip(grid, steps, strict=False):
        _scatter(panel, m.column(across), m.column(up), colour, sticks=across == old)
        panel.set(xlabel=across, ylabel=up)
    _added_variable(grid[-1], m)
    grid[-1].set_ylabel(f"leftover {m.response}")
    for panel, title in zip(grid, titles, strict=True):
        panel.set_title(title, weight="bold")


def added_variable_wedge(axes: Axes, example: Run) -> None:
    m = models_of(example)[0]
    fit, new = m.fit(*m.added), m.added[0]
    reach = np.array([-1, 0, 1]) * abs(m.leftover(new)).max()
    edge = known(fit.se[new]) * reach
    axes.fill_between(reach, -edge, edge, color=FALLS, alpha=0.17, linewidth=0)
    _added_variable(axes, m)
    title = f"t = {show(fit.t[new], 3)}, F = {show(m.compare().f, trim=True)}"
    axes.set(ylabel=f"leftover {m.response}", title=title)


def alone_and_added(axes: Axes, example: Run) -> None:
    """Both panels have the same scales, so that what is left of each column can be seen."""
    m = models_of(example)[0]
    new, (alone, added) = m.added[0], panels(axes, 2.2, 2)
    x, y = m.column(new), m.column(m.response)
    _scatter(alone, x, y, MUTED)
    alone.set(title="Alone", xlabel=new, ylabel=m.response)
    _added_variable(added, m)
    half_x, half_y = (np.ptp(ends) / 2 for ends in (alone.get_xlim(), alone.get_ylim()))
    added.set(xlim=(-half_x, half_x), ylim=(-half_y, half_y), ylabel=f"leftover {m.response}")
    added.set_title(f"Beside {m.reduced[0]}")


def three_edges(axes: Axes, example: Run) -> None:
    titles = ["A tie", "A perfect fit", "Nothing new"]
    grid = panels(axes, 1.8, 3, sharey=True)
    for panel, m, title in zip(grid, models_of(example), titles, strict=True):
        _added_variable(panel, m)
        panel.set(title=title, xticks=[], yticks=[], xlabel=f"leftover\n{m.added[0]}")
    grid[0].set_ylabel(f"leftover {m.response}")


def leftover_by_level(axes: Axes, example: Run) -> None:
    set_height(axes, 2.2)
    m = models_of(example)[0]
    labels, residuals = np.array(m.data[m.added[0]]), m.leftover(m.response)
    levels = m.compare().levels[m.added[0]]
    axes.axhline(0, color=MUTED, linewidth=0.8, linestyle="--")
    for place, level in enumerate(levels):
        own = residuals[labels == level]
        axes.hlines(own.mean(), place - 0.32, place + 0.32, color=FULL)
        points(axes, place + np.linspace(-0.21, 0.21, len(own)), own)
    axes.set_xticks(range(len(levels)), levels)
    axes.set_ylabel(f"leftover {m.response}")


def f_without_each(axes: Axes, example: Run) -> None:
    set_height(axes, 2.1)
    without = example.variables["without"]
    for place, c in enumerate(without.values()):
        f = known(c.f)
        axes.vlines(place, 1, f, color=_TONES[c.verdict], linewidth=1)
        dot(axes, show(f, 2) * (f < 1), (place, f), (6, 0), _TONES[c.verdict])
    axes.axhline(1, color=INK, linestyle="--", linewidth=1)
    label(axes, "threshold", (len(without) - 1, 1), (1, -3), ha="right")
    axes.set_xticks(range(len(without)), list(without))
    axes.set(xlabel="the flat that is left out", ylabel="partial F", ylim=(0, None))


def plot_to_read(axes: Axes, example: Run) -> None:
    """For a practice problem: no title, which would give the answer, and a grid to read from."""
    m = models_of(example)[0]
    _added_variable(axes, m)
    axes.locator_params(nbins=12, integer=True, steps=[1, 2, 5])
    axes.grid(color=MUTED, alpha=0.25, linewidth=0.6)
    axes.set_ylabel(f"leftover {m.response}")
    set_height(axes, 3)


def wedge_to_read(axes: Axes, example: Run) -> None:
    added_variable_wedge(axes, example)
    axes.set_title("")
