"""How far a model misses each row: as fitted, and with that row left out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from adjr2._columns import Array
from adjr2._design import factorise, require_rows
from adjr2._rows import Rows, read_rows
from adjr2._solution import Solution
from adjr2._table import Columns, Names, names_in
from adjr2.errors import InputError

# Below this, 1 − leverage has lost too many digits to divide by, so the model is refitted instead.
_LEAST_ONE_MINUS_LEVERAGE = 1e-4


class _Block(NamedTuple):
    """Some number m of rows, centred at a model's means.

    Attributes:
        x: Shape (k, m). The columns that have a slope.
        y: Shape (m,). The response.
    """

    x: Array
    y: Array


def residuals(data: Any, *, response: str, predictors: Columns) -> NDArray[np.float64]:
    """The response minus its fitted value, in the data's order. NaN where a row was dropped.

    Examples:
        >>> data = {"x": [1, 2, None, 3, 4], "y": [2, 1, 9, 4, 3]}
        >>> residuals(data, response="y", predictors=["x"]).round(1)
        array([ 0.4, -1.2,  nan,  1.2, -0.4])
    """
    rows, solution = _solve(data, response, names_in("predictors", predictors))
    result = np.full(len(rows.complete), np.nan)
    if solution.sse(solution.k) == 0:
        result[rows.complete] = 0  # The residuals of a perfect fit are only rounding.
    else:
        by_block = [_residuals(block, solution) for block in _centred_blocks(rows, solution)]
        result[rows.complete] = np.concatenate(by_block)
    return result


def press(data: Any, *, response: str, predictors: Columns) -> float:
    """The sum of squared errors when each row is predicted from a fit to all the others.

    Divided by the rows used, it is the leave-one-out estimate of the mean squared error.
    A row of leverage 1, such as the only one of its level, cannot be predicted, and is refused.

    Examples:
        >>> data = {"x": [1, 2, 3, 4], "y": [2, 1, 4, 3]}
        >>> round(press(data, response="y", predictors=["x"]), 4)
        9.4331
    """
    rows, solution = _solve(data, response, names_in("predictors", predictors))
    residuals_by_block = []
    leverages_by_block = []
    for block in _centred_blocks(rows, solution):
        residuals_by_block.append(_residuals(block, solution))
        leverages_by_block.append(_leverages(block, solution))

    # Leaving a row out of the fit divides its residual by 1 − leverage.
    divisors = 1 - np.concatenate(leverages_by_block)
    errors = np.concatenate(residuals_by_block)
    errors /= np.maximum(divisors, _LEAST_ONE_MINUS_LEVERAGE)
    for row in np.flatnonzero(divisors < _LEAST_ONE_MINUS_LEVERAGE):
        position = int(np.flatnonzero(rows.complete)[row])
        errors[row] = _error_by_refitting(rows, solution, position)

    if solution.sse(solution.k) == 0:
        return 0.0  # This comes last, since even a perfect fit cannot predict a row of leverage 1.
    return float(errors @ errors)


def _solve(data: Any, response: str, predictors: Names) -> tuple[Rows, Solution]:
    rows = read_rows(data, response, predictors)
    solution = Solution(factorise(rows), predictors)
    require_rows(solution.design, solution.k)
    return rows, solution


def _centred_blocks(rows: Rows, solution: Solution) -> Iterator[_Block]:
    for block in rows.blocks():
        columns = block[1:]  # Centring takes the place of the intercept.
        columns -= solution.design.means[:, None]
        yield _Block(x=columns[solution.kept], y=columns[-1])


def _residuals(block: _Block, solution: Solution) -> Array:
    fitted = solution.slopes(solution.k) @ block.x
    residuals: Array = block.y - fitted
    return residuals


def _leverages(block: _Block, solution: Solution) -> Array:
    """A row's leverage is 1/n for the intercept, plus the squared length of its row of Q = XR⁻¹."""
    rows_of_q = solution.inverse.T @ block.x
    leverages: Array = 1 / solution.design.n + (rows_of_q**2).sum(axis=0)
    return leverages


def _error_by_refitting(rows: Rows, solution: Solution, position: int) -> float:
    """The error in predicting the row at this position in the table from all the others."""
    this_row = np.zeros(len(rows.complete), bool)
    this_row[position] = True
    other_rows = rows._replace(complete=rows.complete & ~this_row)
    design = factorise(other_rows, allow_constant_response=True)
    refitted = Solution(design, solution.predictors)
    if refitted.k < solution.k:
        first_lost = min(set(solution.kept) - set(refitted.kept))
        cause = f"without it {design.labels[first_lost]!r} has no estimate, so PRESS is undefined"
        raise InputError("data", f"the row at position {position} has leverage 1: {cause}")
    (block,) = _centred_blocks(rows._replace(complete=this_row), refitted)
    return float(_residuals(block, refitted)[0])
