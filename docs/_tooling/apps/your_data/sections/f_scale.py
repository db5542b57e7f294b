"""Every predictor's partial F on one logarithmic scale, beside 1 and its critical value."""

from dataclasses import dataclass
from math import floor, log10

import adjr2
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.phrases import shortened
from _tooling.common.numbers import show, show_figures
from _tooling.common.plot import Plot, Tick
from _tooling.common.templates import render
from adjr2 import Verdict

# The axis is in powers of ten. An F beyond either end is drawn at that end.
_START = -1.3  # An F of 0.05.
_FURTHEST_END = 4  # An F of 10,000.
_END_MARGIN = 0.1
_F_ALWAYS_ON_THE_AXIS = 30

# In the units of the SVG. Names go to the left of the scale, and values to the right.
_ROW_HEIGHT = 24
_TOP_AND_BOTTOM_MARGINS = 60
_LEFT = 96
_RIGHT = 276
_LONGEST_NAME = 13  # In letters.


@dataclass(frozen=True)
class PartialF:
    """One predictor's test."""

    name: str
    is_ticked: bool
    f: float
    critical_value: float
    verdict: Verdict


@dataclass(frozen=True)
class Row:
    """Where a test is drawn, and the text at each end of it."""

    test: PartialF
    label: str
    value: str
    y: float
    f_x: float
    critical_x: float


def section(model: Model) -> str:
    tests = _tests(model)
    if not tests:
        return ""
    plot = _plot_for(tests)
    critical_values = {show(test.critical_value, 2) for test in tests}
    return render(
        "apps/your_data/templates/f_scale.html",
        plot=plot,
        ticks=_powers_of_ten(plot),
        threshold_x=_x(1, plot),
        rows=[_row(test, position, plot) for position, test in enumerate(tests)],
        row_height=_ROW_HEIGHT,
        shared_critical_value=critical_values.pop() if len(critical_values) == 1 else None,
        any_unticked=bool(model.unticked),
    )


def _tests(model: Model) -> list[PartialF]:
    """Return the test of each candidate that has an F."""
    tests = []
    for column in model.candidates:
        comparison = model.comparisons.get(column.name)
        if not comparison or comparison.f is None:
            continue
        tests.append(
            PartialF(
                name=column.name,
                is_ticked=column in model.ticked,
                f=comparison.f,
                critical_value=_critical_value(comparison.n, comparison.k, comparison.q),
                verdict=comparison.verdict,
            )
        )
    return tests


def _critical_value(n: int, k: int, q: int) -> float:
    """Return the F that is significant at 5%."""
    critical_value = adjr2.thresholds(n=n, k=k, q=q)["f_test"]
    assert critical_value is not None  # Only AICc can lack a threshold.
    return critical_value


def _plot_for(tests: list[PartialF]) -> Plot:
    largest: float = _F_ALWAYS_ON_THE_AXIS
    for test in tests:
        largest = max(largest, test.f, test.critical_value)
    end = min(log10(largest) + _END_MARGIN, _FURTHEST_END)
    height = _ROW_HEIGHT * len(tests) + _TOP_AND_BOTTOM_MARGINS
    return Plot(across=(_START, end), up=(0, 1), height=height, left=_LEFT, right=_RIGHT)


def _powers_of_ten(plot: Plot) -> list[Tick]:
    """Return the ticks at 0.1, 1, 10 and so on."""
    _, end = plot.across
    powers = range(-1, floor(end) + 1)
    return [Tick(show(10.0**power, trim=True), plot.x(power)) for power in powers]


def _x(f: float, plot: Plot) -> float:
    """Return how far from the left of the SVG an F lies."""
    start, end = plot.across
    if f <= 10**start:
        return plot.x(start)
    return plot.x(min(log10(f), end))


def _row(test: PartialF, position: int, plot: Plot) -> Row:
    return Row(
        test=test,
        label=shortened(test.name, _LONGEST_NAME),
        value=_show_briefly(test.f),
        y=plot.top + _ROW_HEIGHT * (position + 0.5),
        f_x=_x(test.f, plot),
        critical_x=_x(test.critical_value, plot),
    )


def _show_briefly(f: float) -> str:
    """The margin has no room for the decimals of a large F."""
    if f < 1000:
        return show(f, 2, f=True)
    return show_figures(f, 3)
