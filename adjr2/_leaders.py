"""The best subsets that a search has met so far, and which models could still beat them.

The search in `_subsets` decides the candidates one at a time. A model in a `Batch` has some put in,
some left out and the rest undecided. *As it stands*, it has only those that were put in. Its
*descendants* are the models that add one or more of the undecided candidates to those.

A search has one of two aims, and there is a class for each: the least mean square of all, or the
least SSE at each size. Every sum of squares here is a share of SST.

A subset is an integer with a bit for each candidate, and the caller's first has the highest bit. Of
the candidates a, b and c, the subset {a, c} is 0b101. A tie goes to the greatest integer, which is
the subset with the earliest candidates.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adjr2._batch import TINY, Batch
from adjr2._columns import Array
from adjr2._design import Design
from adjr2._solution import Solution
from adjr2._table import Names
from adjr2._ties import highest_tied_mse, highest_tied_sse

# These are for the eigenvalue bound, which `LeastSseOfEachSize.shortlist` describes.
_MANY_MODELS = 250  # The bound repays its cost only in a batch of more models than this.
_LEAST_EIGENVALUE = 1e-4  # Below this the slopes are too inexact, and the bound too weak, to use.
# Rounding must not let the bound rule out a winner, so it is weakened by a factor and a margin.
_BOUND_FACTOR = 0.999
_BOUND_MARGIN = 1e-12


class NestedModels(NamedTuple):
    """The models that take the first 0, 1, 2, … candidates. Each array has an entry for each."""

    sse: Array
    df: Array
    subsets: Array


def nested_models(design: Design, keep: Names, bits: dict[str, int]) -> NestedModels:
    """The first models to beat, which are cheap because one factorisation fits them all.

    Each holds `keep` and the first few candidates of `bits`, which maps a candidate to its bit.
    """
    full = Solution(design, (*keep, *bits))
    column_counts = [len(design.columns(keep))]
    subsets = [0]
    for name, bit in bits.items():
        column_counts.append(column_counts[-1] + len(design.columns_of[name]))
        subsets.append(subsets[-1] + bit)

    # A model has a slope for each of its columns that is not redundant.
    slope_positions = [full.columns.index(column) for column in full.kept]
    k = np.searchsorted(slope_positions, column_counts)
    # The SSE with k slopes is all the sequential sums of squares but the first k.
    sse_by_k = np.cumsum(full.sums_of_squares[::-1])[::-1]
    sst = sse_by_k[0]
    sse = sse_by_k[k] / sst + TINY  # Never zero, as in `_with_perfect_fits_equal`.
    return NestedModels(sse=sse, df=design.n - 1 - k, subsets=np.array(subsets))


class Leaders(ABC):
    """The best subset so far in each group of models that compete with one another.

    A model's score is its mean square or its SSE, so a lower score is better.

    Attributes:
        scores: For each group, the least score so far.
        limits: For each group, the highest score that ties with that.
        subsets: For each group, the subset that wins among those that tie.
    """

    def __init__(self, design: Design, scores: Array, subsets: Array) -> None:
        self.design = design
        self.scores = scores
        self.limits = self._highest_tied(scores)
        self.subsets = subsets
        # In a batch, the response is scaled to a spread of 1.
        self._max_residual_tolerance = design.max_residual_tolerance / float(design.spread[-1])

    @abstractmethod
    def judge(self, batch: Batch) -> Array:
        """Scores each model as it stands. Returns a mask of those whose descendants could lead."""

    @abstractmethod
    def shortlist(self, batch: Batch, undecided: int) -> Batch:
        """The models whose descendants could lead, by a tighter but slower bound than `judge` has.

        Call `judge` first, since a model that is dropped here may itself be a leader.
        `undecided` is the number of undecided candidates.
        """

    @abstractmethod
    def worth_adding(self, added: Batch, before: Batch) -> Batch:
        """The models of `added` to go on with. Each is one of `before` with one more candidate."""

    @abstractmethod
    def _highest_tied(self, scores: Array) -> Array:
        """The highest score that ties with each of these."""

    def _perfect_sse(self, batch: Batch) -> Array:
        """For each model, the highest SSE that is only rounding error, and so a perfect fit."""
        tolerance: Array = np.minimum(batch.tolerances[-1], self._max_residual_tolerance)
        return tolerance**2

    def _record(self, scores: Array, groups: Array, subsets: Array) -> None:
        """Updates the leaders, given the score, the group and the subset of each of some models."""
        contenders = (scores <= self.limits[groups]).nonzero()[0]
        if len(contenders) == 0:
            return
        scores = scores[contenders]
        groups = groups[contenders]
        subsets = subsets[contenders]

        old_scores = self.scores.copy()
        np.minimum.at(self.scores, groups, scores)  # The least in each group, old or new.
        self.limits = self._highest_tied(self.scores)

        # The greatest subset that ties for the least score wins. An old leader that no longer ties
        # is set to 0, so that any other replaces it.
        self.subsets[old_scores > self.limits] = 0
        tied = scores <= self.limits[groups]
        np.maximum.at(self.subsets, groups[tied], subsets[tied])


class LeastMeanSquare(Leaders):
    """Seeks the least mean square, and so the highest adjusted R². There is only one group."""

    def __init__(self, design: Design, start: NestedModels) -> None:
        mse = _mean_square(start.sse, start.df)
        best = [mse.argmin()]  # A list, so that indexing leaves an array with one entry.
        super().__init__(design, mse[best], start.subsets[best])

    def judge(self, batch: Batch) -> Array:
        perfect = self._perfect_sse(batch)
        mse = _mean_square(_with_perfect_fits_equal(batch.sse(), perfect), batch.df)
        groups = np.zeros(batch.model_count, int)
        self._record(mse, groups, batch.subsets)
        # A descendant has at least one more slope, so at most df − 1 degrees of freedom.
        sse_to_beat = self.limits[0] * (batch.df - 1)
        return _could_reach(batch, sse_to_beat, perfect)

    def shortlist(self, batch: Batch, undecided: int) -> Batch:
        return batch  # With a single leader to beat, `judge` already rules out nearly everything.

    def worth_adding(self, added: Batch, before: Batch) -> Batch:
        # A candidate that brings no slope would tie with the model without it, and win the tie.
        brings_slope = added.df < before.df
        if brings_slope.all():
            return added
        return added.only(brings_slope)

    def _highest_tied(self, scores: Array) -> Array:
        return highest_tied_mse(scores, self.design)


class LeastSseOfEachSize(Leaders):
    """Seeks the least SSE in each group. A model's group is its size: its number of candidates."""

    def __init__(self, design: Design, start: NestedModels) -> None:
        super().__init__(design, start.sse, start.subsets)

    def judge(self, batch: Batch) -> Array:
        perfect = self._perfect_sse(batch)
        sizes = _sizes(batch)
        self._record(_with_perfect_fits_equal(batch.sse(), perfect), sizes, batch.subsets)
        # A descendant has at least one more candidate. The best SSE never rises with size, so the
        # next size is the easiest to win. The largest size has no next, and "clip" uses its own.
        sse_to_beat = self.limits.take(sizes + 1, mode="clip")
        return _could_reach(batch, sse_to_beat, perfect)

    def shortlist(self, batch: Batch, undecided: int) -> Batch:
        """The models whose descendants could lead at some size, by the eigenvalue bound.

        Start from the fit with every undecided column. Moving its standardised slopes by a distance
        d adds at least λd² to the SSE, where λ is the least eigenvalue of the predictors'
        correlation matrix. Leaving out j candidates moves at least j slopes to zero, so it adds at
        least λ times the sum of the j smallest of the squared slopes.
        """
        if batch.model_count <= _MANY_MODELS or self._least_eigenvalue == 0:
            return batch
        # Each model has a column here, sorted with its smallest squared slope first.
        squared_slopes = np.sort(batch.undecided_slopes().T ** 2).T

        # From here on, row j is for leaving out j candidates, where j is 0 to undecided − 1.
        first_j = np.tri(undecided, len(squared_slopes), -1)  # Row j has j ones, and then zeros.
        least_rise = (first_j @ squared_slopes) * self._least_eigenvalue
        least_sse = batch.least_sse + least_rise
        candidates_added = np.arange(undecided, 0, -1)
        sizes = _sizes(batch) + candidates_added[:, None]
        could_lead = least_sse <= self.limits[sizes] + _BOUND_MARGIN
        return batch.only(np.any(could_lead, axis=0))

    def worth_adding(self, added: Batch, before: Batch) -> Batch:
        return added  # Even a candidate that brings no slope counts towards the size.

    def _highest_tied(self, scores: Array) -> Array:
        return highest_tied_sse(scores, self.design)

    @cached_property
    def _least_eigenvalue(self) -> float:
        """The λ of `shortlist`, or 0 if some column is redundant or nearly so."""
        if self.design.constant.any():
            return 0.0
        # The correlation matrix has as its eigenvalues the squared singular values of this.
        scaled = self.design.triangle[:-1, :-1] / self.design.spread[:-1]
        singular_values = np.linalg.svd(scaled, compute_uv=False)
        eigenvalue = float(singular_values[-1]) ** 2
        if eigenvalue <= _LEAST_EIGENVALUE:
            return 0.0
        return eigenvalue * _BOUND_FACTOR


def _sizes(batch: Batch) -> Array:
    """How many candidates each model has put in."""
    return np.bitwise_count(batch.subsets).astype(int)


def _mean_square(sse: Array, df: Array) -> Array:
    """SSE over df, or infinity for a model with no degree of freedom.

    The model of all the candidates was checked to have one. But where columns differ by little
    more than their rounding, the search's own order of them can find a higher rank.
    """
    mse = np.full(len(sse), np.inf)
    np.divide(sse, df, out=mse, where=df > 0)
    return mse


def _with_perfect_fits_equal(sse: Array, perfect: Array) -> Array:
    """The SSEs, with one tiny value in place of each that is no higher than `perfect`.

    That value is not zero, so that of two perfect fits the smaller has the lower mean square.
    """
    return np.where(sse > perfect, sse, TINY)


def _could_reach(batch: Batch, sse_to_beat: Array, perfect: Array) -> Array:
    """A mask of the models whose descendants might reach that SSE, or fit perfectly."""
    could_reach: Array = batch.least_sse <= np.maximum(sse_to_beat, perfect)
    return could_reach
