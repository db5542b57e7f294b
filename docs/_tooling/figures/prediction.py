"""Training error, test error and the ways to estimate it."""

import numpy as np
from matplotlib.axes import Axes

from _tooling.figures.marks import label, panels, set_height
from _tooling.figures.palette import FULL, REDUCED
from _tooling.page.execute import Run

_OBSERVATIONS = 10  # In the diagram of what each method hides.


def training_and_test(axes: Axes, example: Run) -> None:
    """The block's `curves`: for each sample size, both errors after each of its `steps`."""
    curves = example.variables["curves"]
    first_step, *later_steps = example.variables["steps"]
    grid = panels(axes, 4.2, rows=len(curves), sharex=True, sharey=True)
    for panel, (n, (training, test)) in zip(grid, curves.items(), strict=True):
        last = len(test) - 1
        panel.plot(training, "o-", color=REDUCED)
        panel.plot(test, "s--", color=FULL)
        label(panel, "training error", (last, training[last]), (4, -7), color=REDUCED, ha="right")
        label(panel, "test error", (last, test[last]), (4, 7), color=FULL, ha="right")
        panel.set_title(f"Fitted to {n} penguins", weight="bold")
        panel.set_ylabel("grams")
        panel.margins(0.06, 0.28)
    names = [first_step] + [f"+ {step}" for step in later_steps]
    grid[-1].set_xticks(range(len(names)), [name.replace(", ", ",\n") for name in names])


def three_ways_to_hide(axes: Axes, example: Run) -> None:
    """Which observations each fit leaves out. It is a diagram, so the example is not used."""
    observations = np.arange(_OBSERVATIONS)
    hidden_by_method = {
        "Validation set": [observations[_OBSERVATIONS // 2 :]],
        "5-fold": np.split(observations, 5),
        "Leave-one-out": np.split(observations, _OBSERVATIONS),
    }
    grid = panels(axes, 1.55, columns=3)
    for panel, (method, fits) in zip(grid, hidden_by_method.items(), strict=True):
        for row, hidden in enumerate(fits):
            fitted = np.setdiff1d(observations, hidden)
            panel.plot(fitted, np.full(len(fitted), row), "s", color=REDUCED, alpha=0.25)
            panel.plot(hidden, np.full(len(hidden), row), "s", color=FULL)
        panel.set(xlim=(-0.8, _OBSERVATIONS - 0.2), ylim=(_OBSERVATIONS - 0.4, -0.6))
        panel.set_title(method, loc="center", weight="bold", size=9)
        panel.set_axis_off()


def estimates_by_split(axes: Axes, example: Run) -> None:
    """The block's `estimates`: for each method, the mean squared error from each split."""
    set_height(axes, 2)
    estimates = example.variables["estimates"]
    for row, errors in enumerate(estimates.values()):
        # The dots are spread up and down a little, so that they do not hide each other.
        heights = row + np.resize([0, 0.14, -0.14], len(errors))
        axes.plot(np.sqrt(errors), heights, "o", color=FULL, alpha=0.7, markersize=4)
    axes.set_yticks(range(len(estimates)), list(estimates))
    axes.set(ylim=(len(estimates) - 0.5, -0.5), xlabel="estimate, in grams")
