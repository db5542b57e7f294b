"""The best predictor to add to a model, or to remove from it. All are judged without refitting.

Method. A model's *kept* columns are the k that are not redundant.

- To add, keep the residual of every column of the design from the model so far. Regressing the
  response's residual on a candidate's gives the SSE with that candidate. When a column joins the
  model, its own residual is taken out of all the others. That is one step of the modified
  Gram–Schmidt method, so a whole search costs about as much as one factorisation.
- To remove, take the R of the QR factorisation of the kept columns, then the redundant ones, then
  the response. A predictor's rows of R⁻¹ are orthogonal to every other kept column, since R⁻¹R is
  the identity. They span the directions that the model loses, so the response's part in those
  directions joins the SSE. A redundant column may take the predictor's place, and explain some of
  that part again.

A predictor's *width* is its number of columns. Those of one width are judged in one call of numpy.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from adjr2._columns import Array
from adjr2._design import LEAST_DIVISOR, Design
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


class _Group(NamedTuple):
    """Predictors of one width.

    Attributes:
        members: Shape (names,). Their places in a list of names.
        columns: Shape (names, width). Where the columns of each are.
    """

    members: Array
    columns: Array


class GrowingModel:
    """A model that starts from `keep`, and takes its candidates one at a time."""

    def __init__(self, design: Design, keep: Names, candidates: Names) -> None:
        self._design = design
        self._candidates = candidates
        self._groups = _groups_of_equal_width([design.columns_of[name] for name in candidates])
        self._remaining = np.ones(len(candidates), bool)
        self._k = 0
        # A row for each column of the design. A residual is a sum of the design's columns, with
        # weights of 1 for its own and minus the slopes for the kept ones.
        self._residuals = design.triangle.T.copy()
        self._weights = np.eye(len(design.triangle))
        for column in design.columns(keep):
            self._put_in(column)

    def add_best(self) -> str | None:
        """Adds the candidate that leaves the least mean square, and returns its name.

        A wholly redundant candidate is taken only if there is no other. A tie goes to the earliest.
        The result is None if no candidate is left that would leave a degree of freedom.
        """
        design = self._design
        after = self._after_adding()
        allowed = self._remaining & (after.rank < design.n - 1)
        brings_slope = allowed & (after.rank > self._k)
        if np.count_nonzero(brings_slope):
            allowed = brings_slope
        rounding_error = abs(self._weights[-1]) @ design.rounding_error
        best = _first_of_the_best(design, after, allowed, rounding_error)
        if best is None:
            return None

        self._remaining[best] = False
        name = self._candidates[best]
        for column in design.columns_of[name]:
            self._put_in(column)
        return name

    def _after_adding(self) -> _Regressions:
        """For each candidate, the SSE and the number of slopes of the model with it."""
        # As in `_rank`, a residual carries the tolerance of every column that it is made from.
        tolerance = abs(self._weights) @ self._design.tolerance
        scaled = self._residuals / np.maximum(tolerance, LEAST_DIVISOR)[:, None]
        sse = np.empty(len(self._candidates))
        rank = np.empty(len(self._candidates), int)
        for group in self._groups:
            gained = _regress(self._residuals[-1], scaled.take(group.columns, axis=0).mT)
            sse[group.members] = gained.sse
            rank[group.members] = self._k + gained.rank
        return _Regressions(sse, rank)

    def _put_in(self, column: int) -> None:
        residual = self._residuals[column]
        weights = self._weights[column]
        products = self._residuals @ residual
        if sqrt(products[column]) <= abs(weights) @ self._design.tolerance:
            return  # It is redundant.
        slopes = products[:, None] / products[column]
        self._residuals -= slopes * residual
        self._weights -= slopes * weights
        self._k += 1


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
    best = _first_of_the_best(model.design, after, allowed, model.residual_rounding_error(model.k))
    return None if best is None else last_first[best]


def _first_of_the_best(
    design: Design, after: _Regressions, allowed: Array, rounding_error: float
) -> int | None:
    """Of the allowed moves, the place of the first that ties for the least mean square.

    `rounding_error` is how far rounding may have moved the residuals of the present model.
    """
    places = allowed.nonzero()[0]
    if len(places) == 0:
        return None

    # An SSE that is only rounding error becomes 0, so that perfect fits tie. That error depends on
    # the slopes after the move, which are not known. So the present model's error stands in, times
    # the number of moves. That factor is a rough margin, not a bound.
    tolerance = min(rounding_error * len(allowed), design.max_residual_tolerance)
    sse = after.sse[places]
    sse[sse <= tolerance**2] = 0

    sst = design.spread[-1] ** 2
    mse = sse / (design.n - 1 - after.rank[places]) / sst
    is_best = mse <= highest_tied_mse(mse[mse.argmin()], design)
    return int(places[is_best.argmax()])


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
    for members, own in _groups_of_equal_width(positions):
        width = own.shape[1]
        # An orthonormal basis of the directions that each name takes away: shape (names, width, k).
        directions = np.linalg.qr(parts.inverse[own].mT).Q.mT
        # In those directions alone, regress the response on the redundant columns that stay.
        substitutes = np.where(stays[members], directions @ parts.others[:k], 0)
        regained = _regress(directions @ parts.response[:k], substitutes)
        sse[members] = model.sums_of_squares[-1] + regained.sse
        rank[members] = k - width + regained.rank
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


def _groups_of_equal_width(columns_of_each: Sequence[Sequence[int]]) -> list[_Group]:
    members_by_width = defaultdict(list)
    for member, own in enumerate(columns_of_each):
        members_by_width[len(own)].append(member)
    groups = []
    for members in members_by_width.values():
        columns = np.array([list(columns_of_each[member]) for member in members], int)
        groups.append(_Group(np.array(members), columns))
    return groups


def _regress(response: Array, blocks: Array) -> _Regressions:
    """Regresses a response on each block of columns, by the singular value decomposition.

    `blocks` has shape (regressions, rows, width), and `response` is one for all or one for each.

    Every column is scaled so that rounding may have moved it by 1. A singular value is the length
    of a sum of the columns with weights of at most 1, so rounding may have moved it by as much as
    the number of columns. A direction whose singular value is no more than that is not used.
    """
    width = blocks.shape[2]
    if width == 1:
        return _regress_on_one(response, blocks[:, :, 0])
    directions, singular_values, _ = np.linalg.svd(blocks, full_matrices=False)
    is_used = singular_values > width
    directions = np.where(is_used[:, None], directions, 0)
    fitted = directions @ (directions.mT @ response[..., None])
    residual = response - fitted[..., 0]
    return _Regressions(sse=np.vecdot(residual, residual), rank=is_used.sum(axis=1))


def _regress_on_one(response: Array, columns: Array) -> _Regressions:
    """The same, far sooner, for blocks of one column. Its singular value is just its length."""
    squared_lengths = np.vecdot(columns, columns)
    is_used = squared_lengths > 1
    slopes = np.vecdot(columns, response) / np.where(is_used, squared_lengths, np.inf)
    residual = response - slopes[:, None] * columns
    return _Regressions(sse=np.vecdot(residual, residual), rank=is_used.astype(int))
