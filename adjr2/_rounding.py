"""How far rounding may have moved each column of a design.

Whether a column is redundant, a fit is perfect or F is exactly 1 can be judged only to within
rounding. So each column, as a vector of n values, has three lengths in its own units:

- Its *spread* is its length after centring: the square root of its sum of squares about the mean.
- Its *rounding error* bounds how far rounding may have moved it. That grows with its length before
  centring, since a stored value is rounded in proportion to its size. So a column that is collinear
  stays collinear when its units change, or when a large offset costs it digits.
- Its *tolerance* is how much of it may be dismissed as rounding. That is its rounding error, but
  never more than a small share of its spread. The error is a worst case, and without that cap it
  would dismiss real variation in a column such as timestamps in single precision.
"""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from adjr2._columns import EPSILON, Array
from adjr2._layout import Layout, ProductColumn
from adjr2._qr import longest_sum
from adjr2._rows import BLOCK_ROWS, Rows

LEAST_DIVISOR = 1e-200  # Replaces a length of zero in a division, so that 0 / 0 gives 0.

_NEGLIGIBLE_SHARE = 1e-4  # No more of a column's spread than this is dismissed as rounding.
_ROUNDINGS = 8  # A few steps of arithmetic are allowed this many units in the last place.
# A long sum is allowed this many more for each of its terms. An indicator repeats two values, so
# its terms can all be rounded in the same direction, and their errors do not cancel.
_ROUNDINGS_PER_TERM = 0.25


class Rounding(NamedTuple):
    """An entry for each column. `Design` keeps these, and says what each means."""

    constant: Array
    error: Array
    tolerance: Array
    max_tolerance: Array


class _Storage(NamedTuple):
    """How each column was rounded before the factorisation.

    Attributes:
        length: The size on which it was rounded. For a column that is used as it was stored, that
            is its length before centring.
        error: How far the rounding may have moved the column.
        coarsest: The precision of the least precise column.
    """

    length: Array
    error: Array
    coarsest: float


def rounding_of(rows: Rows, n: int, means: Array, spread: Array) -> Rounding:
    """The rounding of the columns of these n rows, which have these means and spreads."""
    # The values were rounded when they were stored. The factorisation rounds again in each block,
    # and those errors add up like the steps of a random walk.
    storage = _storage(rows.layout, n, means, spread)
    block_count = ceil(len(rows.complete) / BLOCK_ROWS)
    roundings = _ROUNDINGS + _ROUNDINGS_PER_TERM * longest_sum(n, 1 + len(spread))
    arithmetic_error = spread * (roundings * EPSILON * sqrt(block_count))
    error = storage.error + arithmetic_error
    constant = spread <= storage.length * EPSILON

    # Half precision (float16) rounds by more than the negligible share, so one such column raises
    # the cap for all. A constant has no cap, since all of its spread is rounding.
    max_tolerance = spread * max(_NEGLIGIBLE_SHARE, _ROUNDINGS * storage.coarsest)
    max_tolerance[constant] = np.inf
    return Rounding(constant, error, np.minimum(error, max_tolerance), max_tolerance)


def _storage(layout: Layout, n: int, means: Array, spread: Array) -> _Storage:
    uncentred_length = np.hypot(spread, sqrt(n) * means)
    length = uncentred_length.copy()
    for position, origin in layout.origins.items():  # These were rounded before they were shifted.
        length[position] = np.hypot(spread[position], sqrt(n) * (means[position] + origin))

    precision: list[float] = []
    for position, column in enumerate(layout.columns):
        if isinstance(column, ProductColumn):
            # A product's relative error is the sum of those of its parts. Shifting a part made it
            # smaller and left its error as it was, and so magnified its relative error.
            parts = list(column.multiplies)
            magnification = length[parts] / np.maximum(uncentred_length[parts], LEAST_DIVISOR)
            length[position] = uncentred_length[position] * magnification.sum()
            precision.append(max(precision[part] for part in parts))
        else:
            precision.append(column.source.precision)
    return _Storage(length=length, error=length * precision, coarsest=max(precision))
