"""The tables, a fit's statistics and its residuals, against statsmodels and by hand."""

import json
import pickle
import re
from dataclasses import asdict

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from IPython.lib.pretty import pretty
from statsmodels.stats.anova import anova_lm

import adjr2

NAMES = ["a", "b", "region", "flag"]
MODEL = {"response": "y", "predictors": NAMES}


def ols(table, names):
    return smf.ols("y ~ " + "+".join(["1", *names]), table).fit()


@pytest.fixture
def gappy(table):
    table.loc[[3, 11], "b"] = np.nan
    table.loc[20, "region"] = None
    return table


def test_the_statistics_of_a_fit(table):
    ours = adjr2.fit(table, **MODEL)
    theirs = ols(table, NAMES)
    assert ours.s == pytest.approx(theirs.scale**0.5)
    assert ours.f == pytest.approx(theirs.fvalue)
    assert ours.p_value == pytest.approx(theirs.f_pvalue)
    # statsmodels does not count the error variance as a parameter.
    assert ours.aic == pytest.approx(theirs.aic + 2)
    assert ours.bic == pytest.approx(theirs.bic + np.log(60))
    for name, term in {"(intercept)": "Intercept", "region[west]": "region[T.west]"}.items():
        assert ours.se[name] == pytest.approx(theirs.bse[term])
        assert ours.p_values[name] == pytest.approx(theirs.pvalues[term])
    assert json.loads(json.dumps(asdict(ours)))["se"] == ours.se


def test_what_a_fit_does_not_determine_is_none(table):
    table = table.assign(twice=2 * table.a, exact=table.a / 3 + 5)
    perfect = adjr2.fit(table, response="exact", predictors=["a", "twice"])
    assert (perfect.f, perfect.p_value, perfect.aic, perfect.bic) == (None, None, None, None)
    assert perfect.s == 0
    assert perfect.se == {"(intercept)": 0, "a": 0, "twice": None}
    assert set(perfect.p_values.values()) == {None}
    assert adjr2.fit(table, response="y", predictors=[]).f is None


def test_drop_each_is_the_type_two_table_on_common_rows(gappy):
    found = adjr2.drop_each(gappy, **MODEL)
    expected = anova_lm(ols(gappy.dropna(), NAMES), typ=2)
    assert list(found) == NAMES
    for name, c in found.items():
        assert (c.n, c.rows_dropped) == (57, 3)
        assert [c.q, c.f, c.p_value] == pytest.approx(list(expected.loc[name])[1:])


def test_add_each_and_steps_use_common_rows(gappy):
    rows = gappy.dropna()
    added = adjr2.add_each(gappy, response="y", reduced=["a"], candidates=NAMES[1:])
    for name, c in added.items():
        assert c.f == pytest.approx(ols(rows, ["a", name]).compare_f_test(ols(rows, ["a"]))[0])
    steps = adjr2.compare_steps(gappy, response="y", steps=[["a"], ["b", "region"], ["flag"]])
    for c, (old, new) in zip(steps, [(0, 1), (1, 3), (3, 4)], strict=True):
        small = ols(rows, NAMES[:old])
        large = ols(rows, NAMES[:new])
        assert c.f == pytest.approx(large.compare_f_test(small)[0])
        assert c.r2_change == pytest.approx(large.rsquared - small.rsquared)


def test_tables_know_ties_perfect_fits_and_collinear_columns(table):
    tie = {"x": [0.1, 0.2, 0.3, 0.4, 0.5]}
    tie["y"] = np.array([-2, -1, 0, 1, 2]) + np.sqrt(3) * np.array([1, -2, 0, 2, -1])
    assert adjr2.drop_each(tie, response="y", predictors=["x"])["x"].verdict == "unchanged"
    table = table.assign(twice=2 * table.b, y=table.a / 3 + table.b)
    found = adjr2.drop_each(table, response="y", predictors=["a", "b", "twice", "c"])
    assert [(c.q, c.f) for c in found.values()] == [(1, None), (0, None), (0, None), (1, None)]
    assert [c.verdict for c in found.values()] == ["rises", "unchanged", "unchanged", "unchanged"]


@pytest.mark.parametrize("steps", [[], ["a", "b"], "a", [["a"], []], [["a"], ["a", "b"]]])
def test_malformed_steps_are_refused(steps, table):
    with pytest.raises(ValueError, match=r"steps|named twice"):
        adjr2.compare_steps(table, response="y", steps=steps)


def test_compare_f_agrees_with_the_sums_and_is_exact():
    by_sums = adjr2.compare(n=30, k=0, q=4, sse_reduced=400, sse_full=250)
    by_f = adjr2.compare_f(n=30, k=0, q=4, f=3.75)
    for name in ("f", "p_value", "r2_full", "adj_r2_full", "partial_r2", "verdict"):
        assert getattr(by_f, name) == getattr(by_sums, name)
    assert adjr2.compare_f(n=10**9, k=3, f=1.0000000001).verdict == "rises"
    with pytest.raises(ValueError, match="f=-1 must not be negative"):
        adjr2.compare_f(n=30, k=3, f=-1)


def test_residuals_keep_their_places(gappy, monkeypatch):
    monkeypatch.setattr("adjr2._rows.BLOCK_ROWS", 7)
    expected = ols(gappy, NAMES).resid.reindex(gappy.index)
    gappy = gappy.assign(twice=2 * gappy.a, b=gappy.b + 1e6)
    found = adjr2.residuals(gappy, response="y", predictors=["twice", *NAMES])
    np.testing.assert_allclose(found, expected, atol=1e-8)


