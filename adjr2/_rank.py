"""Finds the columns that bring something new. How many do must not depend on their order.

Method. Regress a column on the earlier ones. Its *remainder* is the length of its residual, which
in a QR triangle is the size of its diagonal entry. That residual is a weighted sum of columns:
the column itself has weight 1, and each earlier one has minus its slope. Rounding can have moved
such a sum by the columns' tolerances, added up with the sizes of those weights. If the remainder
is no longer than that, the column is redundant. Comparing the remainder with the column's own
tolerance alone would make the rank of a total and its parts depend on which came last.

In both functions, `triangle` has shape (m + 1, m + 1). It is the R of the m columns in question
and, last, the response.
"""

from math import copysign, sqrt

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design


def all_independent(triangle: Array, columns: list[int], design: Design) -> bool:
    """Whether no column is redundant. This is usual, and far quicker to find than which ones are.

    `columns` says which of the design's columns the triangle holds.
    """
    spread = design.spread.tolist()
    tolerance = design.tolerance.tolist()
    remainders = triangle.diagonal().tolist()[:-1]
    volume = 1.0  # The volume that the columns span when each is scaled to length 1.
    total_tolerance = 0.0  # On the same scale.
    for column, remainder in zip(columns, remainders, strict=True):
        if abs(remainder) <= tolerance[column]:
            return False
        volume *= abs(remainder) / spread[column]
        total_tolerance += tolerance[column] / spread[column]

    # No weighted sum of the scaled columns is shorter than the volume times its largest weight,
    # and rounding can explain no more than the total tolerance times that weight.
    if volume > total_tolerance:
        return True

    # Column j of the inverse holds the weights of column j's residual, divided by its remainder.
    weights = abs(np.linalg.inv(triangle[:-1, :-1]))
    with np.errstate(over="ignore", invalid="ignore"):
        tolerance_over_remainder = design.tolerance[columns] @ weights
        return bool((tolerance_over_remainder < 1).all())


def independent_columns(triangle: Array, tolerance: Array) -> list[int]:
    """The positions of the columns that are not redundant, given their m tolerances.

    The rows of `triangle` are reflected in place, so that these columns make a triangle of their
    own. That changes no length or angle.
    """
    kept: list[int] = []
    inverse = np.zeros((len(tolerance), len(tolerance)))  # Of the kept columns' triangle so far.
    for column in range(len(tolerance)):
        # The kept columns span the first `rank` rows, so what lies below those is the residual.
        rank = len(kept)
        residual = triangle[rank : column + 1, column].copy()
        remainder = sqrt(residual @ residual)
        slopes = inverse[:rank, :rank] @ triangle[:rank, column]
        if remainder <= tolerance[column] + abs(slopes) @ tolerance[kept]:
            continue
        kept.append(column)
        if rank < column:
            _reflect_into_first_row(triangle[rank : column + 1, column:], remainder)
        inverse[: rank + 1, rank] = np.append(-slopes, 1) / triangle[rank, column]
    return kept


def _reflect_into_first_row(block: Array, length: float) -> None:
    """Householder's reflection, in place: the first column, of this length, gets zeros below."""
    normal = block[:, 0].copy()
    normal[0] += copysign(length, normal[0])
    block -= np.outer(normal * (2 / (normal @ normal)), normal @ block)
