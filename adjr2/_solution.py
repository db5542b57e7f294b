"""The least-squares solution of one model of a design. The rows are not read again.

Method. Take the model's centred columns from the design's triangle, put the response last, and find
the R of their QR factorisation. With redundant columns struck out and k columns kept, it is

    | R  z |    R is k by k, and the slopes b solve R b = z.
    | 0  e |    e² is the SSE.

Each z² is the sequential sum of squares of its column: what that column explains beyond those
before it. So the same triangle also solves every model on the first few columns. Such a model's R
and z are the leading parts of these, and its SSE is e² plus the z² of the columns that it leaves
out. A method that takes a `count` is about the smaller model on that many columns.
"""

from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design
from adjr2._layout import INTERCEPT
from adjr2._origins import expansion_among
from adjr2._qr import triangulate
from adjr2._rank import all_independent, independent_columns
from adjr2._table import Names


class _NestedCoefficients(NamedTuple):
    """The coefficients of the models on the first 0, 1, …, k columns.

    Attributes:
        labels: The intercept's, and then those of the kept columns.
        estimates: Entry j lists the intercept and the j slopes of that model, and then zeros.
        unit_errors: Their standard errors, if the residual standard error were 1.
    """

    labels: list[str]
    estimates: list[list[float]]
    unit_errors: list[list[float]]


class Solution:
    """The regression of a design's response on some of its predictors.

    Attributes:
        design: The design.
        predictors: The names of the predictors. For its coefficients to be right, a product must
            come after its parts.
        columns: Their columns in the design, in order.
        kept: Those of the columns that are not redundant. This is unrelated to a search's `keep`.
        k: How many are kept, which is the number of slopes.
        triangle: Shape (k + 1, k + 1). The triangle of the kept columns and the response.
        sums_of_squares: The k + 1 parts of SST: each kept column's z², and last the SSE.
    """

    def __init__(self, design: Design, predictors: Names) -> None:
        columns = design.columns(predictors)
        triangle = design.triangle.take([*columns, -1], axis=1)
        if not design.is_whole(columns):
            triangle = triangulate(triangle)
        kept = columns
        if not all_independent(triangle, columns, design):
            positions = independent_columns(triangle, design.tolerance[columns])
            if len(positions) < len(columns):
                kept = [columns[position] for position in positions]
                triangle = triangulate(triangle[:, [*positions, -1]])

        self.design = design
        self.predictors = predictors
        self.columns = columns
        self.kept = kept
        self.k = len(kept)
        self.triangle = triangle
        self.sums_of_squares: list[float] = (triangle[:, -1] ** 2).tolist()

    @cached_property
    def inverse(self) -> Array:
        """The inverse of R, of shape (k, k). Its leading parts invert the leading parts of R."""
        return np.linalg.inv(self.triangle[:-1, :-1])

    @cached_property
    def redundant(self) -> list[int]:
        """The columns that are not kept."""
        return sorted(set(self.columns) - set(self.kept))

    @cached_property
    def triangle_with_redundant(self) -> Array:
        """The triangle of the kept columns, then the redundant ones, and last the response."""
        if not self.redundant:
            return self.triangle
        return triangulate(self.design.triangle[:, [*self.kept, *self.redundant, -1]])

    @cached_property
    def stand_ins(self) -> Array:
        """Shape (k + 1, redundant). The intercept and slopes that give each redundant column."""
        design = self.design
        k = self.k
        together = self.triangle_with_redundant
        slopes = np.linalg.solve(together[:k, :k], together[:k, k:-1])
        intercepts = design.means[self.redundant] - design.means[self.kept] @ slopes
        return np.vstack([intercepts, slopes])

    def count_kept(self, columns: list[int]) -> int:
        """How many of these columns have a slope."""
        return len(set(columns).intersection(self.kept))

    def slopes(self, count: int) -> Array:
        """The slopes of the model on the first `count` kept columns."""
        return self.inverse[:count, :count] @ self.triangle[:count, -1]

    def residual_rounding_error(self, count: int) -> float:
        """How far rounding may have moved y − Xb: the error of y, plus |b| times that of each x."""
        errors = self.design.rounding_error
        return float(errors[-1] + errors[self.kept[:count]] @ abs(self.slopes(count)))

    def sse(self, count: int) -> float:
        """The SSE of the model on the first `count` kept columns, or 0 if it is only rounding."""
        sse = sum(self.sums_of_squares[count:])
        length = sqrt(sse)
        # The first test settles nearly every fit, and saves finding the slopes for the second.
        if length > self.design.max_residual_tolerance:
            return sse
        if length > self.residual_rounding_error(count):
            return sse
        return 0.0

    @property
    def is_perfect(self) -> bool:
        """Whether the residuals are only rounding."""
        return self.sse(self.k) == 0

    def coefficients(self, count: int) -> Iterator[tuple[str, float, float]]:
        """Each label, estimate and unit error of the model on the first `count` kept columns."""
        nested = self._nested_coefficients
        labels = nested.labels[: count + 1]
        return zip(labels, nested.estimates[count], nested.unit_errors[count], strict=False)

    @cached_property
    def _nested_coefficients(self) -> _NestedCoefficients:
        """The coefficients of all the nested models at once, since a search reports many of them.

        Each coefficient is a weighted sum of the mean response and the entries of z. Those are
        uncorrelated, with variances σ²/n and σ². A smaller model stops the same sum sooner, so
        running totals give every model's estimates, and their variances.
        """
        design = self.design
        means = design.means
        slope_weights = self.inverse
        intercept_weights = -means[self.kept] @ slope_weights  # The intercept is ȳ − x̄b.

        # A row for each coefficient, the intercept first. A column for ȳ, then one for each z.
        weights: Array = np.zeros((self.k + 1, self.k + 1))
        weights[0, 0] = 1
        weights[0, 1:] = intercept_weights
        weights[1:, 1:] = slope_weights
        if design.expansion is not None:  # Those are the coefficients of shifted columns.
            expansion = expansion_among(self.kept, self.redundant, design.expansion, self.stand_ins)
            weights = np.linalg.solve(expansion, weights)

        z = self.triangle[:-1, -1].tolist()
        terms = weights * [means[-1], *z]
        variances = weights**2  # Of each term, if σ were 1.
        variances[0, 0] = 1 / design.n
        return _NestedCoefficients(
            labels=[INTERCEPT] + [design.labels[column] for column in self.kept],
            estimates=terms.cumsum(axis=1).T.tolist(),
            unit_errors=np.sqrt(variances.cumsum(axis=1)).T.tolist(),
        )