@pytest.mark.parametrize("outlier", [1, 1e4, 1e10])
def test_press_is_the_error_of_refitting_without_each_row(outlier, table):
    table.loc[5, "a"] = outlier
    x = sm.add_constant(table[["a", "b"]].to_numpy())
    y = table.y.to_numpy()
    errors = []
    for row in table.index:
        others = table.index != row
        coefficients = sm.OLS(y[others], x[others]).fit().params
        errors.append(y[row] - x[row] @ coefficients)
    found = adjr2.press(table, response="y", predictors=["a", "b"])
    assert found == pytest.approx(np.sum(np.square(errors)), rel=1e-4)


def test_a_row_of_leverage_one_is_named(gappy):
    gappy.loc[40, "region"] = "south"
    with pytest.raises(ValueError, match=r"position 40 has leverage 1.*'region\[south\]'"):
        adjr2.press(gappy, **MODEL)


def test_a_perfect_fit_misses_nothing(table):
    job = {"data": table.assign(y=table.a / 3 + 100), "response": "y", "predictors": ["a"]}
    assert adjr2.press(**job) == 0
    assert not adjr2.residuals(**job).any()


def results(table):
    search = {"response": "y", "candidates": NAMES}
    yield adjr2.drop_each(table, **MODEL)
    yield adjr2.add_each(table, **search, reduced=["c"])
    yield adjr2.compare_steps(table, response="y", steps=[NAMES[:2], NAMES[2:]])
    yield adjr2.best_of_each_size(table, **search)
    yield adjr2.forward(table, **search, full_path=True)
    yield adjr2.backward(table, **search, keep=["c"], full_path=True)
    yield adjr2.fit(table, **MODEL)
    yield adjr2.compare_data(table, response="y", reduced=[], added=NAMES)
    yield adjr2.influence(table, **MODEL)
    yield adjr2.cross_validate(table, response="y", reduced=[], added=NAMES, folds=5)


def test_every_result_prints_narrowly_and_the_same_in_a_notebook(gappy):
    for result in results(gappy):
        text = str(result)
        assert text == repr(result) == pretty(result) == str(pickle.loads(pickle.dumps(result)))
        assert max(map(len, text.splitlines())) <= 46, text
        assert "rows dropped (missing values): 3" in text
        assert "levels of region" in text


@pytest.mark.parametrize("scale", [1e-30, 1e-4, 1, 12345, 1e9, 1e30])
@pytest.mark.parametrize("name", ["x", "flipper_length_mm", "How many hours do you sleep, " * 3])
def test_a_printed_fit_keeps_every_figure_within_a_phones_width(table, scale, name):
    table = table.assign(y=-scale * table.y, **{name: table.y + 1e-5 * table.c})
    fit = adjr2.fit(table, response="y", predictors=["a", name, "region"])
    lines = str(fit).splitlines()
    assert max(map(len, lines)) <= 44
    assert lines[1].split() == ["estimate", "se", "t", "p"]
    rows = [line.split()[-4:] for line in lines[2:] if re.search(r"[ <][01]\.\d{3}$", line)]
    assert len(rows) == len(fit.coefficients)
    for label, (estimate, se, t, p) in zip(fit.coefficients, rows, strict=True):
        assert label.split()[0] in str(fit)
        assert float(estimate) == pytest.approx(fit.coefficients[label], rel=5e-4, abs=0)
        assert float(se) == pytest.approx(fit.se[label], rel=5e-3, abs=0)
        assert float(t) == pytest.approx(fit.t[label], rel=5e-4, abs=0.005)
        assert float(p.lstrip("<")) == pytest.approx(fit.p_values[label], abs=0.001)


def test_a_printed_t_shows_which_side_of_one_it_is():
    bend = np.sqrt(3) * np.array([1, -2, 0, 2, -1])
    data = {"x": [1, 2, 3, 4, 5], "y": -1.003 * np.arange(5) + bend}
    assert " -1.0030 " in str(adjr2.fit(data, response="y", predictors=["x"]))


@pytest.mark.parametrize(
    ("name", "confidence", "cause"),
    [
        ("area", 0.95, r"name='area' is not a coefficient.*region\[west\]"),
        ("region", 0.95, "name='region' is a factor"),
        ("twice", 0.95, "name='twice' has no estimate: it is collinear"),
        ("a", 95, "confidence=95 must be between 0 and 1: write 95% as 0.95"),
    ],
)
def test_an_interval_that_does_not_exist_is_refused(table, name, confidence, cause):
    fit = adjr2.fit(table.assign(twice=2 * table.a), response="y", predictors=[*NAMES, "twice"])
    with pytest.raises(ValueError, match=cause):
        fit.interval(name, confidence)


def test_a_printed_path_says_what_each_move_does():
    data = {"a": [2, 4, 6, 8, 10, 12, 14, 16], "b": [3, 3, 5, 9, 11, 11, 13, 17]}
    data |= {"c": [1, 0, 0, 1, 0, 0, 0, 1], "y": [15, 5, 7, 13, 13, 7, 5, 15]}
    job = {"response": "y", "candidates": ["a", "b", "c"]}

    def rows(path):
        return [line.split() for line in str(path).splitlines()[3:]]

    _, swap, *more = rows(adjr2.best_of_each_size(data, **job))
    assert swap == ["2", "-", "c", "-", "-", "0.9176", "rises"]
    assert more[:2] == [["+", "a"], ["+", "b"]]
    assert more[-1][-2:] == ["a,", "b"]
    first, second, *_ = rows(adjr2.backward(data, **job, full_path=True))
    assert (first[2], first[-1], second[-1]) == ("c", "rises", "falls")
