"""The best subsets that a search has met so far, and which models could still beat them.

There are two contests: for the least mean square of all, and for the least SSE at each size. A
subset is an integer with one bit for each candidate, the caller's first candidate in the highest
bit. So of subsets that tie, the greatest integer has the earliest candidates, and it wins. All sums
of squares are shares of SST.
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

_MANY_MODELS = 250  # The eigenvalue bound repays its cost only in a batch of more than this.
_LEAST_EIGENVALUE = 1e-4  # Below this the slopes are too inexact, and the bound too weak, to use.
# Rounding must not let that bound rule out a winner, so it is weakened by a factor and a margin.
_BOUND_FACTOR = 0.999
_BOUND_MARGIN = 1e-12


class NestedModels(NamedTuple):
    """The models that take the first 0, 1, 2, … candidates. Each array has an entry for each."""

    sse: Array
    df: Array
    subsets: Array


def nested_models(design: Design, keep: Names, bits: dict[str, int]) -> NestedModels:
    """The first models to beat: those that take the candidates in the order of `bits`."""
    full = Solution(design, (*keep, *bits))
    column_counts = [len(design.columns(keep))]
    subsets = [0]
    for name, bit in bits.items():
        column_counts.append(column_counts[-1] + len(design.columns_of[name]))
        subsets.append(subsets[-1] + bit)

    kept_positions = [full.columns.index(column) for column in full.kept]
    k = np.searchsorted(kept_positions, column_counts)  # How many of those columns are kept.
    sse_by_k = np.cumsum(full.sums_of_squares[::-1])[::-1]
    sst = sse_by_k[0]
    return NestedModels(
        sse=sse_by_k[k] / sst + TINY, df=design.n - 1 - k, subsets=np.array(subsets)
    )


class Leaders(ABC):
    """The leader in each of a contest's groups. A lower score is better.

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
        self._max_residual_tolerance = design.max_residual_tolerance / float(design.spread[-1])

    @abstractmethod
    def judge(self, batch: Batch) -> Array:
        """Scores each model as it stands. Returns a mask of those that could yet lead."""

    @abstractmethod
    def shortlist(self, batch: Batch, undecided: int) -> Batch:
        """The models that pass a dearer test, with this many candidates undecided."""

    @abstractmethod
    def worth_adding(self, added: Batch, before: Batch) -> Batch:
        """Of the models that have just taken a candidate, those that enter the contest."""

    @abstractmethod
    def _highest_tied(self, scores: Array) -> Array:
        """The highest score that ties with each of these."""

    def _perfect_sse(self, batch: Batch) -> Array:
        """For each model, the highest SSE that is only rounding."""
        tolerance: Array = np.minimum(batch.tolerances[-1], self._max_residual_tolerance)
        return tolerance**2

    def _record(self, scores: Array, groups: Array, subsets: Array) -> None:
        """Takes note of any of these models that beat the leader of their group, or tie with it."""
        contenders = (scores <= self.limits[groups]).nonzero()[0]
        if len(contenders) == 0:
            return
        scores = scores[contenders]
        groups = groups[contenders]
        subsets = subsets[contenders]

        old_scores = self.scores.copy()
        np.minimum.at(self.scores, groups, scores)
        self.limits = self._highest_tied(self.scores)
        self.subsets[old_scores > self.limits] = 0  # The old leader does not even tie.
        tied = scores <= self.limits[groups]
        np.maximum.at(self.subsets, groups[tied], subsets[tied])


class LeastMeanSquare(Leaders):
    """The contest for the highest adjusted R². All the models are in one group."""

    def __init__(self, design: Design, start: NestedModels) -> None:
        mse = _mean_square(start.sse, start.df)
        best = [mse.argmin()]
        super().__init__(design, mse[best], start.subsets[best])

    def judge(self, batch: Batch) -> Array:
        perfect = self._perfect_sse(batch)
        mse = _mean_square(_with_perfect_fits_equal(batch.sse(), perfect), batch.df)
        self._record(mse, np.zeros(batch.model_count, int), batch.subsets)
        # At best, one more slope explains all that the undecided columns can.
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
    """The contest for the least SSE. A model's group is its size: its number of candidates."""

    def __init__(self, design: Design, start: NestedModels) -> None:
        super().__init__(design, start.sse, start.subsets)

    def judge(self, batch: Batch) -> Array:
        perfect = self._perfect_sse(batch)
        sizes = _sizes(batch)
        self._record(_with_perfect_fits_equal(batch.sse(), perfect), sizes, batch.subsets)
        # At best, one more candidate explains all that the undecided columns can. A model that
        # would not lead even then cannot lead at a greater size, where the best SSE is no higher.
        sse_to_beat = self.limits.take(sizes + 1, mode="clip")
        return _could_reach(batch, sse_to_beat, perfect)

    def shortlist(self, batch: Batch, undecided: int) -> Batch:
        """The models that could lead at some size, by a bound on what leaving out costs.

        Start from the fit with every undecided column. Moving its slopes by a distance d adds at
        least λd² to the SSE, where λ is the least eigenvalue of the predictors' correlation matrix.
        Leaving out j candidates moves at least j slopes to zero, so it costs at least λ times the
        sum of the j least squared slopes.
        """
        if batch.model_count <= _MANY_MODELS or self._least_eigenvalue == 0:
            return batch
        squared_slopes = np.sort(batch.undecided_slopes().T ** 2).T
        # In the arrays below, row j is for leaving out j candidates, and a column is a model.
        sum_of_first_j = np.tri(undecided, len(squared_slopes), -1)
        least_sse = batch.least_sse + sum_of_first_j @ squared_slopes * self._least_eigenvalue
        sizes = _sizes(batch) + np.arange(undecided, 0, -1)[:, None]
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
        scaled = self.design.triangle[:-1, :-1] / self.design.spread[:-1]
        eigenvalue = float(np.linalg.svd(scaled, compute_uv=False)[-1]) ** 2
        if eigenvalue <= _LEAST_EIGENVALUE:
            return 0.0
        return eigenvalue * _BOUND_FACTOR


def _sizes(batch: Batch) -> Array:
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
    """Perfect fits all get one SSE. It is not zero, so that the fewest slopes still score best."""
    return np.where(sse > perfect, sse, TINY)


def _could_reach(batch: Batch, sse_to_beat: Array, perfect: Array) -> Array:
    """Which models, with every undecided column, would reach that SSE or be perfect."""
    could_reach: Array = batch.least_sse <= np.maximum(sse_to_beat, perfect)
    return could_reach
