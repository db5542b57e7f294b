"""The best predictor to add to a model, or to remove from it. All are judged without refitting.

Method. A model's *kept* columns are the k that are not redundant. Take the R of the QR
factorisation of those, then some other columns, then the response. The first k rows of that
triangle are coordinates within the model's span, and the rest are outside it.

- To add a candidate, the other columns are the candidates'. Below row k, they and the response are
  residuals from the model. Regressing the response's residual on a candidate's gives the new SSE.
- To remove a predictor, take its rows of R⁻¹, where R is the kept columns' triangle. Since R⁻¹R is
  the identity, those rows are orthogonal to every other kept column. They span the directions that
  the model loses, so the response's part in those directions joins the SSE. The other columns are
  here the model's redundant ones, since one of them may take the predictor's place and explain some
  of that part again.

A predictor's *width* is its number of columns. Those of one width are judged in one call of numpy.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from adjr2._columns import Array
from adjr2._design import LEAST_DIVISOR
from adjr2._qr import triangulate
from adjr2._solution import Solution
from adjr2._table import Names
from adjr2._ties import highest_tied_mse


class _Factorisation(NamedTuple):
    """The triangle of a model's k kept columns, m other columns and the response, in pieces.

    Attributes:
        inverse: Shape (k, k). The inverse of the kept columns' triangle.
        others: Shape (k + m + 1, m). The other columns, each divided by its tolerance: the length
            up to which its residual from the model is only rounding error.
        response: Shape (k + m + 1,). The response.
    """

    inverse: Array
    others: Array
    response: Array


class _Regressions(NamedTuple):
    """The SSE and the number of slopes of several regressions, with an entry for each of them."""

    sse: Array
    rank: Array


def best_addition(model: Solution, candidates: Names) -> str | None:
    """The candidate that leaves the least mean square, or None if none leaves a degree of freedom.

    A wholly redundant candidate is chosen only if there is no other. A tie goes to the earliest.
    """
    after = _after_adding(model, candidates)
    allowed = after.rank < model.design.n - 1
    brings_slope = after.rank > model.k
    if (allowed & brings_slope).any():
        allowed &= brings_slope
    return _first_of_the_best(model, candidates, after, allowed)


def best_removal(model: Solution, candidates: Names) -> str | None:
    """The candidate whose removal leaves the least mean square.

    One that the other predictors make wholly redundant is removed before any other. In a tie, the
    latest is removed. The result is None if no removal leaves a degree of freedom.
    """
    last_first = candidates[::-1]
    after = _after_removing(model, last_first)
    allowed = after.rank < model.design.n - 1
    costs_no_slope = after.rank == model.k
    if costs_no_slope.any():
        allowed &= costs_no_slope
    return _first_of_the_best(model, last_first, after, allowed)


def _first_of_the_best(
    model: Solution, names: Names, after: _Regressions, allowed: Array
) -> str | None:
    """Of the allowed names, the first whose move ties for the least mean square."""
    if not allowed.any():
        return None
    design = model.design

    # An SSE that is only rounding error becomes 0, so that perfect fits tie. That error depends on
    # the slopes after the move, which are not known. So the present model's error stands in, times
    # the number of names. That factor is a rough margin, not a bound.
    rounding_error = model.residual_rounding_error(model.k) * len(names)
    tolerance = min(rounding_error, design.max_residual_tolerance)
    sse = np.where(after.sse > tolerance**2, after.sse, 0)

    df = np.maximum(design.n - 1 - after.rank, 1)  # A move that leaves none is not allowed anyway.
    sst = sum(model.sums_of_squares)
    mse = np.where(allowed, sse / df / sst, np.inf)
    is_best = mse <= highest_tied_mse(mse.min(), design)
    return names[int(is_best.argmax())]


def _after_adding(model: Solution, names: Names) -> _Regressions:
    """For each name, the SSE and the number of slopes of the model with it."""
    k = model.k
    new_columns = sorted(model.design.columns(names))
    parts = _factorise_with(model, new_columns)
    residuals = parts.others[k:]
    positions = _positions_among(new_columns, model, names)

    sse = np.empty(len(names))
    rank = np.empty(len(names), int)
    for group in _groups_of_equal_width(positions):
        own = np.array([positions[member] for member in group], int)  # Shape (names, width).
        blocks = residuals.T[own].mT  # Each name's own columns, in shape (names, rows, width).
        gained = _regress(parts.response[k:], blocks)
        sse[group] = gained.sse
        rank[group] = k + gained.rank
    return _Regressions(sse, rank)


def _after_removing(model: Solution, names: Names) -> _Regressions:
    """For each name, the SSE and the number of slopes of the model without it."""
    k = model.k
    redundant = sorted(set(model.columns) - set(model.kept))
    parts = _factorise_with(model, redundant)
    positions = _positions_among(model.kept, model, names)

    # For each name, a mask of the redundant columns that stay to take its place. Its own leave with
    # it. The middle axis lets the mask apply to every row of a block.
    stays = np.ones((len(names), 1, len(redundant)), bool)
    if redundant:
        for member, leaving in enumerate(_positions_among(redundant, model, names)):
            stays[member, 0, leaving] = False

    sse = np.empty(len(names))
    rank = np.empty(len(names), int)
    for group in _groups_of_equal_width(positions):
        own = np.array([positions[member] for member in group], int)  # Shape (names, width).
        width = own.shape[1]
        # An orthonormal basis of the directions that each name takes away: shape (names, width, k).
        directions = np.linalg.qr(parts.inverse[own].mT).Q.mT
        # In those directions alone, regress the response on the redundant columns that stay.
        substitutes = np.where(stays[group], directions @ parts.others[:k], 0)
        regained = _regress(directions @ parts.response[:k], substitutes)
        sse[group] = model.sums_of_squares[-1] + regained.sse
        rank[group] = k - width + regained.rank
    return _Regressions(sse, rank)


def _factorise_with(model: Solution, other_columns: list[int]) -> _Factorisation:
    """The model's kept columns, factorised with these other columns of the design."""
    design = model.design
    k = model.k
    triangle = triangulate(design.triangle[:, [*model.kept, *other_columns, -1]])
    inverse = np.linalg.inv(triangle[:k, :k])
    others = triangle[:, k:-1]

    # As in `_rank`, a column's residual carries the tolerances of those that it is regressed on.
    slopes = inverse @ others[:k]
    tolerance = design.tolerance[other_columns] + design.tolerance[model.kept] @ abs(slopes)
    return _Factorisation(
        inverse=inverse,
        others=others / np.maximum(tolerance, LEAST_DIVISOR),
        response=triangle[:, -1],
    )


