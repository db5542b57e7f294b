"""What each row does to a fit: its residual, its influence, and the verdict without it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adjr2._columns import Array
from adjr2._held_out import WithoutEachRow, fitted_residuals, without_each_row
from adjr2._inference import NestedSolutions, redundant_labels, solve_both, solve_rows
from adjr2._printing import Printed, aligned, notes, show_figures, show_statistic, wrap
from adjr2._rows import Rows, read_rows
from adjr2._solution import Solution
from adjr2._table import Columns
from adjr2._ties import rows_that_leave_a_tie
from adjr2.formatting import format_number
from adjr2.terms import model_in, nested_models_in

_ROWS_SHOWN = 5


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Influence(Printed):
    """How much each row bears on one model. It prints the few rows that bear on it most.

    Each array is as long as the data, in the same order, with NaN where a row was dropped.

    Attributes:
        leverage: How unusual the row's predictors are, from 1/n to 1. R's `hatvalues`.
        studentised: Its residual, over a standard error that is estimated without it. R's
            `rstudent`. NaN if its leverage is 1, or the other rows fit perfectly.
        cooks_distance: How far all the fitted values move when it is left out. NaN if its
            leverage is 1, or the fit is perfect.
        n: Rows used.
        rows_dropped: Rows left out for a missing value.
        redundant: Columns that are linear combinations of the intercept and earlier columns.
        levels: Each factor's levels on the rows used.
    """

    leverage: NDArray[np.float64]
    studentised: NDArray[np.float64]
    cooks_distance: NDArray[np.float64]
    n: int
    rows_dropped: int
    redundant: tuple[str, ...]
    levels: dict[str, tuple[str, ...]]

    def lines(self) -> list[str]:
        rows = [["position", "leverage", "studentised", "Cook's D"]]
        measured = np.flatnonzero(np.isfinite(self.cooks_distance))
        most_first = measured[np.argsort(-self.cooks_distance[measured], kind="stable")]
        for position in most_first[:_ROWS_SHOWN].tolist():
            leverage = format_number(self.leverage[position])
            t = self.studentised[position]
            studentised = "undefined" if np.isnan(t) else show_statistic(t)
            distance = show_figures(self.cooks_distance[position], 3)
            rows.append([str(position), leverage, studentised, distance])

        lines = [f"n = {self.n}"]
        if len(measured) == 0:
            lines.append("The fit is perfect, so no row can move it")
        else:
            lines.append("Most influential rows, counted from 0:")
            lines += aligned(rows, labels=0)
        return lines + self._rows_of_leverage_one() + notes([self])

    def _rows_of_leverage_one(self) -> list[str]:
        positions = np.flatnonzero((self.leverage == 1) & np.isnan(self.cooks_distance)).tolist()
        if not positions:
            return []
        listed = ", ".join(map(str, positions[:_ROWS_SHOWN]))
        if len(positions) > _ROWS_SHOWN:
            listed += f" and {len(positions) - _ROWS_SHOWN} more"
        return wrap(f"rows of leverage 1, which each decide a coefficient alone: {listed}")


def residuals(data: Any, *, response: str, predictors: Columns) -> NDArray[np.float64]:
    """The response minus its fitted value, in the data's order. NaN where a row was dropped.

    Examples:
        >>> data = {"x": [1, 2, None, 3, 4], "y": [2, 1, 9, 4, 3]}
        >>> residuals(data, response="y", predictors=["x"]).round(1)
        array([ 0.4, -1.2,  nan,  1.2, -0.4])
    """
    names = model_in("predictors", predictors)
    rows = read_rows(data, response, names)
    return rows.padded(fitted_residuals(rows, solve_rows(rows, names)))


def influence(data: Any, *, response: str, predictors: Columns) -> Influence:
    """Which rows rule this fit? Each one's leverage, studentised residual and Cook's distance.

    Examples:
        >>> import adjr2
        >>> adjr2.influence(
        ...     adjr2.flats(), response="rent",
        ...     predictors=["area", "walk"],
        ... )
        n = 12
        Most influential rows, counted from 0:
        position  leverage  studentised  Cook's D
               2    0.4379         1.23     0.370
               6    0.2388        -1.34     0.172
               3    0.1495        -1.94     0.169
               9    0.4379        -0.57    0.0924
               4    0.1720        -0.98    0.0669
    """
    names = model_in("predictors", predictors)
    rows = read_rows(data, response, names)
    model = solve_rows(rows, names)
    return influence_from(rows, model, without_each_row(rows, model))


def influence_from(rows: Rows, model: Solution, left_out: WithoutEachRow) -> Influence:
    """The result of `influence`, once the model is solved."""
    n = model.design.n
    df = n - model.k - 1

    # A row's prediction error has the variance σ² / (1 − h). Here σ² comes from the other rows.
    inverse_variance = _ratio(left_out.remainders * (df - 1), left_out.sse)
    studentised = left_out.errors * np.sqrt(inverse_variance)
    # Leaving a row out moves the fitted values by a vector whose squared length is h · error².
    moved = left_out.leverages * left_out.errors**2
    mse = model.sse(model.k) / df
    if mse > 0:
        cooks_distance = moved / ((model.k + 1) * mse)
    else:
        cooks_distance = np.full(n, np.nan)

    return Influence(
        leverage=rows.padded(left_out.leverages),
        studentised=rows.padded(studentised),
        cooks_distance=rows.padded(cooks_distance),
        n=n,
        rows_dropped=model.design.rows_dropped,
        redundant=redundant_labels(model, model.columns),
        levels=model.design.levels,
    )


def f_without_each_row(
    data: Any, *, response: str, reduced: Columns, added: Columns
) -> NDArray[np.float64]:
    """Does one row decide the verdict? The partial F with each row left out in turn.

    The array is as long as the data. A row decides the verdict if its entry is on the other side
    of 1 from the F of all the rows. An entry is NaN if the row was dropped, if its leverage in the
    full model is 1, or if the other rows have no F, as when they fit perfectly.

    Do not pass over a NaN. A row of leverage 1, such as the only one of its level, decides a
    coefficient alone, and may decide the verdict. To find out, compare the models without it.

    Examples:
        >>> import adjr2
        >>> f = adjr2.f_without_each_row(
        ...     adjr2.flats(), response="rent",
        ...     reduced=["area"], added=["walk"],
        ... )
        >>> f.round(1)[:6]
        array([2.4, 3.2, 0.6, 5. , 1.9, 3.3])
    """
    reduced, added = nested_models_in(reduced, added)
    rows = read_rows(data, response, reduced + added)
    models = solve_both(rows, reduced, added)
    sse_reduced = without_each_row(rows, models.reduced).sse
    return f_from(rows, models, sse_reduced, without_each_row(rows, models.full))


def f_from(rows: Rows, models: NestedSolutions, sse_reduced: Array, full: WithoutEachRow) -> Array:
    """The result of `f_without_each_row`, from each model's SSE without each row."""
    n = models.full.design.n
    q = models.full.k - models.reduced.k
    df = n - models.full.k - 2  # Of the full model, with a row left out.
    if q == 0 or df == 0:
        return np.full(len(rows.complete), np.nan)

    mean_gain = np.maximum(sse_reduced - full.sse, 0) / q  # Only rounding could make it negative.
    mse = full.sse / df
    f = _ratio(mean_gain, mse)
    tied = rows_that_leave_a_tie(models.full, models.reduced.k, f, mse, full.remainders)
    f[tied] = 1
    return rows.padded(f)


def _ratio(top: Array, bottom: Array) -> Array:
    """`top / bottom`, with NaN where the bottom is zero."""
    ratio: Array = top / np.where(bottom > 0, bottom, np.nan)
    return ratio
