"""When two models are equally good, to within the rounding of the data.

Decimal data that tie exactly seldom tie as floats. Two models are taken to tie if rounding could
explain the difference between them, and it is also too small for anyone to care about.
"""

from math import sqrt

import numpy as np

from adjr2._columns import EPSILON, Array
from adjr2._design import Design
from adjr2._solution import Solution

_MAX_F_FROM_ONE = 1e-5  # However coarse the data, an F further than this from 1 is no tie.
_SSE_ROUNDINGS = 4  # Units in the last place that a difference of two SSEs is allowed.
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
    return abs(sqrt(mean_gain) - sqrt(mse)) <= _gap_from_rounding(full, k)


def rows_that_leave_a_tie(full: Solution, k: int, f: Array, mse: Array, remainders: Array) -> Array:
    """The indexes of the rows without which F is 1, but for rounding.

    The arrays hold F and the full model's mean square without each row, and that row's 1 − h.
    """
    near = np.flatnonzero(abs(f - 1) <= _MAX_F_FROM_ONE)
    root_mse = np.sqrt(mse[near])
    gap = abs(np.sqrt(f[near]) - 1) * root_mse
    # Each gain is a difference between two SSEs, and so also carries the last bits of those.
    last_bits = _SSE_ROUNDINGS * EPSILON * full.sse(k) / root_mse
    tolerance = (_gap_from_rounding(full, k) + last_bits) / remainders[near]
    tied: Array = near[gap <= tolerance]
    return tied


def _gap_from_rounding(full: Solution, k: int) -> float:
    """How far rounding may have parted √mean_gain from √mse, which are equal when F is 1.

    It can do so in two ways. It moves the residual y − Xb directly. It also tilts the directions
    that the added columns bring, which are the unit vectors in the last columns of Q = XR⁻¹.
    Tilting one by a small angle changes the response's coordinate along it by up to that angle
    times the residual's length, √SSE.
    """
    angle = float(np.sum(full.design.rounding_error[full.kept] @ abs(full.inverse[:, k:])))
    return full.residual_rounding_error(full.k) + angle * sqrt(full.sums_of_squares[-1])


def highest_tied_sse(sse: Array, design: Design) -> Array:
    """For each SSE, as a share of SST, the highest that a search counts as equal to it."""
    return _highest_tied(sse, _sse_rounding_error(design), design.n)


def highest_tied_mse(mse: Array | float, design: Design) -> Array:
    """For each mean square, as a share of SST, the highest that a search counts as equal to it."""
    # A mean square is an SSE over its degrees of freedom, for which n stands in.
    return _highest_tied(mse, _sse_rounding_error(design) / design.n, design.n)


def _sse_rounding_error(design: Design) -> float:
    """Roughly how far rounding may have moved any model's SSE, as a share of SST.

    A search cannot afford each model's slopes, so this is cruder than the test in `f_is_one`.
    """
    return max(design.relative_rounding_error, _SEARCH_ERROR)


def _highest_tied(scores: Array | float, rounding_error: float, n: int) -> Array:
    """Each score plus its rounding error, but never plus more than a negligible share of itself."""
    # With one slope added, the ratio of the mean squares is 1 + (F − 1)/df, and df is about n. So
    # this is the limit on F in `f_is_one`, as a limit on a mean square.
    negligible = scores * (_MAX_F_FROM_ONE / n)
    highest: Array = scores + np.minimum(rounding_error, negligible)
    return highest
