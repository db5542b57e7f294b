import itertools

import numpy as np
import pytest
import statsmodels.api as sm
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
