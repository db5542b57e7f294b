"""Influence, F without each row and cross-validation, against plain refitting."""

from unittest.mock import Mock

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import adjr2
from adjr2 import _design

MODEL = {"response": "y", "predictors": ["a", "b", "region"]}
PAIR = {"response": "y", "reduced": ["a"], "added": ["b", "region"]}


def refitted_f(table, pair):
    comparisons = [adjr2.compare_data(table.drop(row), **pair) for row in table.index]
    return np.array([comparison.f for comparison in comparisons], float)


def refitted_errors(table, predictors, folds):
    errors = pd.Series(np.nan, table.index)
    for _, fold in table.groupby(folds):
        fit = adjr2.fit(table.drop(fold.index), response="y", predictors=predictors)
        errors[fold.index] = fold.y - fit.predict(fold)
    return errors


@pytest.fixture(params=["plain", "far out", "far off", "both", "offset", "collinear"])
def awkward(request, table, monkeypatch):
    """The table with the faults that make the formulas for a held-out row lose their digits."""
    monkeypatch.setattr("adjr2._rows.BLOCK_ROWS", 16)
    if request.param in ("far out", "both"):
        table.loc[5, "b"] = 1e9
        table.loc[40, "a"] = -1e7
    if request.param in ("far off", "both"):
        table.loc[7, "y"] = 99999999
    if request.param == "offset":
        table[["a", "y"]] += 1e6
    if request.param == "collinear":
        table["b"] = 2 * table.a + 1
    return table


def test_f_without_each_row_is_that_of_a_refit(awkward):
    found = adjr2.f_without_each_row(awkward, **PAIR)
    np.testing.assert_allclose(found, refitted_f(awkward, PAIR), rtol=1e-6)


def test_influence_follows_its_definitions(awkward):
    found = adjr2.influence(awkward, **MODEL)
    whole = adjr2.fit(awkward, **MODEL)
    assert max(map(len, str(found).splitlines())) <= 44
    assert found.leverage.sum() == pytest.approx(whole.k + 1)
    for row in (0, 5, 7, 40):
        # The studentised residual is the t of an indicator for that row alone.
        marked = awkward.assign(this=awkward.index == row)
        t = adjr2.fit(marked, response="y", predictors=[*MODEL["predictors"], "this"]).t["this"]
        assert found.studentised[row] == pytest.approx(t, rel=1e-5)
        moved = whole.predict(awkward) - adjr2.fit(awkward.drop(row), **MODEL).predict(awkward)
        distance = moved @ moved / (whole.k + 1) / whole.s**2
        assert found.cooks_distance[row] == pytest.approx(distance, rel=1e-5)


@pytest.mark.parametrize("count", [2, 7, 30, 60])
def test_cross_validation_is_that_of_refits(awkward, count):
    folds = np.arange(60) % count
    found = adjr2.cross_validate(awkward, **PAIR, folds=folds)
    reduced = refitted_errors(awkward, ["a"], folds) ** 2
    full = refitted_errors(awkward, MODEL["predictors"], folds) ** 2
    expected = (reduced.mean(), full.mean(), (full - reduced).sem())
    assert (found.mse_reduced, found.mse_full, found.se) == pytest.approx(expected, rel=1e-5)
    assert found.folds == count


def test_cross_validation_matches_scikit_learn(table):
    folds = np.arange(60) % 7
    predicted = cross_val_predict(
        LinearRegression(), table[["a", "b"]], table.y, cv=PredefinedSplit(folds)
    )
    found = adjr2.cross_validate(table, response="y", reduced=["a"], added=["b"], folds=folds)
    assert found.mse_full == pytest.approx(np.mean((table.y - predicted) ** 2))


def test_ordinary_rows_need_only_one_factorisation(table, monkeypatch):
    make_design = Mock(wraps=_design._design)
    monkeypatch.setattr(_design, "_design", make_design)
    adjr2.influence(table, **MODEL)
    adjr2.f_without_each_row(table, **PAIR)
    adjr2.cross_validate(table, **PAIR)
    adjr2.cross_validate(table, **PAIR, folds=10)
    assert make_design.call_count == 4


def test_both_models_are_scored_on_the_rows_that_both_can_use(table):
    table.loc[:9, "b"] = np.nan
    for folds in (None, 5):
        found = adjr2.cross_validate(table, **PAIR, folds=folds)
        expected = adjr2.cross_validate(table[10:], **PAIR, folds=folds)
        assert (found.n, found.rows_dropped) == (50, 10)
        assert found.mse_reduced == pytest.approx(expected.mse_reduced)
    press = adjr2.press(table[10:], response="y", predictors=["a"])
    assert adjr2.cross_validate(table, **PAIR).mse_reduced == pytest.approx(press / 50)


