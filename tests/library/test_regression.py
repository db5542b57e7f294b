from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import adjr2

X = np.arange(1.0, 10)
Z = np.array([2.0, 7, 1, 8, 2, 8, 1, 8, 3])
Y = np.array([1.0, 6, 1, 8, 4, 9, 6, 12, 7])


def add_z(x=X, z=Z, y=Y):
    return adjr2.compare_data({"x": x, "z": z, "y": y}, response="y", reduced=["x"], added=["z"])


def exact_sse(y, *columns):
    """The SSE of whole numbers, by Gram-Schmidt in fractions."""
    remaining = [fractions(column) for column in (np.ones(len(y)), *columns, y)]
    while len(remaining) > 1:
        axis = remaining.pop(0)
        if axis.any():
            remaining = [column - axis * (axis @ column) / (axis @ axis) for column in remaining]
    (residual,) = remaining
    return residual @ residual


def fractions(column):
    return np.array([Fraction(int(value)) for value in column])


@pytest.fixture(scope="module")
def ties():
    """Small integer data sets on which F is exactly 1, found by search."""
    x, z, y = np.random.default_rng(3).integers(0, 6, (3, 60_000, 5))
    tables = np.stack([x, z, y], axis=2)
    squares = np.linalg.qr(tables - tables.mean(axis=1, keepdims=True), mode="r") ** 2
    gain = squares[:, 1, 2]
    mse = squares[:, 2, 2] / 2
    full_rank = (squares.diagonal(axis1=1, axis2=2) > 0.01).all(axis=1)
    tied = np.isclose(gain, mse) & full_rank
    found = list(zip(x[tied], z[tied], y[tied], strict=True))[:40]
    assert len(found) == 40
    assert all(exact_sse(y, x) / 3 == exact_sse(y, x, z) / 2 for x, z, y in found)
    return found


@pytest.mark.parametrize("added", [["c"], ["b", "c"], ["region"], ["flag", "region", "b"]])
def test_comparisons_and_fits_match_statsmodels(table, added):
    old = smf.ols("y ~ a", table).fit()
    new = smf.ols("y ~ a + " + " + ".join(added), table).fit()
    result = adjr2.compare_data(table, response="y", reduced=["a"], added=added)
    assert (result.f, result.p_value, result.q) == pytest.approx(new.compare_f_test(old))
    assert (result.adj_r2_reduced, result.adj_r2_full, result.sst) == pytest.approx(
        (old.rsquared_adj, new.rsquared_adj, new.centered_tss)
    )
    fit = adjr2.fit(table, response="y", predictors=["a", *added])
    assert sorted(fit.coefficients.values()) == pytest.approx(sorted(new.params))
    assert sorted(fit.t.values()) == pytest.approx(sorted(new.tvalues))
    assert (fit.sse, fit.df, fit.r2) == pytest.approx((new.ssr, new.df_resid, new.rsquared))


def test_many_blocks_of_rows_with_a_missing_stretch_match_statsmodels():
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 3)), columns=list("xzy"))
    rows.loc[:9000, "z"] = np.nan
    old = smf.ols("y ~ x", rows.dropna()).fit()
    new = smf.ols("y ~ x + z", rows.dropna()).fit()
    result = add_z(rows.x, rows.z, rows.y)
    assert (result.f, result.rows_dropped) == (pytest.approx(new.compare_f_test(old)[0]), 9001)


def test_an_ill_conditioned_polynomial_keeps_its_rank_and_its_digits():
    x = np.arange(20, 50)
    y = np.random.default_rng(2).integers(0, 100, 30)
    powers = {f"x{power}": x**power for power in range(1, 10)}
    fit = adjr2.fit({"y": y, **powers}, response="y", predictors=powers)
    assert (fit.k, fit.sse) == (9, pytest.approx(float(exact_sse(y, *powers.values())), rel=1e-7))


