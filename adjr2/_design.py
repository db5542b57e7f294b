"""One pass over the rows, leaving a small triangle from which any submodel can be fitted.

Method. Take the matrix [1, X, y]: the intercept, the p columns of all the predictors, and the
response. Its QR factorisation is built up one block of rows at a time, and only R is kept, so
memory does not grow with the data. The first row of R gives the columns' means. The rest of R is
the triangle of the centred columns, which has their lengths and angles in only p + 1 rows. Every
model is then fitted to columns of that triangle, and the rows are not read again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from adjr2._columns import LONGEST, SHORTEST, Array, bad_column
from adjr2._layout import Layout
from adjr2._origins import expansion
from adjr2._qr import add_rows
from adjr2._rounding import rounding_of
from adjr2._rows import Rows, read_rows, too_few_rows
from adjr2._table import Names
from adjr2.errors import InputError, impossible


class _Sums(NamedTuple):
    """The rows that have been factorised so far.

    Attributes:
        triangle: The R of their matrix, intercept included, with `shift` taken from the columns.
        shift: The means of the first block. `None` until there is one.
    """

    triangle: Array
    shift: Array | None


@dataclass(frozen=True)
class Design:
    """All that least squares needs to know about the rows.

    Its p + 1 columns are those of the predictors and, last, the response. A column is known
    everywhere by its position in this order, so `-1` is the response. `_rounding` explains a
    column's spread, rounding error and tolerance.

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
        multiplies: For the position of each column of a product, the columns that it multiplies.
        origins: By position, what was subtracted from each number that a product multiplies. The
            means and the triangle are those of the columns after that.
        expansion: What `_origins` needs to undo it. `None` if there are no origins.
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
    multiplies: dict[int, tuple[int, ...]]
    origins: dict[int, float]
    expansion: Array | None

    @cached_property
    def relative_rounding_error(self) -> float:
        """Each column's rounding error as a share of its spread, added up over those that vary."""
        varies = ~self.constant
        return float(np.sum(self.rounding_error[varies] / self.spread[varies]))

    def is_whole(self, columns: list[int]) -> bool:
        """Whether these are all the predictors' columns, in order, so that none need be moved."""
        return columns == list(range(len(self.labels) - 1))

    def columns(self, names: Names) -> list[int]:
        """The columns of these predictors, in their order."""
        return [column for name in names for column in self.columns_of[name]]


def read_design(data: Any, response: str, predictors: Names) -> Design:
    """The design of the rows of `data` that are complete in all these columns."""
    return factorise(read_rows(data, response, predictors))


def factorise(rows: Rows) -> Design:
    """The design of these rows."""
    design = _design(rows, _with_rows(_no_rows(rows.layout), rows.blocks()))
    if design.constant[-1]:
        response = list(design.columns_of)[-1]
        raise impossible(
            "response", repr(response), "is constant on the rows used, so it has no R²"
        )
    return design


def factorise_without_each(rows: Rows, groups: list[Array]) -> Iterator[Design]:
    """For each group of positions, the design of all the other rows. Its response may be constant.

    The rows that are in no group are factorised only once.
    """
    if not groups:
        return
    shared = _with_rows(_no_rows(rows.layout), rows.without(np.concatenate(groups)).blocks())
    for place, group in enumerate(groups):
        other_groups = groups[:place] + groups[place + 1 :]
        sums = shared
        if other_groups:
            sums = _with_rows(shared, [rows.block(np.concatenate(other_groups))])
        yield _design(rows.without(group), sums)


def _design(rows: Rows, sums: _Sums) -> Design:
    layout = rows.layout
    n = int(np.count_nonzero(rows.complete))
    labels = [column.label for column in layout.columns]
    means, triangle = _means_and_centred_triangle(sums)
    spread = np.hypot.reduce(triangle, axis=0)  # Unlike a sum of squares, this cannot overflow.
    _require_moderate_size(labels, np.hypot(spread, sqrt(n) * means))
    rounding = rounding_of(rows, n, means, spread)
    return Design(
        n=n,
        rows_dropped=len(rows.complete) - n,
        labels=labels,
        columns_of=layout.columns_of,
        levels=layout.levels,
        triangle=triangle,
        means=means,
        spread=spread,
        constant=rounding.constant,
        rounding_error=rounding.error,
        tolerance=rounding.tolerance,
        max_residual_tolerance=float(rounding.max_tolerance[-1]),
        multiplies=layout.multiplies(),
        origins=layout.origins,
        expansion=expansion(layout) if layout.origins else None,
    )


def require_rows(design: Design, k: int) -> None:
    """Refuses a model of k slopes that would have no residual degree of freedom."""
    if design.n >= k + 2:
        return
    message = too_few_rows(design.n, design.rows_dropped, "this model")
    widths = {name: len(columns) for name, columns in design.columns_of.items()}
    widest = max(widths, key=lambda name: widths[name])
    if widths[widest] > 1 and widest in design.levels:
        message += f"; {widest!r} has {widths[widest] + 1} levels"
    elif widths[widest] > 1:
        message += f"; {widest!r} makes {widths[widest]} columns"
    raise InputError("data", message)


def _no_rows(layout: Layout) -> _Sums:
    return _Sums(triangle=np.empty((0, 1 + len(layout.columns))), shift=None)


def _with_rows(sums: _Sums, blocks: Iterable[Array]) -> _Sums:
    triangle, shift = sums
    for block in blocks:
        columns = block[1:]  # A view of all but the intercept, so shifting it changes the block.
        if shift is None:
            # Subtracting the first block's means removes any large offset before it can cost
            # digits. The intercept, as the first column of the factorisation, removes the rest.
            shift = columns.sum(axis=1) / columns.shape[1]
        columns -= shift[:, None]
        triangle = add_rows(triangle, block.T)
    return _Sums(triangle, shift)


def _means_and_centred_triangle(sums: _Sums) -> tuple[Array, Array]:
    triangle = sums.triangle
    height, width = triangle.shape
    if height < width:  # There are fewer rows than columns. Rows of zeros make it square.
        triangle = np.pad(triangle, [(0, width - height), (0, 0)])
    # The first row holds the regression of each column on the intercept, whose slope is its mean.
    shifted_means = triangle[0, 1:] / triangle[0, 0]
    return sums.shift + shifted_means, triangle[1:, 1:]


def _require_moderate_size(labels: list[str], lengths: Array) -> None:
    for label, length in zip(labels, lengths.tolist(), strict=True):
        if length != 0 and not SHORTEST < length < LONGEST:
            raise bad_column(label, "is too large or small to square: change its units")
