"""All that the data say about adding some predictors, from one pass over the rows."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adjr2._design import Design
from adjr2._held_out import without_each_row
from adjr2._inference import compare_design, fit_design, solve_both
from adjr2._printing import (
    Printed,
    aligned,
    aligned_within_width,
    notes,
    show,
    show_figures,
    show_statistic,
    show_test,
    wrap,
)
from adjr2._rows import read_rows
from adjr2._table import Columns, Names
from adjr2.diagnostics import Influence, f_from, influence_from
from adjr2.prediction import CrossValidation, cross_validation_from
from adjr2.results import Comparison, Fit
from adjr2.terms import nested_models_in, variables_of


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Assessment(Printed):
    """The evidence on some added predictors. Every part of it is from the same rows.

    Attributes:
        comparison: What `compare_data` gives.
        reduced: The fit without the added predictors.
        full: The fit with them.
        cross_validation: What `cross_validate` gives for leave-one-out. `None` if a row has
            leverage 1, and so cannot be predicted.
        shifts: How far each of the reduced model's slopes moves, counted in its standard errors
            in the full model. A part of an added product has no entry, since its coefficient
            takes a new meaning. Nor has a redundant column. It is empty if the fit is perfect, or
            if an added column is redundant, since the slopes then depend on which is struck out.
        residuals: The full model's, as `residuals` gives them.
        influence: What `influence` gives for the full model.
        f_without_each_row: What the function of that name gives.
    """

    comparison: Comparison
    reduced: Fit
    full: Fit
    cross_validation: CrossValidation | None
    shifts: dict[str, float]
    residuals: NDArray[np.float64]
    influence: Influence
    f_without_each_row: NDArray[np.float64]

    def lines(self) -> list[str]:
        c = self.comparison
        return [
            f"n = {c.n}, k = {c.k}, q = {c.q}",
            *self._scores(),
            show_test(c.f, c.p_value) or "F is undefined",
            *self._range_of_f(),
            *self._added_coefficients(),
            *self._other_coefficients(),
            *notes([c]),
        ]

    def _scores(self) -> list[str]:
        rows = [
            ["", "reduced", "full"],
            ["R²", show(self.reduced.r2), show(self.full.r2)],
            ["adjusted R²", show(self.reduced.adj_r2), show(self.full.adj_r2)],
        ]
        cv = self.cross_validation
        if cv is None:
            return aligned(rows) + wrap("No leave-one-out error: a row has leverage 1")
        errors = [show_figures(cv.mse_reduced, 4), show_figures(cv.mse_full, 4)]
        rows.append(["leave-one-out error", *errors])
        rows.append(["se of its change", "", show_figures(cv.se, 4)])
        return aligned(rows)

    def _range_of_f(self) -> list[str]:
        defined = self.f_without_each_row[np.isfinite(self.f_without_each_row)]
        if len(defined) == 0:
            return []
        lowest = show_statistic(defined.min(), is_f=True)
        highest = show_statistic(defined.max(), is_f=True)
        return [f"F without one row: {lowest} to {highest}"]

    def _added_coefficients(self) -> list[str]:
        rows = []
        for label, estimate in self.full.coefficients.items():
            if label not in self.reduced.coefficients and estimate is not None:
                figures = [estimate, *self.full.interval(label)]
                rows.append([label, *(show_figures(figure, 4) for figure in figures)])
        if not rows:
            return []
        return aligned_within_width([["added", "estimate", "2.5%", "97.5%"], *rows])

    def _other_coefficients(self) -> list[str]:
        rows = []
        for label, shift in self.shifts.items():
            before = show_figures(self.reduced.coefficients[label], 4)
            after = show_figures(self.full.coefficients[label], 4)
            rows.append([label, before, after, show_statistic(shift)])
        if not rows:
            return []
        return aligned_within_width([["others", "reduced", "full", "shift/se"], *rows])


def assess(data: Any, *, response: str, reduced: Columns, added: Columns) -> Assessment:
    """Should these predictors be in the model? The evidence for each purpose, in one result.

    To predict, read the leave-one-out error. To give evidence, read the test and the interval. To
    estimate another variable's effect, see how far its coefficient moves, and then
    [ask what causes what](../lessons/should-it-be-in-my-model.md#the-decision-guide).

    It is several times as quick as the separate calls, since it factorises the rows only once.

    Examples:
        >>> import adjr2
        >>> adjr2.assess(
        ...     adjr2.flats(), response="rent",
        ...     reduced=["area"], added=["walk"],
        ... )
        n = 12, k = 1, q = 1
                             reduced    full
        R²                    0.7521  0.8140
        adjusted R²           0.7273  0.7727
        leave-one-out error    7.097   6.232
        se of its change               1.783
        F = 3, p = 0.1173
        F without one row: 0.59 to 4.97
        added  estimate     2.5%    97.5%
        walk    -0.2500  -0.5765  0.07651
        others  reduced    full  shift/se
        area     0.2000  0.2500      1.14
    """
    reduced, added = nested_models_in(reduced, added)
    rows = read_rows(data, response, reduced + added)
    models = solve_both(rows, reduced, added)
    design = models.full.design
    reduced_fit = fit_design(design, reduced)
    full_fit = fit_design(design, reduced + added)
    reduced_by_row = without_each_row(rows, models.reduced)
    full_by_row = without_each_row(rows, models.full)

    cross_validation = None
    if not full_by_row.lost:
        cross_validation = cross_validation_from(
            models, reduced_by_row.errors, full_by_row.errors, fold_count=design.n
        )
    comparison = compare_design(design, reduced, added)
    shifts = {}
    if comparison.q == len(design.columns(added)):
        shifts = _shifts(_comparable_slopes(design, reduced, added), reduced_fit, full_fit)
    return Assessment(
        comparison=comparison,
        reduced=reduced_fit,
        full=full_fit,
        cross_validation=cross_validation,
        shifts=shifts,
        residuals=rows.padded(full_by_row.residuals),
        influence=influence_from(rows, models.full, full_by_row),
        f_without_each_row=f_from(rows, models, reduced_by_row.sse, full_by_row),
    )


def _comparable_slopes(design: Design, reduced: Names, added: Names) -> list[str]:
    """The labels of the reduced model's slopes, but for the parts of an added product."""
    added_variables = [Counter(variables_of(term)) for term in added]
    terms = []
    for term in reduced:
        variables = Counter(variables_of(term))
        if not any(variables <= multiplied for multiplied in added_variables):
            terms.append(term)
    return [design.labels[column] for column in design.columns(tuple(terms))]


def _shifts(labels: list[str], reduced: Fit, full: Fit) -> dict[str, float]:
    shifts = {}
    for label in labels:
        before = reduced.coefficients[label]
        after = full.coefficients[label]
        se = full.se[label]
        if before is not None and after is not None and se:
            shifts[label] = (after - before) / se
    return shifts
