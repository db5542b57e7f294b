"""One model of a design, and its statistics. The rows are not read again."""

from fractions import Fraction
from functools import cached_property
from math import log, pi, sqrt
from typing import Any

import numpy as np

from adjr2 import _fdist
from adjr2._columns import Array
from adjr2._design import Design, require_rows, triangulate
from adjr2._rank import all_independent, independent_columns
from adjr2._table import Names
from adjr2.results import Comparison, Fit
from adjr2.summary import adjust, comparison

NEAR_TIE = 1e-5  # However coarse the data, an F further than this from 1 is no tie.


class Solution:
    """A `triangle` for the response and the columns `kept`: those that bring something new."""

    def __init__(self, design: Design, predictors: Names) -> None:
        self.design, self.predictors = design, predictors
        self.columns = self.kept = design.columns(predictors)
        order = np.array([*self.columns, -1])
        self.triangle = triangulate(design.triangle.take(order, axis=1))
        if not all_independent(self.triangle, self.columns, design):
            self._strike_out_redundant()
        self.k = len(self.kept)
        self.parts: list[float] = (self.triangle[:, -1] ** 2).tolist()  # Of SST; the last is SSE.

    def _strike_out_redundant(self) -> None:
        places = independent_columns(self.triangle, self.design.slack[self.columns])
        if len(places) < len(self.columns):
            self.kept = [self.columns[at] for at in places]
            self.triangle = triangulate(self.triangle[:, [*places, -1]])

    @cached_property
    def inverse(self) -> Array:
        return np.linalg.inv(self.triangle[:-1, :-1])

    def slopes(self, k: int) -> Array:
        return self.inverse[:k, :k] @ self.triangle[:k, -1]

    def residual_blur(self, k: int) -> float:
        return float(self.design.blur[-1] + self.design.blur[self.kept[:k]] @ abs(self.slopes(k)))

    def sse(self, k: int) -> float:
        """Of the model on the first k kept columns; zero if rounding could explain it all."""
        root = sqrt(sse := sum(self.parts[k:]))
        return sse if root > self.design.trace[-1] or root > self.residual_blur(k) else 0.0

    def notes(self, predictors: Names, columns: list[int]) -> dict[str, Any]:
        design, lost = self.design, set(columns).difference(self.kept)
        redundant = tuple([design.labels[column] for column in columns if column in lost])
        levels = {name: design.levels[name] for name in predictors if name in design.levels}
        return {"rows_dropped": design.rows_dropped, "redundant": redundant, "levels": levels}

    @cached_property
    def _running(self) -> Array:
        """For each k, the estimates with k kept columns, and their errors in units of s."""
        means, weights = self.design.means, np.zeros((self.k + 1, self.k + 1))
        weights[1:, 1:], weights[0, 1:] = self.inverse, -means[self.kept] @ self.inverse
        terms = np.array([weights * [0, *self.triangle[:-1, -1].tolist()], weights**2])
        terms[:, 0, 0] = means[-1], 1 / self.design.n
        terms = terms.cumsum(axis=2)
        terms[1] **= 0.5
        return terms

    def fit(self, predictors: Names) -> Fit:
        """Of all its predictors or of the first so many, named in any order."""
        design, columns = self.design, self.design.columns(predictors)
        n, k = design.n, len(set(columns).intersection(self.kept))
        require_rows(design, k)
        sse, sst, df, explained = self.sse(k), self.sse(0), n - k - 1, sum(self.parts[:k])
        s, f = sqrt(sse / df), explained / k / (sse / df) if k and sse else None
        coefficients = dict.fromkeys(["(intercept)", *[design.labels[c] for c in columns]])
        se, t = coefficients.copy(), coefficients.copy()
        terms = ["(intercept)", *[design.labels[column] for column in self.kept[:k]]]
        for term, b, error in zip(terms, *self._running[:, : k + 1, k].tolist(), strict=True):
            coefficients[term], se[term], t[term] = b, error * s, b / (error * s) if s else None
        deviance = n * (log(2 * pi * sse / n) + 1) if sse else None
        return Fit(
            predictors=predictors,
            n=n,
            k=k,
            df=df,
            sse=sse,
            sst=sst,
            s=s,
            r2=explained / sst if sse else 1.0,
            adj_r2=adjust(sse, sst, n, k),
            f=f,
            p_value=None if f is None else _fdist.tail(f, k, df),
            aic=None if deviance is None else deviance + 2 * (k + 2),
            bic=None if deviance is None else deviance + log(n) * (k + 2),
            coefficients=coefficients,
            se=se,
            t=t,
            **self.notes(predictors, columns),
        )


def compare_design(design: Design, reduced: Names, added: Names) -> Comparison:
    solution = Solution(design, reduced + added)
    n, rank, parts = design.n, solution.k, solution.parts
    require_rows(design, rank)
    k = len(set(design.columns(reduced)).intersection(solution.kept))
    q, df = rank - k, n - rank - 1
    # Summing the parts, not subtracting the totals, keeps a small gain accurate.
    gain, full = sum(parts[k:rank]), solution.sse(rank)
    reduced_sse = Fraction(gain) + Fraction(parts[rank])
    total, tie = reduced_sse + Fraction(sum(parts[:k])), False
    if not solution.sse(k) or not (q or full):
        reduced_sse, full = Fraction(0), 0.0
    if q and full and abs(gain / q - full / df) <= NEAR_TIE * full / df:
        tilt = float(np.sum(design.blur[solution.kept] @ abs(solution.inverse[:, k:])))
        doubt = solution.residual_blur(rank) + tilt * sqrt(full)
        tie = abs(sqrt(gain / q) - sqrt(full / df)) <= doubt
    notes = solution.notes(reduced + added, solution.columns)
    return comparison(n, k, q, reduced_sse, Fraction(full), total, tie=tie, **notes)