def test_random_folds_are_shuffled_by_the_seed(table):
    def crossed(**options):
        return adjr2.cross_validate(table.sort_values("region"), **PAIR, **options)

    # Unshuffled, each of three folds would hold most of one region.
    assert crossed(folds=3) == crossed(folds=np.int64(3), seed=0) != crossed(folds=3, seed=1)
    assert crossed(folds=60) == crossed()


def test_labels_may_come_in_any_kind_of_column(table):
    table.loc[0, "b"] = np.nan
    numbers = np.arange(60) % 4
    words = [None, *(["north", "south", "east", "west "][number] for number in numbers[1:])]
    words[3] = "west"
    expected = adjr2.cross_validate(table, **PAIR, folds=numbers).mse_full
    for folds in (
        words,
        pd.Series(words, dtype="category"),
        pl.Series(words),
        tuple(numbers / 2),
        np.datetime64("2020-01-01") + numbers,
    ):
        assert adjr2.cross_validate(table, **PAIR, folds=folds).mse_full == pytest.approx(expected)


@pytest.mark.parametrize(
    ("folds", "cause"),
    [
        (1, "folds=1 must be a whole number from 2 to 60"),
        (61, "folds=61 must be a whole number from 2 to 60"),
        (0.2, "whole number"),
        (True, "must be a number"),
        ("region", r"write folds=data\['region'\]"),
        ([1, 2], "2 labels and data has 60 rows"),
        ([1] * 60, "only one label"),
        ([1, 2, None] * 20, "no label for the row at position 2"),
        ([[1, 2]] * 60, "a label for each row"),
        (PredefinedSplit([1, 2] * 30), "got a PredefinedSplit"),
        (pd.Series([1, 2] * 30, index=range(60)[::-1]), "different indexes"),
    ],
)
def test_folds_that_divide_nothing_are_refused(table, folds, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        adjr2.cross_validate(table, **PAIR, folds=folds)
    assert caught.value.argument == "folds"


def test_only_leave_one_out_may_have_very_many_folds():
    a, y = np.random.default_rng(0).normal(size=(2, 20_002))
    job = {"data": {"a": a, "y": y}, "response": "y", "reduced": [], "added": ["a"]}
    for folds in (10_001, np.arange(20_002) // 2):
        with pytest.raises(ValueError, match="10,001 folds, and the limit is 10,000"):
            adjr2.cross_validate(**job, folds=folds)
    assert adjr2.cross_validate(**job, folds=range(20_002)) == adjr2.cross_validate(**job)


@pytest.mark.parametrize("level", ["central", "south"])  # The baseline, and a later level.
def test_a_row_that_cannot_be_predicted_is_refused_with_the_cause(table, level):
    table.loc[0, "b"] = np.nan
    table.loc[40, "region"] = level
    cause = rf"it alone has the level 'region\[{level}\]'"
    with pytest.raises(ValueError, match=f"row at position 40 has leverage 1.*{cause}"):
        adjr2.cross_validate(table, **PAIR)
    with pytest.raises(ValueError, match=f"fold . of 5 cannot be predicted.*{cause}"):
        adjr2.cross_validate(table, **PAIR, folds=5)


def test_a_fold_that_cannot_be_predicted_is_refused_with_the_cause(table):
    folds = ["early"] * 30 + ["late"] * 30
    with pytest.raises(ValueError, match=r"fold 'late' .* without it, 'b' has no estimate"):
        adjr2.cross_validate(table.assign(b=table.b * (table.index > 50)), **PAIR, folds=folds)
    pair = {"response": "y", "reduced": ["a"], "added": ["b", "c"]}
    with pytest.raises(ValueError, match="n=3 is too few rows for 4 coefficients"):
        adjr2.cross_validate(table[:6], **pair, folds=2)


def test_a_row_of_leverage_one_has_no_other_measure(table):
    table.loc[2, "a"] = np.nan
    table.loc[[10, 40], "region"] = ["central", "south"]
    found = adjr2.influence(table, **MODEL)
    assert list(found.leverage[[10, 40]]) == [1, 1]
    assert list(np.flatnonzero(np.isnan(found.leverage))) == [2]
    for values in (
        found.studentised,
        found.cooks_distance,
        adjr2.f_without_each_row(table, **PAIR),
    ):
        assert list(np.flatnonzero(np.isnan(values))) == [2, 10, 40]
    first_listed = str(found).splitlines()[3].split()[0]
    assert int(first_listed) == np.nanargmax(found.cooks_distance)
    assert str(found).count("alone: 10, 40") == 1


def test_a_perfect_fit_has_only_leverages(table):
    expected = adjr2.influence(table, **MODEL).leverage
    table["y"] = table.a / 3 + table.b + 100
    found = adjr2.influence(table, **MODEL)
    np.testing.assert_allclose(found.leverage, expected)
    assert np.isnan([found.studentised, found.cooks_distance]).all()
    assert np.isnan(adjr2.f_without_each_row(table, **PAIR)).all()
    assert "The fit is perfect" in str(found)
    for folds in (None, 5):
        assert adjr2.cross_validate(table, **PAIR, folds=folds).mse_full == 0


@pytest.mark.parametrize("slope", [0, 1 / 3])
def test_the_one_row_that_spoils_a_perfect_fit_leaves_no_f(table, slope):
    table["y"] = slope * table.a + 100.1
    table.loc[7, "y"] += 1
    found = adjr2.influence(table, **MODEL)
    assert np.argmax(found.cooks_distance) == 7
    for values in (found.studentised, adjr2.f_without_each_row(table, **PAIR)):
        assert list(np.flatnonzero(np.isnan(values))) == [7]


def test_without_a_degree_of_freedom_or_a_new_slope_there_is_no_f(table):
    pair = {"response": "y", "reduced": ["a"], "added": ["b"]}
    assert np.isnan(adjr2.f_without_each_row(table[:4], **pair)).all()
    found = adjr2.influence(table[:4], response="y", predictors=["a", "b"])
    assert np.isnan(found.studentised).all()
    assert np.isfinite(found.cooks_distance).all()
    table["b"] = 3 * table.a
    assert np.isnan(adjr2.f_without_each_row(table, **pair)).all()
    crossed = adjr2.cross_validate(table, **pair)
    assert (crossed.mse_full, crossed.se, crossed.redundant) == (crossed.mse_reduced, 0, ("b",))


@pytest.mark.parametrize("scale", [1e-90, 1e90])
def test_the_units_of_the_response_do_not_matter(table, scale):
    scaled = table.assign(y=table.y * scale)
    expected = adjr2.cross_validate(table, **PAIR).se
    assert adjr2.cross_validate(scaled, **PAIR).se / scale**2 == pytest.approx(expected)
    found = adjr2.influence(scaled, **MODEL).studentised
    np.testing.assert_allclose(found, adjr2.influence(table, **MODEL).studentised)


def test_the_only_row_of_a_baseline_has_leverage_one_in_a_long_table():
    random = np.random.default_rng(0)
    data = {"g": ["a", *random.choice(["b", "c"], 4999)], "y": random.normal(size=5000)}
    assert np.isnan(adjr2.influence(data, response="y", predictors=["g"]).cooks_distance[0])
    with pytest.raises(ValueError, match="position 0 has leverage 1"):
        adjr2.press(data, response="y", predictors=["g"])


def test_an_assessment_has_what_the_separate_calls_give(awkward):
    awkward.loc[3, "b"] = np.nan
    found = adjr2.assess(awkward, **PAIR)
    assert found.comparison == adjr2.compare_data(awkward, **PAIR)
    assert found.cross_validation == adjr2.cross_validate(awkward, **PAIR)
    assert found.full == adjr2.fit(awkward, **MODEL)
    reduced = adjr2.fit(awkward.drop(3), response="y", predictors=["a"])
    assert found.reduced.coefficients == pytest.approx(reduced.coefficients)
    moved = found.full.coefficients["a"] - reduced.coefficients["a"]
    expected = {} if found.full.redundant else {"a": moved / found.full.se["a"]}
    assert found.shifts == pytest.approx(expected, abs=1e-6)
    for ours, separate in [
        (found.residuals, adjr2.residuals(awkward, **MODEL)),
        (found.influence.cooks_distance, adjr2.influence(awkward, **MODEL).cooks_distance),
        (found.f_without_each_row, adjr2.f_without_each_row(awkward, **PAIR)),
    ]:
        np.testing.assert_array_equal(ours, separate)


def test_an_assessment_does_without_what_cannot_be_found(table):
    table.loc[4, "region"] = "the only one"
    found = adjr2.assess(table, **PAIR)
    assert found.cross_validation is None
    assert "a row has leverage 1" in " ".join(str(found).split())
    table["y"] = table.a + table.b
    assert adjr2.assess(table, **PAIR).shifts == {}


def test_the_parts_of_an_added_product_have_no_shift(table):
    added = [adjr2.product("a", "region")]
    found = adjr2.assess(table, response="y", reduced=["a", "b", "region"], added=added)
    assert list(found.shifts) == ["b"]