def test_ties_survive_row_order_units_offset_and_single_precision(ties):
    for x, z, y in ties:
        single = [np.float32(column / 10) for column in (x, z, y)]
        rescaled = (x * 1e-9, (z + 1e5) / 7, y * 1.8 + 32_000)
        for columns in [(x, z, y), (x[::-1], z[::-1], y[::-1]), rescaled, single]:
            result = add_z(*columns)
            assert (result.verdict, result.f) == ("unchanged", 1)
            assert result.adj_r2_full == result.adj_r2_reduced


def test_one_part_in_ten_million_is_not_a_tie(ties):
    for x, z, y in ties:
        own = z - np.polyval(np.polyfit(x, z, 1), x)
        gain = own * (own @ y) / (own @ own)
        assert add_z(x, z, y + 5e-8 * gain).verdict == "rises"
        assert add_z(x, z, y - 5e-8 * gain).verdict == "falls"


@pytest.mark.parametrize(
    ("nudge", "verdict"), [(0, "unchanged"), (5e-8, "rises"), (-5e-8, "falls")]
)
def test_ties_are_as_sharp_with_many_rows(nudge, verdict):
    n = 200_000
    axes = np.linalg.qr(np.c_[np.ones(n), np.random.default_rng(4).normal(size=(n, 3))]).Q
    _, x, z, error = axes.T
    y = 50 + 900 * x + (1 + nudge) * z + np.sqrt(n - 3) * error
    assert add_z(x, z + x, y).verdict == verdict


@pytest.mark.parametrize(
    ("columns", "verdict", "reason"),
    [
        ({"y": X / 10 + Z / 3 + 1e6}, "rises", "perfect fit"),
        ({"y": X / 10 + 0.7}, "unchanged", "perfect fit"),
        ({"z": X * 1.8 + 32}, "unchanged", "z is collinear"),
        ({"x": (X + 1e7) / 10, "z": X / 10}, "unchanged", "z is collinear"),
        ({"z": np.full(9, 0.1)}, "unchanged", "z is collinear"),
        ({"z": np.zeros(9)}, "unchanged", "z is collinear"),
        ({"z": ["only"] * 9}, "unchanged", "z[only] is collinear"),
    ],
)
def test_an_undefined_f_comes_with_a_verdict_and_a_reason(columns, verdict, reason):
    result = add_z(**columns)
    assert (result.f, result.p_value, result.verdict) == (None, None, verdict)
    assert reason in str(result)


def test_degrees_of_freedom_follow_rank(table):
    table["west"] = table.region == "west"
    table["total"] = table.a + table.b
    reduced = ["a", "b", "total", "west"]
    result = adjr2.compare_data(table, response="y", reduced=reduced, added=["region"])
    assert (result.k, result.q, result.redundant) == (3, 1, ("total", "region[west]"))
    assert adjr2.fit(table, response="y", predictors=reduced).coefficients["total"] is None


def test_no_predictors_explain_nothing(table):
    fit = adjr2.fit(table, response="y", predictors=[])
    assert (fit.r2, fit.adj_r2) == (0, 0)
    assert fit.coefficients == {"(intercept)": pytest.approx(table.y.mean())}


@pytest.mark.parametrize("categories", [[0, 1, "1"], [1, "1", "2"]])
def test_two_categories_that_are_written_alike_are_refused(categories):
    with pytest.raises(ValueError, match="'z' has two categories that are both written '1'"):
        add_z(z=pd.Categorical(categories * 3))


@pytest.mark.parametrize("offset", [0, 1000.1])
def test_a_tie_is_found_when_another_row_is_left_out(ties, offset):
    random = np.random.default_rng(0)
    for x, z, y in ties:
        extra = random.normal(3, 2, size=(3, 1))
        columns = np.hstack([[x, z, y], extra]) / 10 + offset
        data = dict(zip("xzy", columns, strict=True))
        found = adjr2.f_without_each_row(data, response="y", reduced=["x"], added=["z"])
        assert found[-1] == 1
