"""How far a model misses each row: as fitted, and with that row left out."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from adjr2._columns import Array
from adjr2._design import Rows, factorise, read_rows, require_rows
from adjr2._numbers import refusal
from adjr2._solution import Solution
from adjr2._table import Columns, Names, names_in

_LOPSIDED = 1e-4  # A leverage this near 1 is too blurred to divide by: the row is really left out.


def residuals(data: Any, *, response: str, predictors: Columns) -> NDArray[np.float64]:
    """The response minus its fitted value, in the data's order. NaN where a row was dropped.

    Examples:
        >>> data = {"x": [1, 2, None, 3, 4], "y": [2, 1, 9, 4, 3]}
        >>> residuals(data, response="y", predictors=["x"]).round(1)
        array([ 0.4, -1.2,  nan,  1.2, -0.4])
    """
    rows, solution = _solve(data, response, names_in("predictors", predictors))
    found = np.full(len(rows.complete), np.nan)
    found[rows.complete] = _misses(rows, solution)[0] if solution.sse(solution.k) else 0
    return found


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
    errors, leverage = _misses(rows, solution, leverage=True)
    errors /= np.maximum(1 - leverage, _LOPSIDED)
    for at in np.flatnonzero(1 - leverage < _LOPSIDED):
        place = np.flatnonzero(rows.complete)[at]
        alone = np.arange(len(rows.complete)) == place
        design = factorise(rows._replace(complete=rows.complete ^ alone), constant_response=True)
        if (others := Solution(design, solution.predictors)).k < solution.k:
            label = design.labels[min(set(solution.kept) - set(others.kept))]
            cause = f"without it {label!r} has no estimate, so PRESS is undefined"
            raise refusal("data", f"the row at position {place} has leverage 1: {cause}")
        errors[at] = _misses(rows._replace(complete=alone), others)[0, 0]
    return float(errors @ errors) if solution.sse(solution.k) else 0.0


def _solve(data: Any, response: str, predictors: Names) -> tuple[Rows, Solution]:
    rows = read_rows(data, response, predictors)
    solution = Solution(factorise(rows), predictors)
    require_rows(solution.design, solution.k)
    return rows, solution


def _misses(rows: Rows, solution: Solution, leverage: bool = False) -> Array:
    """A line of residuals and, if asked, a line of leverages."""
    found, slopes = [], solution.slopes(solution.k)
    for block in rows.blocks():
        block[1:] -= solution.design.means[:, None]
        columns = block[1:][solution.kept]
        found.append([block[-1] - slopes @ columns])
        if leverage:
            found[-1].append(1 / solution.design.n + ((solution.inverse.T @ columns) ** 2).sum(0))
    return np.concatenate(found, axis=1)
