"""Finds the columns that bring something new. How many do must not depend on their order.

A column that is nearly a combination of earlier ones gives a relation: some weighted sum of them
all is nearly zero. It is put down to rounding if its remainder is no longer than the slacks of its
columns, with the same weights, added up. That treats them all alike, whichever came last.
"""

from math import copysign, sqrt

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design


def all_independent(triangle: Array, columns: list[int], design: Design) -> bool:
    """Far quicker than `independent_columns`, for the usual case that every column counts."""
    spread = design.spread.tolist()
    slack = design.slack.tolist()
    volume = 1.0  # That the columns span when each has length 1.
    roughness = 0.0
    for column, remainder in zip(columns, triangle.diagonal().tolist(), strict=False):
        if abs(remainder) <= slack[column]:
            return False
        volume *= abs(remainder) / spread[column]
        roughness += slack[column] / spread[column]
    # No relation among such columns is shorter than that volume times its largest weight.
    if volume > roughness:
        return True
    # Each column of the inverse holds the weights of one relation, divided by its remainder.
    weights = abs(np.linalg.inv(triangle[:-1, :-1]))
    with np.errstate(over="ignore", invalid="ignore"):
        return bool((design.slack[columns] @ weights < 1).all())


def independent_columns(triangle: Array, slack: Array) -> list[int]:
    """Their places. The `triangle` is rotated so that they make a triangle of their own."""
    places: list[int] = []
    inverse = np.zeros((len(slack), len(slack)))  # Of the triangle that they make so far.
    for at in range(len(slack)):
        row = len(places)
        fresh = triangle[row : at + 1, at].copy()
        remainder = sqrt(fresh @ fresh)
        shares = inverse[:row, :row] @ triangle[:row, at]
        if remainder <= slack[at] + abs(shares) @ slack[places]:
            continue
        places.append(at)
        if row < at:  # A reflection gathers what is new into one row.
            fresh[0] += copysign(remainder, fresh[0])
            rest = triangle[row : at + 1, at:]
            rest -= np.outer(fresh * (2 / (fresh @ fresh)), fresh @ rest)
        inverse[: row + 1, row] = np.append(-shares, 1) / triangle[row, at]
    return places
