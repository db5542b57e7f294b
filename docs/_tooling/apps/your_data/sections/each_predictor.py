"""Every term's partial F: in a table, and on one logarithmic scale beside its two thresholds."""

from dataclasses import dataclass
from math import floor, log10

from _tooling.apps.your_data.decision import Decision, critical_value
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.sections.tables import Figures, Row
from _tooling.apps.your_data.terms import Term
from _tooling.apps.your_data.words.statistics import places_that_show_the_change
from _tooling.common.numbers import show, show_p, show_statistic
from _tooling.common.templates import render
from adjr2 import Comparison, Verdict

_HEADS = ["Predictor", "Partial F", "p-value", "Change in R²", "Adj. R² without", "Adj. R² with"]

# The scale is in powers of ten. An F beyond either end is drawn at that end.
_START = -1.3  # An F of 0.05.
_FURTHEST_END = 4  # An F of 10,000.
_END_MARGIN = 0.1
_F_ALWAYS_ON_THE_SCALE = 30


@dataclass(frozen=True)
class Gauge:
    """One term on the scale. Its places are percentages of the scale's length."""

    name: str
    is_ticked: bool
    verdict: Verdict
    f_at: float
    critical_at: float


def section(decision: Decision, choices: Choices) -> str:
    model = decision.model
    f_values = [model.comparisons[term].f or 0 for term in model.tested]
    end = min(log10(max([_F_ALWAYS_ON_THE_SCALE, *f_values])) + _END_MARGIN, _FURTHEST_END)
    powers = [10.0**power for power in range(-1, floor(end) + 1)]
    rows = [_row(term, model.comparisons[term]) for term in model.tested]
    return render(
        "apps/your_data/templates/each_predictor.html",
        table=Figures("Each one added last, to the others that are ticked", _HEADS, rows),
        gauges=_gauges(model, end),
        ticks={show(power, trim=True): _place(power, end) for power in powers},
        threshold_at=_place(1, end),
        any_unticked=bool(model.unticked),
    )


def _row(term: Term, c: Comparison) -> Row:
    places = places_that_show_the_change(c, usual=4)
    test = [show_statistic(c.f), show_p(c.p_value).replace("below ", "<")]
    scores = [show(score, places) for score in (c.r2_change, c.adj_r2_reduced, c.adj_r2_full)]
    return Row(term.name, test + scores)


def _gauges(model: Model, end: float) -> list[Gauge]:
    gauges = []
    for term in model.tested:
        c = model.comparisons[term]
        if c.f is not None:
            critical_at = _place(critical_value(c.n, c.k, c.q), end)
            is_ticked = term in model.ticked
            gauges.append(Gauge(term.name, is_ticked, c.verdict, _place(c.f, end), critical_at))
    return gauges


def _place(f: float, end: float) -> float:
    if f <= 10**_START:
        return 0
    return round(100 * (min(log10(f), end) - _START) / (end - _START), 2)
