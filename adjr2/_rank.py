"""Finds the redundant columns: those that are linear combinations of earlier ones, up to rounding.

Method. Each column has a *tolerance*, the length by which rounding may have moved it. Regress a
column x on the earlier columns x₁, x₂, …, with slopes b₁, b₂, …. Its residual x − b₁x₁ − b₂x₂ − …
carries the rounding of every term, so x is redundant if

    length of the residual  ≤  tolerance(x) + |b₁| tolerance(x₁) + |b₂| tolerance(x₂) + …

The tolerance of x alone would not do. A small part of a large total carries the total's rounding
when it comes after it, so the rank would depend on the order of the columns.

Until a column is redundant, the length of each residual is the size of its diagonal entry in the R
of a QR factorisation.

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
    diagonal = triangle.diagonal().tolist()[:-1]
    volume = 1.0  # The volume that the columns span when each is scaled to length 1.
    total_tolerance = 0.0  # On the same scale.
    for column, entry in zip(columns, diagonal, strict=True):
        residual_length = abs(entry)
        if residual_length <= tolerance[column]:
            return False
        volume *= residual_length / spread[column]
        total_tolerance += tolerance[column] / spread[column]

    # A shortcut that needs no slopes. Each scaled column is at least `volume` away from the span of
    # the rest. A residual is a weighted sum of them, so if its largest weight is w in size, its
    # length is at least w × volume. Its tolerance is at most w × total_tolerance.
    if volume > total_tolerance:
        return True

    # The test itself, for all the columns at once. Column j of R⁻¹ is (−b₁, −b₂, …, 1) for column
    # j, divided by its diagonal entry. An overflow gives infinity or NaN, and so fails the test.
    weights = abs(np.linalg.inv(triangle[:-1, :-1]))
    with np.errstate(over="ignore", invalid="ignore"):
        tolerance_over_length = design.tolerance[columns] @ weights
        return bool((tolerance_over_length < 1).all())


def independent_columns(triangle: Array, tolerance: Array) -> list[int]:
    """The positions of the columns that are not redundant, given their m tolerances.

    The rows of `triangle` are reflected in place, so that these columns make a triangle of their
    own. That changes no length or angle.
    """
    kept: list[int] = []
    inverse = np.zeros((len(tolerance), len(tolerance)))  # Of the kept columns' triangle so far.
    for column in range(len(tolerance)):
        # The kept columns span the first `rank` rows, so what lies below those is the residual.
        # Below row `column` there are only zeros.
        rank = len(kept)
        residual = triangle[rank : column + 1, column].copy()
        residual_length = sqrt(residual @ residual)
        slopes = inverse[:rank, :rank] @ triangle[:rank, column]
        if residual_length <= tolerance[column] + abs(slopes) @ tolerance[kept]:
            continue
        kept.append(column)
        if rank < column:
            _reflect_into_first_row(triangle[rank : column + 1, column:], residual_length)
        # The kept triangle has gained a column, and so its inverse gains one.
        inverse[: rank + 1, rank] = np.append(-slopes, 1) / triangle[rank, column]
    return kept


def _reflect_into_first_row(block: Array, length: float) -> None:
    """Householder's reflection, in place: the first column, of this length, gets zeros below."""
    normal = block[:, 0].copy()
    normal[0] += copysign(length, normal[0])
    block -= np.outer(normal * (2 / (normal @ normal)), normal @ block)
