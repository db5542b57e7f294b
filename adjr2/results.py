"""What the functions return."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from adjr2 import _fdist
from adjr2._numbers import Number, probability
from adjr2._printing import (
    Printed,
    aligned,
    aligned_within_width,
    notes,
    show,
    show_figures,
    show_p,
    show_statistic,
    show_test,
    side_by_side,
    wrap,
)
from adjr2.errors import InputError, impossible
from adjr2.formatting import format_number

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NEGLIGIBLE_T = 1e-10  # An estimate that is this small beside its standard error is only rounding.
_ON_PARTS = "Beside a product, a part's row holds only where the other part is 0 or at its baseline"


class Verdict(StrEnum):
    """What adjusted R² does. Each member equals its word: `"rises"`, `"unchanged"`, `"falls"`."""

    RISES = "rises"
    UNCHANGED = "unchanged"
    FALLS = "falls"


def verdict_for(gain: float) -> Verdict:
    """The verdict on a change in adjusted R², or on anything that has the same sign."""
    if gain > 0:
        return Verdict.RISES
    if gain < 0:
        return Verdict.FALLS
    return Verdict.UNCHANGED


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Printed):
    """A reduced model beside a full one. What the inputs do not determine is `None`.

    Attributes:
        n: Rows used by both models.
        k: Slopes in the reduced model. From data, redundant columns are not counted.
        q: Slopes added, counted in the same way.
        df_reduced: Residual degrees of freedom, n − k − 1.
        df_full: Residual degrees of freedom, n − k − q − 1.
        sse_reduced: Residual sum of squares without the added predictors.
        sse_full: Residual sum of squares with them.
        sst: Total sum of squares about the mean.
        mse_reduced: `sse_reduced / df_reduced`.
        mse_full: `sse_full / df_full`.
        r2_reduced: R² without the added predictors.
        r2_full: R² with them.
        adj_r2_reduced: Adjusted R² without the added predictors.
        adj_r2_full: Adjusted R² with them.
        r2_change: The gain in R².
        partial_r2: The fraction of `sse_reduced` that was removed. `None` if that was zero.
        f2: Cohen's f²: the gain in R², divided by 1 − R² of the full model. `None` if that is zero.
        sse_break_even: The `sse_full` at which adjusted R² would be unchanged.
        f: The partial F. `None` if the full model fits perfectly or adds no slope.
        p_value: The upper tail of F, for normal, independent errors of equal variance.
        verdict: What adjusted R² does. It comes from the mean squares, so it always exists.
        rows_dropped: Rows left out of both models for a missing value.
        redundant: Columns that are linear combinations of the intercept and earlier columns.
        levels: Each factor's levels on the rows used. The first is its baseline.

    Examples:
        >>> import adjr2
        >>> result = adjr2.compare_r2(
        ...     n=25, k=2,
        ...     r2_reduced=0.5, r2_full=0.6,
        ... )
        >>> result.r2_change, result.f2
        (0.1, 0.25)
    """

    n: int
    k: int
    q: int
    df_reduced: int
    df_full: int
    sse_reduced: float | None
    sse_full: float | None
    sst: float | None
    mse_reduced: float | None
    mse_full: float | None
    r2_reduced: float | None
    r2_full: float | None
    adj_r2_reduced: float | None
    adj_r2_full: float | None
    r2_change: float | None
    partial_r2: float | None
    f2: float | None
    sse_break_even: float | None
    f: float | None
    p_value: float | None
    verdict: Verdict
    rows_dropped: int = 0
    redundant: tuple[str, ...] = ()
    levels: dict[str, tuple[str, ...]] = field(default_factory=dict, hash=False)

    def lines(self) -> list[str]:
        heading = f"n = {self.n}, k = {self.k}, q = {self.q}"
        if self.sst is not None:
            heading += f", SST = {show(self.sst)}"
        verdict = f"verdict: {self.verdict}"
        return [heading, *self._table(), self._test(), verdict, *notes([self])]

    def _table(self) -> list[str]:
        """The two models side by side, in whatever the inputs determine."""
        statistics = {
            "df": (self.df_reduced, self.df_full),
            "SSE": (self.sse_reduced, self.sse_full),
            "MSE": (self.mse_reduced, self.mse_full),
            "R²": (self.r2_reduced, self.r2_full),
            "adjusted R²": (self.adj_r2_reduced, self.adj_r2_full),
        }
        rows = [["", "reduced", "full"]]
        for label, (reduced, full) in statistics.items():
            if full is not None:
                rows.append([label, show(reduced), show(full)])
        return aligned(rows)

    def _test(self) -> str:
        if self.f is not None:
            return show_test(self.f, self.p_value)
        if self.q == 0:
            return "F is undefined: no slope was added"
        return "F is undefined: perfect fit"


class Relation(NamedTuple):
    """How a redundant column of a product followed from the other columns, on the rows of a fit.

    Attributes:
        term: The product.
        label: The column.
        weights: By label, the multiple of each column that went into it.
        tolerance: The most by which rounding could make one of those rows miss the relation.
    """

    term: str
    label: str
    weights: dict[str, float]
    tolerance: float


class ProductEquation(NamedTuple):
    """What a fit that has products predicts from.

    With a variable far from zero, its public coefficients make huge terms that nearly cancel. These
    are the coefficients when each number is measured from an origin in the midst of its values.

    Attributes:
        coefficients: Those that have an estimate, by label.
        origins: The origin of each number that a product multiplies, by label.
        multiplies: For each column of a product, the labels of the columns that it multiplies.
        relations: One for each of those columns that is redundant.
    """

    coefficients: dict[str, float]
    origins: dict[str, float]
    multiplies: dict[str, list[str]]
    relations: list[Relation]


@dataclass(frozen=True, kw_only=True, repr=False)
class Fit(Printed):
    """One least-squares model.

    Attributes:
        predictors: The names of its predictors.
        n: Rows used.
        k: Slopes. A factor with m levels has m − 1; a redundant column has none.
        df: Residual degrees of freedom, n − k − 1.
        sse: Residual sum of squares.
        sst: Total sum of squares about the mean.
        s: Residual standard error, the square root of `sse / df`.
        r2: R².
        adj_r2: Adjusted R².
        f: The overall F, of all the slopes. `None` if there are none or the fit is perfect.
        p_value: Its upper tail.
        aic: As R's `AIC()`, which counts the error variance; statsmodels' is 2 less.
            `None` if the fit is perfect.
        bic: As R's `BIC()`; statsmodels' is ln n less. `None` if the fit is perfect.
        coefficients: Estimates by name: `"(intercept)"`, `"age"`, `"region[west]"`,
            `"age:region[west]"`. A factor's first level in sorted order is its baseline. `None` if
            redundant.
        se: Classical standard errors by the same names. `None` if redundant.
        t: Classical t statistics by the same names. `None` if redundant or the fit is perfect.
        p_values: Two-sided, for each t statistic.
        rows_dropped: Rows left out for a missing value.
        redundant: Columns that are linear combinations of the intercept and earlier columns.
        levels: Each factor's levels on the rows used.
    """

    predictors: tuple[str, ...]
    n: int
    k: int
    df: int
    sse: float
    sst: float
    s: float
    r2: float
    adj_r2: float
    f: float | None
    p_value: float | None
    aic: float | None
    bic: float | None
    coefficients: dict[str, float | None]
    se: dict[str, float | None]
    t: dict[str, float | None]
    rows_dropped: int
    redundant: tuple[str, ...]
    levels: dict[str, tuple[str, ...]]
    _equation: ProductEquation | None = field(default=None, compare=False)

    @cached_property
    def p_values(self) -> dict[str, float | None]:
        # These wait until they are asked for. A search makes many fits, and their p-values would
        # take longer than the search.
        p_values: dict[str, float | None] = {}
        for label, t in self.t.items():
            p_values[label] = None if t is None else _fdist.tail(t * t, 1, self.df)
        return p_values

    def interval(self, name: str, confidence: Number = 0.95) -> tuple[float, float]:
        """The confidence interval of one coefficient, as `(low, high)`. This is R's `confint`.

        `name` is one of the names in `coefficients`. The interval is classical: it takes the errors
        to be normal, independent and of equal variance, and the model to be chosen in advance.

        Examples:
            >>> import adjr2
            >>> model = adjr2.fit(
            ...     adjr2.flats(), response="rent",
            ...     predictors=["area", "walk"],
            ... )
            >>> low, high = model.interval("walk")
            >>> round(low, 2), round(high, 2)
            (-0.58, 0.08)
        """
        label = str(name)  # pandas numbers the columns that were given no names.
        if label not in self.coefficients:
            raise self._no_such_coefficient(name)
        level = 1 - probability("confidence", confidence, usual_percent=95)
        estimate = self.coefficients[label]
        se = self.se[label]
        if estimate is None or se is None:
            hint = "it is collinear with earlier columns"
            raise impossible("name", repr(name), "has no estimate", hint=hint)
        margin = sqrt(_fdist.critical_value(float(level), 1, self.df)) * se  # Since F = t².
        return estimate - margin, estimate + margin

    def predict(self, data: Any) -> "NDArray[np.float64]":
        """The response that this model predicts for each row of `data`.

        `data` needs only the predictors' columns. The prediction is NaN where one of them is
        missing. A level that the fit never saw is refused. So is a row for which a product has no
        estimate, such as a combination of levels that the fit never saw. Any other redundant column
        counts for nothing, as in R, which is sound only if it is collinear in the new rows too.

        Examples:
            >>> import adjr2
            >>> data = {"x": [1, 2, 3, 4, 5], "y": [2, 1, 4, 3, 6]}
            >>> line = adjr2.fit(data, response="y", predictors=["x"])
            >>> line.predict({"x": [6, None, 10]})
            array([ 6.2,  nan, 10.2])
        """
        from adjr2._new_rows import predict  # It loads numpy, which `import adjr2` must not.

        return predict(self, data)

    def lines(self) -> list[str]:
        rows = [["", "estimate", "se", "t", "p"]]
        for label, estimate in self.coefficients.items():
            t = self.t[label]
            if t is not None and abs(t) < _NEGLIGIBLE_T:
                estimate = 0
            size = [show_figures(estimate, 4), show_figures(self.se[label], 3)]
            test = [_show_t(t), show_p(self.p_values[label])]
            rows.append([label, *size, *test])
        lines = [
            f"n = {self.n}, k = {self.k}, df = {self.df}",
            *aligned_within_width(rows),
            *side_by_side(f"SSE = {show(self.sse)}", f"SST = {show(self.sst)}"),
            f"R² = {show(self.r2)}, adjusted R² = {show(self.adj_r2)}",
        ]
        if self._equation is not None and self._equation.multiplies:
            lines += wrap(_ON_PARTS)
        return lines + notes([self])

    def _no_such_coefficient(self, name: str) -> InputError:
        known = ", ".join(self.coefficients)
        if isinstance(name, str) and name in self.levels:
            condition = "is a factor, with a coefficient for each level after its first"
        else:
            condition = "is not a coefficient of this fit"
        return impossible("name", repr(name), condition, hint=f"choose from {known}")


def _show_t(t: float | None) -> str:
    """Near 1 in size, t gets more places, since the rule turns on which side of 1 it lies."""
    if t is not None and show_statistic(abs(t)) == "1.00":
        return format_number(t, 4)
    return show_statistic(t)
