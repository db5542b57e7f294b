"""The formula sheet agrees with statsmodels, and with the library's own exact results."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

import adjr2
from adjr2 import formulas

FLATS = adjr2.flats()
N = len(FLATS["rent"])


def ols(response, *predictors):
    columns = np.column_stack([FLATS[name] for name in predictors])
    return sm.OLS(FLATS[response], sm.add_constant(columns)).fit()


def test_the_formulas_of_one_model():
    model = ols("rent", "area", "walk")
    sse = model.ssr  # In statsmodels, the "r" is for residual.
    sst = model.centered_tss
    df = formulas.df(n=N, k=2)
    assert df == model.df_resid
    assert formulas.parameters(k=2) == len(model.params)
    assert formulas.msr(ssr=formulas.ssr(sst=sst, sse=sse), k=2) == approx(model.mse_model)
    assert formulas.s(mse=formulas.mse(sse=sse, df=df)) == approx(model.scale**0.5)
    mst = formulas.mst(sst=sst, df_total=formulas.df_total(n=N))
    assert formulas.s_y(mst=mst) == approx(np.std(FLATS["rent"], ddof=1))
    assert formulas.likelihood(sse=sse, n=N) == approx(np.exp(model.llf), abs=0, rel=1e-9)


def test_the_formulas_of_r2():
    model = ols("rent", "area", "walk")
    df = model.df_resid
    r2 = formulas.r2(sse=model.ssr, sst=model.centered_tss)
    unexplained = formulas.unexplained(r2=r2)
    inflated = unexplained * formulas.inflation(n=N, df=df)
    assert r2 == approx(model.rsquared)
    assert formulas.f_overall(r2=r2, unexplained=unexplained, k=2, df=df) == approx(model.fvalue)
    assert formulas.adj_unexplained(adj_r2=model.rsquared_adj) == approx(inflated)
    assert formulas.shrinkage(r2=r2, adj_r2=model.rsquared_adj) == approx(inflated - unexplained)


def test_the_r2_of_noise_is_adjusted_to_zero():
    assert adjr2.adjusted_r2(n=21, k=5, r2=formulas.r2_of_noise(n=21, k=5)) == 0


def test_the_formulas_of_two_models():
    c = adjr2.compare(n=30, k=3, q=2, sse_reduced=400, sse_full=360, sst=900)
    drop = formulas.sse_change(sse_reduced=400, sse_full=360)
    assert formulas.gain_per_slope(sse_change=drop, q=2) / c.mse_full == approx(c.f)
    ratio = formulas.mse_ratio(f=c.f, q=2, df_reduced=c.df_reduced)
    assert ratio == approx(c.mse_reduced / c.mse_full)
    top = formulas.r2_per_slope(r2_change=c.r2_change, q=2)
    bottom = formulas.r2_per_df(unexplained_full=1 - c.r2_full, df_full=c.df_full)
    assert top / bottom == approx(c.f)

    share = formulas.share_to_remove(q=2, df_reduced=c.df_reduced)
    gain = formulas.r2_to_gain(unexplained_reduced=1 - c.r2_reduced, share_to_remove=share)
    break_even = formulas.r2_break_even(r2_reduced=c.r2_reduced, r2_to_gain=gain)
    assert adjr2.adjusted_r2(n=30, k=5, r2=break_even) == approx(c.adj_r2_reduced)


@pytest.mark.parametrize(("reduced", "full"), [(0.5, 0.75), (0.75, 0.5)])
def test_a_change_is_given_by_its_size(reduced, full):
    assert formulas.mse_change(mse_reduced=reduced, mse_full=full) == 0.25
    assert formulas.adj_r2_change(adj_r2_reduced=reduced, adj_r2_full=full) == 0.25


def test_the_formulas_of_one_added_slope():
    full = ols("rent", "area", "walk")
    sse_x = ols("walk", "area").ssr
    c = adjr2.compare_data(FLATS, response="rent", reduced=["area"], added=["walk"])
    size = formulas.coefficient(sse_change=c.sse_reduced - c.sse_full, sse_x=sse_x)
    assert size == approx(abs(full.params[2]))
    assert formulas.se(mse_full=c.mse_full, sse_x=sse_x) == approx(full.bse[2])
    assert formulas.t(f=c.f) == approx(abs(full.tvalues[2]))
    assert formulas.f(t=full.tvalues[2]) == approx(c.f)
    critical = adjr2.thresholds(n=N, k=1)["f_test"]
    assert formulas.t_test(f_test=critical) == approx(stats.t.isf(0.025, c.df_full))


def test_a_block_has_no_t_ratio():
    with pytest.raises(adjr2.InputError, match="q=2 must be 1"):
        formulas.t(f=4, q=2)
