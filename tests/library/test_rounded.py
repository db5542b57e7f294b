from decimal import Decimal
from fractions import Fraction
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import adjr2

SIZE = {"n": 24, "k": 2, "q": 2}
counts = st.integers(1, 9)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(counts, counts, st.integers(1, 99), st.integers(1, 50), st.integers(0, 50), counts)
def test_adjusted_scores_and_standard_errors_give_back_the_sums(k, q, df, s, more, times):
    size = {"n": df + k + q + 1, "k": k, "q": q}
    reduced = (s + more) ** 2 * (df + q)
    full = s * s * df
    sst = reduced * times
    truth = adjr2.compare(**size, sse_reduced=reduced, sse_full=full, sst=sst)
    errors = adjr2.compare_s(**size, s_reduced=s + more, s_full=s)
    variance = Fraction(sst, size["n"] - 1)
    scores = adjr2.compare_adjusted(
        **size, adj_r2_reduced=1 - (s + more) ** 2 / variance, adj_r2_full=1 - s * s / variance
    )
    for found in (errors, scores):
        assert found.f == truth.f
        assert found.verdict == truth.verdict
        assert found.partial_r2 == truth.partial_r2
    assert errors.sse_full == full
    assert errors.r2_full is None
    assert scores.r2_reduced == truth.r2_reduced
    assert scores.r2_full == truth.r2_full
    assert scores.sse_full is None


def test_a_figure_that_only_rounding_makes_impossible_gives_an_f_of_zero():
    # With nothing explained, s would be 2.1026 and adjusted R² 0.4474.
    assert adjr2.compare_s(**SIZE, s_reduced=Decimal("2.00"), s_full=Decimal("2.11")).f == 0
    assert adjr2.compare_adjusted(**SIZE, adj_r2_reduced=Decimal("0.50"), adj_r2_full=0.44).f == 0
    with pytest.raises(ValueError, match=r"s_full=2\.12 is impossibly high"):
        adjr2.compare_s(**SIZE, s_reduced=Decimal("2.00"), s_full=2.12)
    with pytest.raises(ValueError, match=r"adj_r2_full=0\.43 is impossibly low"):
        adjr2.compare_adjusted(**SIZE, adj_r2_reduced=Decimal("0.50"), adj_r2_full=0.43)
    with pytest.raises(ValueError, match=r"adj_r2_reduced=-0\.3 is impossibly low"):
        adjr2.compare_adjusted(**SIZE, adj_r2_reduced=-0.3, adj_r2_full=0.1)


@pytest.mark.parametrize(
    ("compare", "name", "written", "least", "most"),
    [
        (adjr2.compare, "sse", (105, 99.5), (104.5, 99.55), (105.5, 99.45)),
        (adjr2.compare_r2, "r2", (0.51, 0.6), (0.515, 0.55), (0.505, 0.65)),
        (adjr2.compare_adjusted, "adj_r2", (0.51, 0.52), (0.515, 0.515), (0.505, 0.525)),
        (adjr2.compare_s, "s", (3.1, 2.95), (3.05, 2.955), (3.15, 2.945)),
    ],
)
def test_the_range_of_f_is_reached_at_the_ends_of_the_rounding(compare, name, written, least, most):
    def named(figures):
        reduced, full = figures
        return SIZE | {f"{name}_reduced": reduced, f"{name}_full": full}

    low, high = adjr2.f_range(**named(written))
    assert low == compare(**named(least)).f
    assert high == compare(**named(most)).f


def test_an_r2_of_zero_or_one_is_exact():
    assert adjr2.f_range(**SIZE, r2_reduced=0.99, r2_full=1.0) == (inf, inf)
    assert adjr2.f_range(**SIZE, r2_reduced=0, r2_full=Fraction(1, 2)) == (9.5, 9.5)
    assert adjr2.f_range(**SIZE, f=1.2) == (1.15, 1.25)


@pytest.mark.parametrize("zero", [0, 0.0, Decimal("0.00"), Fraction(0)])
def test_a_standard_error_of_zero_is_a_perfect_fit(zero):
    result = adjr2.compare_s(**SIZE, s_reduced=3, s_full=zero)
    assert (result.sse_full, result.f, result.verdict) == (0, None, "rises")
    result = adjr2.compare_s(**SIZE, s_reduced=zero, s_full=zero)
    assert (result.sse_reduced, result.f, result.verdict) == (0, None, "unchanged")
