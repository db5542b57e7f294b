"""A test, a p-value or a score, as a report writes it."""

from typing import NamedTuple

from _tooling.apps.your_data.coefficients import to_suit
from _tooling.apps.your_data.decision import SIGNIFICANCE_LEVEL
from _tooling.common.numbers import show, show_beside
from adjr2 import Comparison, CrossValidation, Verdict

# Any smaller p-value is given only as below this, as journals do.
_SMALLEST_P = 0.001
_MOST_PLACES = 8


class Errors(NamedTuple):
    before: str
    after: str
    change: str
    se: str


def p_value(p: float | None) -> str:
    """Return, for example, "0.117" or "<0.001". One near 0.05 gets the places to show its side."""
    if p is None:
        return "undefined"
    if p < _SMALLEST_P:
        return f"<{_SMALLEST_P}"
    return show_beside(p, SIGNIFICANCE_LEVEL, 3)


def f_test(comparison: Comparison) -> str:
    """Return, for example, "F(1, 9) = 3.00, p = 0.117"."""
    if comparison.f is None:
        return "F undefined"
    statistic = f"F({comparison.q}, {comparison.df_full}) = {show(comparison.f, 2, f=True)}"
    p = p_value(comparison.p_value)
    if p.startswith("<"):
        return f"{statistic}, p < {p.removeprefix('<')}"
    return f"{statistic}, p = {p}"


def places_that_show_the_change(comparison: Comparison, usual: int) -> int:
    """In a large table, the usual places would hide which adjusted R² is the higher."""
    if comparison.verdict == Verdict.UNCHANGED:
        return usual
    for places in range(usual, _MOST_PLACES + 1):
        if show(comparison.adj_r2_reduced, places) != show(comparison.adj_r2_full, places):
            return places
    return usual


def from_and_to(before: float | None, after: float | None, places: int) -> str:
    return f"from {show(before, places)} to {show(after, places)}"


def leave_one_out(errors: CrossValidation) -> Errors:
    """Return the errors, to as many places as it takes to show the smallest of them."""
    smallest = min(errors.mse_reduced, errors.mse_full, errors.se)
    return Errors(
        before=to_suit(errors.mse_reduced, smallest),
        after=to_suit(errors.mse_full, smallest),
        change=to_suit(errors.mse_full - errors.mse_reduced, smallest),
        se=to_suit(errors.se, smallest),
    )
