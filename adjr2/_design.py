"""One pass over the rows, leaving a small triangle from which any submodel can be fitted.

Method. Take the matrix [1, X, y]: the intercept, the p columns of all the predictors, and the
response. Its QR factorisation is built up one block of rows at a time, and only R is kept, so
memory does not grow with the data. The first row of R gives the columns' means. The rest of R is
the triangle of the centred columns, which has their lengths and angles in only p + 1 rows. Every
model is then fitted to columns of that triangle, and the rows are not read again.

Rounding. Whether a column is redundant, a fit is perfect or F is exactly 1 can be judged only to
within rounding. So each column, as a vector of n values, has three lengths in its own units:

- Its *spread* is its length after centring: the square root of its sum of squares about the mean.
- Its *rounding error* bounds how far rounding may have moved it. That grows with its length before
  centring, since a stored value is rounded in proportion to its size. So a column that is collinear
  stays collinear when its units change, or when a large offset costs it digits.
- Its *tolerance* is how much of it may be dismissed as rounding. That is its rounding error, but
  never more than a small share of its spread. The error is a worst case, and without that cap it
  would dismiss real variation in a column such as timestamps in single precision.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt
from typing import Any

import numpy as np

from adjr2._columns import EPSILON, Array, bad_column
from adjr2._qr import add_rows
from adjr2._rows import BLOCK_ROWS, Rows, read_rows, too_few_rows
from adjr2._table import Names
from adjr2.errors import InputError, impossible

LEAST_DIVISOR = 1e-200  # Replaces a length of zero in a division, so that 0 / 0 gives 0.

_NEGLIGIBLE_SHARE = 1e-4  # No more of a column's spread than this is dismissed as rounding.
_ROUNDINGS = 8  # A few steps of arithmetic are allowed this many units in the last place.
_SHORTEST, _LONGEST = 1e-100, 1e100  # Between these, squares and their ratios are safely floats.


@dataclass(frozen=True)
class Design:
    """All that least squares needs to know about the rows.

    Its p + 1 columns are those of the predictors and, last, the response. A column is known
    everywhere by its position in this order, so `-1` is the response.

    Attributes:
        n: Rows used.
        rows_dropped: Rows left out for a missing value.
        labels: The name of each column, such as `"age"` or `"region[west]"`.
        columns_of: The columns of each predictor, and of the response.
        levels: Each factor's levels on the rows used.
        triangle: Shape (p + 1, p + 1). The R of the centred columns.
        means: Shape (p + 1,). Each column's mean.
        spread: Shape (p + 1,). Each column's length after centring. The response's is √SST.
        constant: Shape (p + 1,). Whether a column's values differ in at most their last bit.
        rounding_error: Shape (p + 1,). How far rounding may have moved each column.
        tolerance: Shape (p + 1,). How much of each column may be dismissed as rounding.
        max_residual_tolerance: The cap on the response's tolerance. A fit whose vector of residuals
            is longer than this is never taken as perfect.
    """

    n: int
    rows_dropped: int
    labels: list[str]
    columns_of: dict[str, range]
    levels: dict[str, Names]
    triangle: Array
    means: Array
    spread: Array
    constant: Array
    rounding_error: Array
    tolerance: Array
    max_residual_tolerance: float

    @cached_property
    def relative_rounding_error(self) -> float:
        """Each column's rounding error as a share of its spread, added up over those that vary."""
        varies = ~self.constant
        return float(np.sum(self.rounding_error[varies] / self.spread[varies]))

    def columns(self, names: Names) -> list[int]:
        """The columns of these predictors, in their order."""
        return [column for name in names for column in self.columns_of[name]]


def read_design(data: Any, response: str, predictors: Names) -> Design:
    """The design of the rows of `data` that are complete in all these columns."""
    return factorise(read_rows(data, response, predictors))


def factorise(rows: Rows, allow_constant_response: bool = False) -> Design:
    """The design of these rows. Only a refit without some row may have a constant response."""
    n = int(np.count_nonzero(rows.complete))
    labels = [column.label for column in rows.columns]
    means, triangle = _means_and_triangle(rows)
    spread = np.hypot.reduce(triangle, axis=0)  # Unlike a sum of squares, this cannot overflow.
    uncentred_length = np.hypot(spread, sqrt(n) * means)
    _require_moderate_size(labels, uncentred_length)

    constant = spread <= uncentred_length * EPSILON
    if constant[-1] and not allow_constant_response:
        response = list(rows.columns_of)[-1]
        raise impossible(
            "response", repr(response), "is constant on the rows used, so it has no R²"
        )

    # The values were rounded when they were stored. The factorisation rounds again in each block,
    # and those errors add up like the steps of a random walk.
    precision = [column.source.precision for column in rows.columns]
    block_count = ceil(len(rows.complete) / BLOCK_ROWS)
    storage_error = uncentred_length * precision
    arithmetic_error = spread * (_ROUNDINGS * EPSILON * sqrt(block_count))
    rounding_error = storage_error + arithmetic_error

    # Half precision (float16) rounds by more than the negligible share, so one such column raises
    # the cap for all. A constant has no cap, since all of its spread is rounding.
    max_tolerance = spread * max(_NEGLIGIBLE_SHARE, _ROUNDINGS * max(precision))
    max_tolerance[constant] = np.inf

    return Design(
        n=n,
        rows_dropped=len(rows.complete) - n,
        labels=labels,
        columns_of=rows.columns_of,
        levels=rows.levels,
        triangle=triangle,
        means=means,
        spread=spread,
        constant=constant,
        rounding_error=rounding_error,
        tolerance=np.minimum(rounding_error, max_tolerance),
        max_residual_tolerance=float(max_tolerance[-1]),
    )


def require_rows(design: Design, k: int) -> None:
    """Refuses a model of k slopes that would have no residual degree of freedom."""
    if design.n >= k + 2:
        return
    message = too_few_rows(design.n, design.rows_dropped, "this model")
    widths = {name: len(columns) for name, columns in design.columns_of.items()}
    widest = max(widths, key=lambda name: widths[name])
    if widths[widest] > 1:
        message += f"; {widest!r} has {widths[widest] + 1} levels"
    raise InputError("data", message)


def _means_and_triangle(rows: Rows) -> tuple[Array, Array]:
    """The means of the columns, and the R of the columns after centring."""
    width = 1 + len(rows.columns)
    triangle = np.empty((0, width))
    for block in rows.blocks():
        columns = block[1:]  # A view of all but the intercept, so shifting it changes the block.
        if len(triangle) == 0:
            # Subtracting the first block's means removes any large offset before it can cost
            # digits. The intercept, as the first column of the factorisation, removes the rest.
            shift = columns.sum(axis=1) / columns.shape[1]
        columns -= shift[:, None]
        triangle = add_rows(triangle, block.T)

    if len(triangle) < width:  # There are fewer rows than columns. Rows of zeros make it square.
        triangle = np.pad(triangle, [(0, width - len(triangle)), (0, 0)])
    # The first row holds the regression of each column on the intercept, whose slope is its mean.
    shifted_means = triangle[0, 1:] / triangle[0, 0]
    return shift + shifted_means, triangle[1:, 1:]


def _require_moderate_size(labels: list[str], lengths: Array) -> None:
    for label, length in zip(labels, lengths.tolist(), strict=True):
        if length != 0 and not _SHORTEST < length < _LONGEST:
            raise bad_column(label, "is too large or small to square: change its units")
