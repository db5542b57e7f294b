"""The best predictor to add to a model, or to remove from it. All are judged without refitting.

Method. A model's *kept* columns are the k that are not redundant.

- To add, keep the residual of every column of the design from the model so far. Regressing the
  response's residual on a candidate's gives the SSE with that candidate. When a column joins the
  model, its own residual is taken out of all the others. That is one step of the modified
  Gram–Schmidt method, so no step needs a factorisation.
- To remove, take the R of the QR factorisation of the kept columns, then the redundant ones, then
  the response. A predictor's rows of R⁻¹ are orthogonal to every other kept column, since R⁻¹R is
  the identity. They span the directions that the model loses, so the response's part in those
  directions joins the SSE. A redundant column may take the predictor's place, and explain some of
  that part again.

A predictor's *width* is its number of columns. Those of one width are judged in one call of numpy.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design
from adjr2._rounding import LEAST_DIVISOR
from adjr2._solution import Solution
from adjr2._table import Names
from adjr2._ties import highest_tied_mse

# A subtraction that leaves less than this share of the SSE loses too many digits to judge a tie.
_LEAST_SHARE_LEFT = 0.01


class _Outcomes(NamedTuple):
    """For each name, the SSE and the number of slopes of the model after it is added or removed."""

    sse: dict[str, float]
    k: dict[str, int]


class _Regressions(NamedTuple):
    """The SSE and the number of slopes of several regressions, with an entry for each of them."""

    sse: Array
    rank: Array


class _Group(NamedTuple):
    """Predictors of one width. `columns`, of shape (names, width), says where their columns are."""

    names: list[str]
    columns: Array


class GrowingModel:
    """A model that starts from `keep`, and takes its candidates one at a time."""

    def __init__(self, design: Design, keep: Names, candidates: Names) -> None:
        self._design = design
        self._remaining = list(candidates)
        self._k = 0
        # A row for each column of the design. A residual is a sum of the design's columns, with
        # weights of 1 for its own and minus the slopes for the kept ones.
        self._residuals = design.triangle.T.copy()
        self._weights = np.eye(len(design.triangle))
        # As in `_rank`, a residual carries the tolerance of every column that it is made from.
        self._tolerances = design.tolerance
        for column in design.columns(keep):
            self._put_in(column)

    def add_best(self) -> str | None:
        """Adds the candidate that leaves the least mean square, and returns its name.

        A wholly redundant candidate is taken only if there is no other. A tie goes to the earliest.
        The result is None if no candidate is left that would leave a degree of freedom.
        """
        design = self._design
        after = self._after_adding()
        allowed = [name for name in self._remaining if after.k[name] < design.n - 1]
        bring_a_slope = [name for name in allowed if after.k[name] > self._k]
        if bring_a_slope:
            allowed = bring_a_slope
        if not allowed:
            return None

        rounding_error = float(abs(self._weights[-1]).dot(design.rounding_error))
        best = _first_of_the_best(design, allowed, after, rounding_error * len(self._remaining))
        self._remaining.remove(best)
        for column in design.columns_of[best]:
            self._put_in(column)
        return best

    def _after_adding(self) -> _Outcomes:
        response = self._residuals[-1]
        dot_products = self._residuals.dot(response).tolist()
        squares = np.vecdot(self._residuals, self._residuals).tolist()
        tolerances = self._tolerances.tolist()
        sse = squares[-1]

        after = _Outcomes(sse={}, k={})
        harder = {}  # The columns of the candidates that need a regression.
        for name in self._remaining:
            columns = self._design.columns_of[name]
            first = columns[0]
            if len(columns) == 1 and sqrt(squares[first]) > tolerances[first]:
                # One column x takes (x·y)² / (x·x) from the SSE.
                left = sse - dot_products[first] / squares[first] * dot_products[first]
                if left > _LEAST_SHARE_LEFT * sse:
                    after.sse[name] = left
                    after.k[name] = self._k + 1
                    continue
            harder[name] = columns

        for group in _by_width(harder):
            tolerance = self._tolerances[group.columns, None]
            blocks = _in_tolerances(self._residuals[group.columns], tolerance).mT
            gained = _regress(response, blocks)
            _record(after, group.names, gained.sse, self._k + gained.rank)
        return after

    def _put_in(self, column: int) -> None:
        residual = self._residuals[column]
        dot_products = self._residuals.dot(residual)
        if sqrt(dot_products[column]) <= self._tolerances[column]:
            return  # It is redundant.
        slopes = (dot_products / dot_products[column])[:, None]
        self._residuals -= slopes * residual
        self._weights -= slopes * self._weights[column]
        self._tolerances = abs(self._weights).dot(self._design.tolerance)
        self._k += 1


def best_removal(model: Solution, candidates: Names) -> str | None:
    """The candidate whose removal leaves the least mean square.

    One that the other predictors make wholly redundant is removed before any other. In a tie, the
    latest is removed. The result is None if no removal leaves a degree of freedom.
    """
    after = _after_removing(model, candidates)
    allowed = list(reversed(candidates))
    cost_no_slope = [name for name in allowed if after.k[name] == model.k]
    if cost_no_slope:
        allowed = cost_no_slope
    allowed = [name for name in allowed if after.k[name] < model.design.n - 1]
    if not allowed:
        return None
    rounding_error = model.residual_rounding_error(model.k)
    return _first_of_the_best(model.design, allowed, after, rounding_error * len(candidates))


def _first_of_the_best(
    design: Design, names: list[str], after: _Outcomes, rounding_error: float
) -> str:
    """Of these names, the first whose move ties for the least mean square.

    An SSE that is only rounding error counts as 0, so that perfect fits tie. That error depends on
    the slopes after the move, which are not known. So callers give the present model's error, times
    the number of candidates. That factor is a rough margin, not a bound.
    """
    negligible_sse = min(rounding_error, design.max_residual_tolerance) ** 2
    sst = float(design.spread[-1]) ** 2
    mse = {}  # As shares of SST.
    for name in names:
        if after.sse[name] > negligible_sse:
            mse[name] = after.sse[name] / (design.n - 1 - after.k[name]) / sst
        else:
            mse[name] = 0.0
    highest = float(highest_tied_mse(min(mse.values()), design))
    return next(name for name in names if mse[name] <= highest)


def _after_removing(model: Solution, names: Names) -> _Outcomes:
    design = model.design
    k = model.k
    redundant = model.redundant
    triangle = model.triangle_with_redundant
    inverse = np.linalg.inv(triangle[:k, :k])
    response = triangle[:k, -1]

    # As in `_rank`, a column's residual carries the tolerances of those that it is regressed on.
    slopes = inverse @ triangle[:k, k:-1]
    tolerances = design.tolerance[redundant] + design.tolerance[model.kept] @ abs(slopes)
    substitutes = _in_tolerances(triangle[:k, k:-1], tolerances)

    own_redundant = _positions_among(redundant, design, names)
    after = _Outcomes(sse={}, k={})
    for group in _by_width(_positions_among(model.kept, design, names)):
        # A name's own redundant columns leave with it, and the others stay to take its place. The
        # middle axis lets the mask apply to every row of a block.
        stays = np.ones((len(group.names), 1, len(redundant)), bool)
        if redundant:
            for member, name in enumerate(group.names):
                stays[member, 0, own_redundant[name]] = False
        # An orthonormal basis of the directions that each name takes away: shape (names, width, k).
        directions = np.linalg.qr(inverse[group.columns].mT).Q.mT
        # In those directions alone, regress the response on the redundant columns that stay.
        regained = _regress(directions @ response, np.where(stays, directions @ substitutes, 0))
        width = group.columns.shape[1]
        sse = model.sums_of_squares[-1] + regained.sse
        _record(after, group.names, sse, k - width + regained.rank)
    return after


def _record(outcomes: _Outcomes, names: list[str], sse: Array, k: Array) -> None:
    outcomes.sse.update(zip(names, sse.tolist(), strict=True))
    outcomes.k.update(zip(names, k.tolist(), strict=True))


def _in_tolerances(columns: Array, tolerances: Array) -> Array:
    """The columns, scaled so that a residual whose length is up to 1 is only rounding error."""
    scaled: Array = columns / np.maximum(tolerances, LEAST_DIVISOR)
    return scaled


def _positions_among(columns: list[int], design: Design, names: Names) -> dict[str, list[int]]:
    """For each name, where its own columns are in this list of the design's columns."""
    position_of = {column: position for position, column in enumerate(columns)}
    positions = {}
    for name in names:
        own = design.columns_of[name]
        positions[name] = [position_of[column] for column in own if column in position_of]
    return positions


def _by_width(columns_of: Mapping[str, Sequence[int]]) -> list[_Group]:
    names_by_width = defaultdict(list)
    for name, own in columns_of.items():
        names_by_width[len(own)].append(name)
    groups = []
    for names in names_by_width.values():
        columns = np.array([list(columns_of[name]) for name in names], int)
        groups.append(_Group(names, columns))
    return groups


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
