import itertools
import json
import pickle

import numpy as np
import pytest
import statsmodels.api as sm
from IPython.lib.pretty import pretty
from scipy import stats
from statsmodels.tools.eval_measures import aicc

import adjr2

SIZES = list(itertools.product([1, 2, 7, 300], [1, 2, 25, 666, 10**6]))


@pytest.mark.parametrize(("q", "df"), SIZES)
def test_the_f_distribution_matches_scipy(q, df):
    sizes = {"n": df + q + 3, "k": 2, "q": q}
    for f in (0, 1e-6, 0.3, 1, 1.7, 4, 60):
        result = adjr2.compare(**sizes, sse_reduced=df + q * f, sse_full=df)
        assert result.p_value == pytest.approx(stats.f.sf(result.f, q, df), rel=1e-8, abs=1e-250)
    assert adjr2.chance_of_rise(**sizes) == pytest.approx(stats.f.sf(1, q, df), rel=1e-8)
    for level in (0.001, 0.05, 0.9):
        critical = adjr2.thresholds(**sizes, level=level)["f_test"]
        assert critical == pytest.approx(stats.f.isf(level, q, df), rel=1e-7)


@pytest.mark.parametrize(("q", "df"), SIZES)
def test_the_f_density_matches_scipy(q, df):
    for f in (1e-6, 0.3, 1, 1.7, 4, 60):
        density = adjr2.f_density(f=f, n=df + q + 3, k=2, q=q)
        assert density == pytest.approx(stats.f.pdf(f, q, df), rel=1e-8, abs=1e-250)


@pytest.mark.parametrize(("q", "limit"), [(1, np.inf), (2, 1), (3, 0)])
def test_the_f_density_at_zero_is_its_limit(q, limit):
    assert adjr2.f_density(f=0, n=20, k=2, q=q) == limit


@pytest.mark.parametrize("f", [-1, np.nan, np.inf, "1"])
def test_the_f_density_refuses_an_impossible_f(f):
    with pytest.raises(ValueError, match=r"^f=") as caught:
        adjr2.f_density(f=f, n=20, k=2)
    assert caught.value.argument == "f"


@pytest.mark.parametrize(("n", "k", "q"), [(10, 5, 1), (30, 3, 1), (50, 2, 4)])
def test_each_criterion_is_indifferent_at_its_threshold(n, k, q):
    # Orthonormal columns, the first of them constant, so that y can be built to have any F.
    noise = np.random.default_rng(1).normal(size=(n, n - 1))
    axes = np.linalg.qr(np.column_stack([np.ones(n), noise])).Q
    df = n - k - q - 1
    scores = {
        "adjusted_r2": lambda model, _: model.ssr / model.df_resid,
        "cp": lambda model, full: model.ssr / full.scale + 2 * len(model.params),
        "aic": lambda model, _: model.aic,
        "aicc": lambda model, _: aicc(model.llf, n, len(model.params) + 1),
        "bic": lambda model, _: model.bic,
    }
    for name, score in scores.items():
        f = adjr2.thresholds(n=n, k=k, q=q)[name]
        y = axes[:, k + 1] * np.sqrt(q * f) + axes[:, -1] * np.sqrt(df)
        reduced = sm.OLS(y, axes[:, : k + 1]).fit()
        full = sm.OLS(y, axes[:, : k + q + 1]).fit()
        assert score(reduced, full) == pytest.approx(score(full, full)), name


def test_aicc_is_undefined_with_too_few_rows():
    assert adjr2.thresholds(n=6, k=2)["aicc"] is None


def test_thresholds_print_as_a_table_and_are_still_a_dict():
    found = adjr2.thresholds(n=6, k=2, level=0.1)
    assert isinstance(found, dict)
    assert json.loads(json.dumps(found)) == found
    assert str(pickle.loads(pickle.dumps(found))) == pretty(found) == str(found)
    lines = str(found).splitlines()
    assert ["aicc", "-"] in [line.split() for line in lines]
    assert lines[-2:] == ["f_test is at level 0.1", "aicc is undefined with so few rows"]


@pytest.mark.parametrize(("q", "df"), SIZES)
def test_the_chances_of_a_real_effect_match_scipy(q, df):
    n = df + q + 3
    # The way in which the mixture is sampled changes at a noncentrality of 72.
    for noncentrality in (1e-9, 0.5, 8, 71, 73, 1000, 10**6):
        given = {"n": n, "k": 2, "q": q, "f2": noncentrality / n}
        beyond = stats.ncf(q, df, noncentrality).sf
        assert adjr2.chance_of_rise(**given) == pytest.approx(beyond(1), rel=1e-8)
        for level in (0.001, 0.05):
            expected = beyond(stats.f.isf(level, q, df))
            assert adjr2.power(**given, level=level) == pytest.approx(expected, rel=1e-7)


def test_power_runs_from_the_level_to_one():
    assert adjr2.power(n=30, k=3, f2=0, level=0.1) == pytest.approx(0.1)
    assert adjr2.power(n=10**9, k=3, f2=1e100) == 1
    with pytest.raises(ValueError, match=r"f2=-0\.1 must not be negative"):
        adjr2.power(n=30, k=3, f2=-0.1)


def test_power_is_how_often_a_simulated_effect_is_found():
    random = np.random.default_rng(0)
    x, z = random.normal(size=(2, 15))
    z_beyond_x = adjr2.residuals({"x": x, "z": z}, response="z", predictors=["x"])
    slope = 0.6
    # With an error variance of 1, f² is the mean square of what the effect adds to x.
    given = {"n": 15, "k": 1, "f2": np.mean((slope * z_beyond_x) ** 2)}
    results = []
    for errors in random.normal(size=(2000, 15)):
        data = {"x": x, "z": z, "y": x + slope * z + errors}
        results.append(adjr2.compare_data(data, response="y", reduced=["x"], added=["z"]))
    found = np.mean([result.p_value < 0.05 for result in results])
    rose = np.mean([result.verdict == "rises" for result in results])
    assert found == pytest.approx(adjr2.power(**given), abs=0.03)
    assert rose == pytest.approx(adjr2.chance_of_rise(**given), abs=0.03)


def test_f2_comes_from_every_kind_of_figure():
    assert adjr2.compare(n=24, k=2, sse_reduced=500, sse_full=400).f2 == 0.25
    assert adjr2.compare_r2(n=24, k=2, r2_reduced=0.5, r2_full=0.6).f2 == 0.25
    assert adjr2.compare_f(n=24, k=2, f=5).f2 == 0.25
    assert adjr2.compare(n=24, k=2, sse_reduced=500, sse_full=0).f2 is None
