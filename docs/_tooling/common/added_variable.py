"""The added-variable plot: what a model leaves of the response, against what it leaves of a new
predictor. The slope of its line is that predictor's coefficient in the full model.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import adjr2

Array = NDArray[np.float64]


@dataclass(frozen=True)
class AddedVariable:
    """The points of the plot, and their least-squares line, which passes through the origin."""

    x: Array  # The new predictor's residuals on the reduced model's predictors.
    y: Array  # The response's residuals on the same predictors.
    slope: float  # Zero if nothing is left of the new predictor.


def added_variable(
    data: Mapping[str, Any],
    *,
    response: str,
    reduced: Sequence[str],
    added: str,
    by_change_in_fit: bool = False,
) -> AddedVariable:
    """The plot for adding the column `added` to the `reduced` predictors. No value may be missing.

    A factor or a product is not one column of the data. It is drawn `by_change_in_fit`: its `x` is
    how far adding it moves each fitted value.
    """
    y = adjr2.residuals(data, response=response, predictors=reduced)
    if by_change_in_fit:
        x = y - adjr2.residuals(data, response=response, predictors=[*reduced, added])
    else:
        x = adjr2.residuals(data, response=added, predictors=reduced)
    line = adjr2.fit({"x": x, "y": y}, response="y", predictors=["x"])
    slope = line.coefficients["x"]
    if slope is None:
        slope = 0.0
    return AddedVariable(x=x, y=y, slope=slope)
