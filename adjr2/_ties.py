"""When two models are equally good, to within the rounding of the data.

Decimal data that tie exactly seldom tie as floats. Two models are taken to tie if rounding could
explain the difference between them, and it is also too small for anyone to care about.
"""

from math import sqrt

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design
from adjr2._solution import Solution

_MAX_F_FROM_ONE = 1e-5  # However coarse the data, an F further than this from 1 is no tie.
_SEARCH_ERROR = 1e-12  # The share of SST that may be lost in a search's own arithmetic.


def f_is_one(full: Solution, k: int) -> bool:
    """Whether the partial F of the kept columns after the first k is 1, but for rounding.

    There must be such columns, and the fit must not be perfect.
    """
    design = full.design
    sse = full.sums_of_squares[-1]
    mean_gain = sum(full.sums_of_squares[k:-1]) / (full.k - k)
    mse = sse / (design.n - full.k - 1)
    if abs(mean_gain - mse) > _MAX_F_FROM_ONE * mse:
        return False

    # Rounding moves the residual itself. It also turns the directions that the added columns
    # bring, which are X times the last columns of R's inverse. Turning them through a small angle
    # trades that share of the residual's length with the gain.
    angle = float(np.sum(design.rounding_error[full.kept] @ abs(full.inverse[:, k:])))
    tolerance = full.residual_rounding_error(full.k) + angle * sqrt(sse)
    return abs(sqrt(mean_gain) - sqrt(mse)) <= tolerance


def highest_tied_sse(sse: Array, design: Design) -> Array:
    """For each SSE, as a share of SST, the highest that a search counts as equal to it."""
    return _highest_tied(sse, _share_in_doubt(design), design.n)


def highest_tied_mse(mse: Array, design: Design) -> Array:
    """For each mean square, as a share of SST, the highest that a search counts as equal to it."""
    return _highest_tied(mse, _share_in_doubt(design) / design.n, design.n)


def _share_in_doubt(design: Design) -> float:
    """The share of SST that rounding could explain. Unlike `f_is_one`, it suits every model."""
    return max(design.relative_rounding_error, _SEARCH_ERROR)


def _highest_tied(scores: Array, rounding_error: float, n: int) -> Array:
    # A change in F moves a mean square by about 1/n of that change, as a share of itself.
    negligible = scores * (_MAX_F_FROM_ONE / n)
    highest: Array = scores + np.minimum(rounding_error, negligible)
    return highest