def _positions_among(columns: list[int], model: Solution, names: Names) -> list[list[int]]:
    """For each name, where its own columns are in this list of the design's columns."""
    position_of = {column: position for position, column in enumerate(columns)}
    positions = []
    for name in names:
        own = model.design.columns_of[name]
        positions.append([position_of[column] for column in own if column in position_of])
    return positions


def _groups_of_equal_width(positions: list[list[int]]) -> list[list[int]]:
    """The indexes of these lists, in one group for each length of list."""
    groups = defaultdict(list)
    for member, own in enumerate(positions):
        groups[len(own)].append(member)
    return list(groups.values())


def _regress(response: Array, blocks: Array) -> _Regressions:
    """Regresses a response on each block of columns, by the singular value decomposition.

    `blocks` has shape (regressions, rows, width), and `response` is one for all or one for each.

    Every column is scaled so that rounding may have moved it by 1. A singular value is the length
    of a sum of the columns with weights of at most 1, so rounding may have moved it by as much as
    the number of columns. A direction whose singular value is no more than that is not used.
    """
    width = blocks.shape[2]
    directions, singular_values, _ = np.linalg.svd(blocks, full_matrices=False)
    is_used = singular_values > width
    directions = np.where(is_used[:, None], directions, 0)
    fitted = directions @ (directions.mT @ response[..., None])
    residual = response - fitted[..., 0]
    return _Regressions(sse=np.vecdot(residual, residual), rank=is_used.sum(axis=1))
