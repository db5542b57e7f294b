"""The rule from rows of data, by least squares."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import sqrt
from typing import Any

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design, read_design, require_rows, triangulate
from adjr2._numbers import refusal
from adjr2._table import names_in
from adjr2.results import Comparison, Fit
from adjr2.summary import adjust, comparison

_NEAR_TIE = 1e-5  # However coarse the data, an F further than this from 1 is no tie.


def fit(data: Any, *, response: str, predictors: Iterable[str]) -> Fit:
    """Fit `response` on an intercept and `predictors` by least squares.

    Examples:
        >>> data = {"x": [1, 2, 3, 4, 5], "y": [2, 1, 4, 3, 6]}
        >>> print(fit(data, response="y", predictors=["x"]))
        n = 5, k = 1, df = 3
                     estimate       t
        (intercept)    0.2000  0.1508
        x                   1  2.5000
        SSE = 4.8000, SST = 14.8000
        R² = 0.6757, adjusted R² = 0.5676
    """
    names = names_in("predictors", predictors)
    return fit_design(read_design(data, response, names), names)


def compare_data(
    data: Any, *, response: str, reduced: Iterable[str], added: Iterable[str]
) -> Comparison:
    """Compare the model on `reduced` with the model on `reduced` and `added`.

    Both use the same rows: a row with a missing value in any named column leaves both.

    Examples:
        >>> data = {
        ...     "y": [3, 5, 4, 9, 8, 12, 7],
        ...     "x": [1, 2, 3, 4, 5, 6, 7],
        ...     "shift": ["day", "night", "day", "night", "day", "night", None],
        ... }
        >>> result = compare_data(data, response="y", reduced=["x"], added=["shift"])
        >>> result.n, result.rows_dropped, str(result.verdict)
        (6, 1, 'rises')
    """
    reduced, added = names_in("reduced", reduced), names_in("added", added)
    if not added:
        raise refusal("added", "added=[] must name at least one column")
    return compare_design(read_design(data, response, reduced + added), reduced, added)


@dataclass(frozen=True)
class Solution:
    """A triangle for the independent columns `kept` and the response, and its inverse."""

    kept: list[int]
    redundant: list[int]
    triangle: Array
    inverse: Array
    blur: Array
    trace: float  # The response's.

    def slopes(self, k: int) -> Array:
        return self.inverse[:k, :k] @ self.triangle[:k, -1]

    def residual_blur(self, k: int) -> float:
        return float(self.blur[-1] + self.blur[:k] @ abs(self.slopes(k)))

    def sse(self, k: int) -> float:
        """Of the model on the first k kept columns; zero if rounding could explain it all."""
        residual = self.triangle[k:, -1]
        sse = float(residual @ residual)
        return sse if sse > min(self.residual_blur(k), self.trace) ** 2 else 0.0


def solve(design: Design, predictors: tuple[str, ...]) -> Solution:
    kept = [column for name in predictors for column in design.columns_of[name]]
    redundant: list[int] = []
    while True:
        triangle = triangulate(design.triangle[:, [*kept, -1]])
        blur = design.blur[[*kept, -1]]
        # Column j is lost if what is new in it is no longer than its own blur, plus the
        # blur of the earlier columns that go to make up the rest of it.
        new = abs(triangle.diagonal()[:-1])
        faint = new <= design.trace[kept]
        lost = faint & (new <= blur[:-1])
        sound = int(lost.argmax()) if lost.any() else len(kept)
        inverse = np.linalg.inv(triangle[:sound, :sound])
        lost[:sound] = faint[:sound] & (blur[:sound] @ abs(inverse) >= 1)
        if not lost.any():
            return Solution(kept, redundant, triangle, inverse, blur, design.trace[-1])
        redundant.append(kept.pop(lost.argmax()))


def fit_design(design: Design, predictors: tuple[str, ...]) -> Fit:
    solution = solve(design, predictors)
    n, k = design.n, len(solution.kept)
    require_rows(design, k)
    sse, sst, df = solution.sse(k), solution.sse(0), n - k - 1
    slopes, means = solution.slopes(k), design.means[solution.kept]
    estimates = np.append(design.means[-1] - means @ slopes, slopes)
    intercept_variance = 1 / n + np.sum((means @ solution.inverse) ** 2)
    variances = np.append(intercept_variance, np.sum(solution.inverse**2, axis=1)) * sse / df

    def by_name(values: list[Any]) -> dict[str, float | None]:
        known = dict(zip(solution.kept, values[1:], strict=True))
        columns = [column for name in predictors for column in design.columns_of[name]]
        return {"(intercept)": values[0]} | {design.labels[c]: known.get(c) for c in columns}

    unexplained = min(Fraction(sse) / Fraction(sst), Fraction(1))
    return Fit(
        predictors=predictors,
        n=n,
        k=k,
        df=df,
        sse=sse,
        sst=sst,
        r2=float(1 - unexplained),
        adj_r2=float(adjust(unexplained, n, k)),
        coefficients=by_name(estimates.tolist()),
        t=by_name((estimates / np.sqrt(variances)).tolist() if sse else [None] * (k + 1)),
        rows_dropped=design.rows_dropped,
        levels=_levels(design, predictors),
    )


def compare_design(design: Design, reduced: tuple[str, ...], added: tuple[str, ...]) -> Comparison:
    solution = solve(design, reduced + added)
    n, rank = design.n, len(solution.kept)
    require_rows(design, rank)
    k = sum(column in solution.kept for name in reduced for column in design.columns_of[name])
    q, df = rank - k, n - rank - 1

    # Summing the parts, not subtracting the totals, keeps a small gain accurate.
    parts = (solution.triangle[:, -1] ** 2).tolist()
    gain, full = sum(parts[k:rank]), solution.sse(rank)
    reduced_sse = Fraction(gain) + Fraction(sum(parts[rank:]))
    total, tie = reduced_sse + Fraction(sum(parts[:k])), False
    if not solution.sse(k) or not (q or full):
        reduced_sse, full = Fraction(0), 0.0
    elif full:
        full = sum(parts[rank:])
    if q and full and abs(gain / q - full / df) <= _NEAR_TIE * full / df:
        tilt = float(np.sum(solution.blur[:-1] @ abs(solution.inverse[:, k:])))
        doubt = solution.residual_blur(rank) + tilt * sqrt(full)
        tie = abs(sqrt(gain / q) - sqrt(full / df)) <= doubt
    return replace(
        comparison(n, k, q, reduced_sse, Fraction(full), total, tie=tie),
        rows_dropped=design.rows_dropped,
        redundant=tuple(design.labels[column] for column in solution.redundant),
        levels=_levels(design, reduced + added),
    )


def _levels(design: Design, predictors: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    return {name: design.levels[name] for name in predictors if name in design.levels}
