"""Finds a row without which one of the three answers would differ, or that rules the fit.

adjr2 gives F without each row, so every row is tried against adjusted R² and the test. The
leave-one-out answer has no such formula. It is found again only without the few rows that move F
most, since those are also the rows that the two models predict most differently.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import adjr2
from _tooling.apps.your_data.decision import (
    Decision,
    Prediction,
    critical_value,
    is_significant,
    prediction,
)
from _tooling.common.bridge import progress
from adjr2 import Comparison

# A row rules the fit if its Cook's distance is above the customary limit,
_LARGE_COOKS_DISTANCE = 1
# or if it holds this much of SSE, with a residual that would be far too large for a normal error.
_LARGE_SHARE_OF_SSE = 0.25
_LARGE_STUDENTISED = 4

# Each row that is tried by a new fit costs as much as the answer itself, so they are few.
_MOST_ROWS_WITHOUT_AN_F = 10
_ROWS_AT_EACH_EXTREME = 2
_LEAST_MOVE_OF_F = 0.1  # As a share of F, or of 1 if F is smaller.


@dataclass(frozen=True)
class Reversal:
    """The row that does most to reverse a verdict or a test."""

    position: int
    f: float | None  # Without it.
    others: int  # How many other rows would each reverse it too.


@dataclass(frozen=True)
class OtherPrediction:
    position: int
    answer: Prediction  # Without that row.


@dataclass(frozen=True)
class RulingRow:
    position: int
    cooks_distance: float
    share_of_sse: float


@dataclass(frozen=True)
class SingleRows:
    of_leverage_one: list[int]  # Positions of the rows that each decide a coefficient alone.
    reverses_verdict: Reversal | None = None
    reverses_test: Reversal | None = None
    changes_prediction: OtherPrediction | None = None
    rules_the_fit: RulingRow | None = None


@lru_cache(maxsize=1)
def single_rows(decision: Decision) -> SingleRows:
    evidence = decision.evidence
    whole = evidence.comparison
    of_leverage_one = np.flatnonzero(evidence.influence.leverage == 1).tolist()
    # With one degree of freedom, the other rows have no F.
    if whole.f is None or whole.df_full < 2:
        return SingleRows(of_leverage_one)

    f_without = evidence.f_without_each_row
    refitted = _comparisons_without_rows_that_have_no_f(decision)
    reverses_verdict = _across(1, whole.f, f_without)
    reverses_test = _across(critical_value(whole.n - 1, whole.k, whole.q), whole.f, f_without)
    for position, comparison in refitted.items():
        reversal = Reversal(position, comparison.f, others=0)
        if comparison.verdict != whole.verdict:
            reverses_verdict = reversal
        if is_significant(comparison) != is_significant(whole):
            reverses_test = reversal
    return SingleRows(
        reverses_verdict=reverses_verdict,
        reverses_test=reverses_test,
        changes_prediction=_other_prediction(decision, whole.f),
        rules_the_fit=_ruling_row(evidence),
        of_leverage_one=of_leverage_one,
    )


def _across(threshold: float, f: float, f_without: NDArray[np.float64]) -> Reversal | None:
    """Return the row that takes F furthest to the other side of the threshold, if any does."""
    side = np.sign(f - threshold)
    crosses = np.isfinite(f_without) & (np.sign(f_without - threshold) != side)
    if not crosses.any():
        return None
    distances = np.where(crosses, abs(f_without - threshold), -1)
    position = int(distances.argmax())
    return Reversal(position, float(f_without[position]), others=int(crosses.sum()) - 1)


def _data_without(position: int, decision: Decision) -> dict[str, Any]:
    progress("Trying single rows", 0.9)
    is_kept = np.ones(len(decision.model.set_aside), bool)
    is_kept[position] = False
    return decision.model.data(rows=is_kept)


def _comparisons_without_rows_that_have_no_f(decision: Decision) -> dict[int, Comparison]:
    """Such a row decides a coefficient alone, or is all that keeps the fit from being perfect."""
    evidence = decision.evidence
    has_no_f = np.isfinite(evidence.residuals) & np.isnan(evidence.f_without_each_row)
    comparisons = {}
    for position in np.flatnonzero(has_no_f)[:_MOST_ROWS_WITHOUT_AN_F].tolist():
        with suppress(ValueError):  # The other rows may have no model.
            data = _data_without(position, decision)
            comparisons[position] = adjr2.compare_data(data, **decision.arguments)
    return comparisons


def _other_prediction(decision: Decision, f: float) -> OtherPrediction | None:
    evidence = decision.evidence
    if evidence.cross_validation is None:
        return None
    for position in _rows_that_move_f_most(f, evidence.f_without_each_row):
        with suppress(ValueError):  # Without this row, another may be impossible to predict.
            errors = adjr2.cross_validate(_data_without(position, decision), **decision.arguments)
            if prediction(errors) != prediction(evidence.cross_validation):
                return OtherPrediction(position, prediction(errors))
    return None


def _rows_that_move_f_most(f: float, f_without: NDArray[np.float64]) -> list[int]:
    """Return a few that move it down and a few that move it up, the largest move first."""
    moves = f_without - f
    notable = np.flatnonzero(abs(moves) >= _LEAST_MOVE_OF_F * max(f, 1))
    in_order = notable[np.argsort(moves[notable])].tolist()
    extremes = {*in_order[:_ROWS_AT_EACH_EXTREME], *in_order[-_ROWS_AT_EACH_EXTREME:]}
    return sorted(extremes, key=lambda position: -abs(moves[position]))


def _ruling_row(evidence: adjr2.Assessment) -> RulingRow | None:
    influence = evidence.influence
    shares = evidence.residuals**2 / evidence.full.sse
    # The other rows fit perfectly where there is no studentised residual, so NaN counts as large.
    is_ordinary = abs(influence.studentised) <= _LARGE_STUDENTISED
    is_wild = (shares > _LARGE_SHARE_OF_SSE) & ~is_ordinary
    rules = is_wild | (influence.cooks_distance > _LARGE_COOKS_DISTANCE)
    if not rules.any():
        return None
    position = int(np.where(rules, influence.cooks_distance, -1).argmax())
    return RulingRow(position, float(influence.cooks_distance[position]), float(shares[position]))
