import math
from dataclasses import FrozenInstanceError, asdict
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import adjr2

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
amounts = st.fractions(0, 1000, max_denominator=100)
positive = amounts.filter(bool)
CLAIMS = {"n": 24, "k": 2, "sse_reduced": 500, "sse_full": 480, "sst": 600}


@seeded
@given(st.integers(1, 9), st.integers(1, 9), st.integers(1, 99), positive, amounts, amounts)
def test_the_theorem_holds_in_exact_fractions(k, q, df, full, f, explained):
    f = f % 2  # Near the threshold, ties included.
    n = df + k + q + 1
    reduced = full * (1 + q * f / df)
    total = reduced + explained
    before = 1 - (reduced / (df + q)) / (total / (n - 1))
    after = 1 - (full / df) / (total / (n - 1))
    result = adjr2.compare(n=n, k=k, q=q, sse_reduced=reduced, sse_full=full, sst=total)
    assert result.f == float(f)
    assert result.adj_r2_reduced == float(before)
    assert result.adj_r2_full == float(after)
    assert (result.verdict == "rises") == (after > before) == (f > 1)
    assert (result.verdict == "falls") == (after < before) == (f < 1)
    shares = adjr2.compare_r2(
        n=n, k=k, q=q, r2_reduced=1 - reduced / total, r2_full=1 - full / total
    )
    assert shares.f == result.f
    assert shares.verdict == result.verdict
    assert shares.adj_r2_full == float(after)
    assert adjr2.adjusted_r2(n=n, k=k, sse=reduced, sst=total) == float(before)


@seeded
@given(st.integers(1, 500), st.decimals("0.001", "999", places=3))
def test_typed_decimals_tie_exactly(df, mse):
    sums = {"sse_reduced": float(mse * (df + 1)), "sse_full": float(mse * df)}
    result = adjr2.compare(n=df + 3, k=1, **sums)
    assert (result.f, result.verdict) == (1, "unchanged")


@pytest.mark.parametrize("kind", [float, np.float32, np.float64, Decimal, Fraction])
def test_every_kind_of_number_is_read_as_typed(kind):
    result = adjr2.compare(n=np.int64(14), k=1.0, sse_reduced=kind("1.2"), sse_full=kind("1.1"))
    assert result.verdict == "unchanged"
    assert type(result.n) is type(result.k) is int


@pytest.mark.parametrize(("t", "verdict"), [(-1.01, "rises"), (1, "unchanged"), (0, "falls")])
def test_t_is_judged_by_its_size(t, verdict):
    result = adjr2.compare_t(n=20, k=2, t=t)
    assert (result.f, result.verdict) == (pytest.approx(t * t), verdict)
    assert result.sse_full is result.r2_full is None


@pytest.mark.parametrize(("reduced", "verdict"), [(16, "rises"), (0, "unchanged")])
def test_a_perfect_fit_has_a_verdict_and_no_f(reduced, verdict):
    result = adjr2.compare(n=12, k=1, sse_reduced=reduced, sse_full=0, sst=100)
    assert (result.f, result.p_value, result.adj_r2_full) == (None, None, 1)
    assert result.verdict == verdict
    assert "F is undefined: perfect fit" in str(result)


def test_only_what_the_inputs_determine_is_filled_in():
    result = adjr2.compare(n=20, k=2, sse_reduced=180, sse_full=168)
    unknown = {name for name, value in asdict(result).items() if value is None}
    assert unknown == {"sst", "r2_reduced", "r2_full", "adj_r2_reduced", "adj_r2_full", "r2_change"}
    assert adjr2.compare(n=20, k=0, sse_reduced=200, sse_full=150).r2_full == 0.25
    assert adjr2.compare_t(n=14, k=0, t=2).r2_full == 0.25


def test_another_programs_intercept_only_model_is_accepted():
    sums = {"sse_reduced": 26.311309024366636, "sse_full": 20, "sst": 26.311309024366633}
    assert adjr2.compare(n=30, k=0, **sums).r2_reduced == 0
    assert adjr2.compare_r2(n=30, k=0, r2_reduced=-2.2e-16, r2_full=0.5).f == 28


def test_a_result_is_frozen():
    with pytest.raises(FrozenInstanceError):
        adjr2.compare(**CLAIMS).f = 2


def test_a_near_tie_does_not_print_as_one():
    assert "F = 1.000001," in str(adjr2.compare(n=8, k=1, sse_reduced=6.0000005, sse_full=5))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sse_full": 501}, "sse_full=501 must not exceed sse_reduced=500"),
        ({"sst": 499}, "sse_reduced=500 must not exceed sst=499"),
        ({"sse_full": -1}, "sse_full=-1 must not be negative"),
        ({"sse_full": math.nan}, "sse_full=nan must be a finite"),
        ({"sst": math.inf}, "sst=inf must be a finite"),
        ({"sst": "600"}, "sst='600' must be a number"),
        ({"k": True}, "k=True must be a number"),
        ({"sst": Decimal("1e999999999")}, "between 1e-100 and 1e100"),
        ({"sse_reduced": 0, "sse_full": 0, "sst": 0}, "sst=0 must be positive"),
        ({"n": 4}, "n=4 is too few rows"),
        ({"n": 24.5}, "n=24.5 must be a whole number"),
        ({"q": None}, "q=None must be a number"),
        ({"q": 0}, "q=0 must be a whole number from 1"),
        ({"k": 0}, "must equal sst=600 when k is 0"),
    ],
)
def test_impossible_sums_name_the_cause(change, message):
    with pytest.raises(ValueError, match=message):
        adjr2.compare(**CLAIMS | change)


@pytest.mark.parametrize(
    ("call", "given", "message"),
    [
        (adjr2.compare_r2, {"r2_reduced": 0.5, "r2_full": 0.4}, "must not be below"),
        (adjr2.compare_r2, {"r2_reduced": 50, "r2_full": 54}, "percentage"),
        (adjr2.adjusted_r2, {"sse": 5}, "either r2, or both"),
        (adjr2.adjusted_r2, {"r2": 0.5, "sst": 5}, "either r2, or both"),
        (adjr2.thresholds, {"level": 5}, "level=5 must be between 0 and 1"),
    ],
)
def test_other_impossible_input_names_the_cause(call, given, message):
    with pytest.raises(ValueError, match=message):
        call(n=20, k=2, **given)


def test_the_derived_fields():
    c = adjr2.compare(n=30, k=3, sse_reduced=400, sse_full=360, sst=900)
    assert (c.r2_change, c.partial_r2, c.sse_break_even) == (40 / 900, 0.1, 400 * 25 / 26)
    c = adjr2.compare_t(n=30, k=3, t=2)
    assert (c.r2_change, c.partial_r2, c.sse_break_even) == (None, 4 / 29, None)
