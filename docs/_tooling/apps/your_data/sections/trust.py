"""Can it be trusted? Two plots, the most influential rows, and the rows that were left out."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from _tooling.apps.your_data import left_out
from _tooling.apps.your_data.coefficients import to_suit
from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.phrases import capitalised
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.sections.scatter import Scatter, lay_out
from _tooling.apps.your_data.sections.tables import Figures, Row
from _tooling.apps.your_data.terms import Term, predictors_of
from _tooling.apps.your_data.words import cautions
from _tooling.apps.your_data.words.statistics import f_test
from _tooling.common.added_variable import added_variable
from _tooling.common.bridge import progress
from _tooling.common.numbers import show, show_figures
from _tooling.common.templates import render

_INFLUENTIAL_ROWS = 5
_MOST_RUNS_OF_ROWS = 2000
_HEADS = ["Row", "Cook’s distance", "Leverage", "Studentised residual", "F without it"]


@dataclass(frozen=True)
class AddedVariablePlot:
    scatter: Scatter
    is_one_column: bool  # Otherwise the horizontal axis is the change in the fitted values.
    slope: str
    percent_removed: str  # Of the SSE.
    test: str


def section(decision: Decision, choices: Choices) -> str:
    model = decision.model
    on_offer = {term.key: term for term in model.tested}
    preferences = [choices.get("plot"), *(term.key for term in decision.added), *on_offer]
    plotted = next(on_offer[key] for key in preferences if key in on_offer)
    return render(
        "apps/your_data/templates/trust.html",
        response=model.response,
        set_aside=cautions.on_rows_set_aside(decision),
        residuals=_residuals_against_fitted(decision),
        options={key: term.name for key, term in on_offer.items()},
        plotted=plotted,
        added=_added_variable_plot(plotted, model),
        influential=_influential_rows(decision),
        left_out=left_out.in_full(decision, _MOST_RUNS_OF_ROWS),
    )


@lru_cache(maxsize=1)
def _residuals_against_fitted(decision: Decision) -> Scatter:
    model = decision.model
    positions = np.flatnonzero(~model.unusable(decision.full))
    residuals = decision.evidence.residuals[positions]
    fitted = model.response.values[positions] - residuals
    if decision.evidence.full.k == 0:
        fitted[:] = fitted[0]  # They differ only by rounding, which must not set the scale.
    return lay_out(fitted, residuals, positions, model.table)


@lru_cache(maxsize=1)
def _added_variable_plot(term: Term, model: Model) -> AddedVariablePlot | None:
    """Return None if one of the axes would have nothing on it."""
    comparison = model.comparisons[term]
    partial_r2 = comparison.partial_r2
    # The other predictors leave nothing of this one, or nothing of the response.
    if comparison.q == 0 or partial_r2 is None:
        return None
    if not term.is_number and partial_r2 == 0:
        return None

    progress("Drawing the plot", 0.8)
    is_used = ~model.unusable([*model.ticked, term])
    points = added_variable(
        model.data(rows=is_used),
        response=model.response.name,
        reduced=predictors_of([other for other in model.ticked if other != term]),
        added=term.predictor,
        by_change_in_fit=not term.is_number,
    )
    return AddedVariablePlot(
        scatter=lay_out(points.x, points.y, np.flatnonzero(is_used), model.table, points.slope),
        is_one_column=term.is_number,
        slope=to_suit(points.slope, abs(points.slope) / 10),  # Four figures.
        percent_removed=show(100 * partial_r2, 1),
        test=f_test(comparison),
    )


def _influential_rows(decision: Decision) -> Figures | None:
    evidence = decision.evidence
    influence = evidence.influence
    measured = np.flatnonzero(np.isfinite(influence.cooks_distance))
    most_first = measured[np.argsort(-influence.cooks_distance[measured], kind="stable")]
    rows = []
    for position in most_first[:_INFLUENTIAL_ROWS].tolist():
        cells = [
            show_figures(influence.cooks_distance[position], 3),
            show_figures(influence.leverage[position], 3),
            show(_defined(influence.studentised[position]), 2),
            show(_defined(evidence.f_without_each_row[position]), 2, f=True),
        ]
        rows.append(Row(capitalised(decision.model.table.row_name(position)), cells))
    if not rows:
        return None
    note = (
        "Cook’s distance says how far the fitted values move when a row is left out. By custom, "
        f"one above 1 is large. The F is that of {decision.name}."
    )
    return Figures("The most influential rows", _HEADS, rows, note=note)


def _defined(value: float) -> float | None:
    return None if np.isnan(value) else value
