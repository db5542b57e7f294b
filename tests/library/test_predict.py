"""A fit's predictions for new rows."""

import doctest
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf

import adjr2

NAMES = ["a", "b", "region", "flag"]


def fitted(data, names):
    return adjr2.fit(data, response="y", predictors=names)


def group_means(labels):
    """A fit that predicts 1.5, 4 and 8 for three labels."""
    return fitted({"g": labels, "y": [1, 2, 3, 5, 7, 9]}, ["g"])


def test_the_example_in_the_docstring_runs():
    (example,) = doctest.DocTestFinder().find(adjr2.Fit.predict, globs={})
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


@pytest.mark.parametrize("names", [NAMES, ["region"], ["a"], []])
def test_predictions_match_statsmodels(table, names):
    old = table[:40]
    new = table[40:].drop(columns="y")
    expected = smf.ols("y ~ " + "+".join(["1", *names]), old).fit().predict(new)
    np.testing.assert_allclose(fitted(old, names).predict(new), expected)


@pytest.mark.parametrize("hold", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_a_missing_predictor_gives_nan_however_the_table_is_held(table, hold):
    fit = fitted(table, ["a", "region"])
    new = hold({"a": [2.0, None, 2.0], "region": ["west", "west", None]})
    b = fit.coefficients
    expected = [b["(intercept)"] + 2 * b["a"] + b["region[west]"], np.nan, np.nan]
    np.testing.assert_allclose(fit.predict(new), expected)


@pytest.mark.parametrize(
    "labels",
    [
        ["q", None],
        [" q ", " "],
        ["q", np.nan],
        pd.Series(["q", pd.NA], dtype="string"),
        pd.Categorical(["q", None], categories=["unused", "q"]),
        pl.Series(["q", None], dtype=pl.Categorical),
        pa.array(["q", None]).dictionary_encode(),
        np.ma.array(["q", "r"], mask=[False, True]),
    ],
)
def test_labels_and_gaps_are_read_as_in_a_fit(labels):
    found = group_means(list("ppqqrr")).predict({"g": labels})
    np.testing.assert_allclose(found, [4, np.nan])


def test_one_row_may_be_incomplete_and_there_may_be_none(table):
    fit = fitted(table, ["a", "region"])
    np.testing.assert_array_equal(fit.predict({"a": [None], "region": [None]}), [np.nan])
    assert fit.predict({"a": [], "region": []}).shape == (0,)


def test_the_fit_decides_that_a_column_is_a_factor():
    banded = group_means(["1", "1", "2", "2", "3+", "3+"])
    np.testing.assert_allclose(banded.predict({"g": ["2"]}), [4])
    numbered = group_means(pd.Categorical([1, 1, 2, 2, 3, 3]))
    np.testing.assert_allclose(numbered.predict({"g": [3, 1]}), [8, 1.5])
    np.testing.assert_allclose(numbered.predict({"g": np.array([3, np.nan])}), [8, np.nan])


def test_a_long_code_is_not_rounded_to_a_known_one():
    fit = group_means(pd.Categorical([1, 1, 2, 2, 2**53, 2**53]))
    with pytest.raises(ValueError, match="never saw"):
        fit.predict({"g": [2**53 + 1]})


def test_redundant_columns_leave_the_fitted_values_as_they_are(table):
    table = table.assign(twice=2 * table.a, west=table.region == "west", lone="only")
    table.loc[4, "twice"] = np.nan
    names = ["a", "twice", "west", "region", "lone"]
    fit = fitted(table, names)
    assert fit.redundant == ("twice", "region[west]", "lone[only]")
    residuals = adjr2.residuals(table, response="y", predictors=names)
    np.testing.assert_allclose(fit.predict(table), table.y - residuals)


def test_single_precision_columns_are_predicted_in_double(table):
    fit = fitted(table, ["a"])
    single = np.float32([0.1, 1e6])
    assert np.array_equal(fit.predict({"a": single}), fit.predict({"a": np.float64(single)}))


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ({"a": [1], "region": ["south"]}, "'region' has the level 'south'.*east, north, west"),
        ({"a": ["high"], "region": ["west"]}, "'a' has the label 'high'"),
        ({"a": [np.inf], "region": ["west"]}, "infinite"),
        ({"a": [1, 2], "region": ["west"]}, "equal length"),
        ({"a": [1], "region": "west"}, "one sequence"),
        ({"a": [1], "region": [["west"]]}, "no label"),
        ({"a": [1]}, "no column named 'region'"),
        ([1, "west"], "must be a table"),
    ],
)
def test_rows_that_cannot_be_predicted_are_refused(table, new, message):
    with pytest.raises(ValueError, match=message) as refused:
        fitted(table, ["a", "region"]).predict(new)
    assert refused.value.argument == "data"


@pytest.mark.parametrize("new", [{}, {"a": 1}])
def test_the_mean_needs_a_column_to_count_the_rows(table, new):
    with pytest.raises(ValueError, match="column"):
        fitted(table, []).predict(new)


def test_a_fit_from_a_search_or_a_pickle_predicts_the_same(table):
    best = adjr2.best_subset(table, response="y", candidates=NAMES)
    expected = fitted(table, best.predictors).predict(table)
    np.testing.assert_allclose(best.predict(table), expected)
    copy = pickle.loads(pickle.dumps(best))
    assert copy == best
    np.testing.assert_allclose(copy.predict(table), expected)
