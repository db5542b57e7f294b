"""Columns of every kind that a caller may pass, and the causes for which one is refused."""

import datetime
import enum
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import adjr2

X = [1, 2, 3, 4, 5, 6, 7, 8]
Y = [2.0, 4, 3, 8, 6, 9, 7, 12]
NUMBERS = [1, 0, None, 1, 0, 0, 1, 1]
LABELS = ["b", "a", None, "b", "a", "c", "c", "b"]
CODES = [20, 10, None, 20, 10, 30, 30, 20]


def add(z, table=dict, **others):
    data = table({"x": X, "y": Y, "z": z} | others)
    return adjr2.compare_data(data, response="y", reduced=["x"], added=["z"])


def without_third_row(column):
    return column[:2] + column[3:]


@pytest.mark.parametrize(
    ("column", "plain"),
    [
        (NUMBERS, NUMBERS),
        (np.array(NUMBERS, float), NUMBERS),
        (np.ma.masked_equal([1, 0, 9, 1, 0, 0, 1, 1], 9), NUMBERS),
        ([cell if cell is None else Decimal(cell) for cell in NUMBERS], NUMBERS),
        (pd.Series(NUMBERS, dtype="Int64"), NUMBERS),
        (pd.Series(NUMBERS, dtype="boolean"), NUMBERS),
        (pl.Series(NUMBERS), NUMBERS),
        (pl.Series(NUMBERS).cast(pl.Boolean), NUMBERS),
        ([float("nan") if cell is None else cell for cell in LABELS], LABELS),
        (["b ", "a", " ", "b", " a", "c", "c", "b"], LABELS),
        (pd.Series(LABELS, dtype="string"), LABELS),
        (pd.Series(CODES, dtype="category"), LABELS),
        (pd.Categorical(LABELS, categories=["unused", "c", "b", "a"]), LABELS),
        (pl.Series(LABELS), LABELS),
        (pl.Series(CODES).cast(pl.String).cast(pl.Categorical), LABELS),
        (pl.Series(LABELS, dtype=pl.Enum(["c", "b", "a"])), LABELS),
    ],
)
def test_every_spelling_of_a_missing_value_drops_the_row_from_both_models(column, plain):
    result = add(column)
    expected = add(without_third_row(plain), x=without_third_row(X), y=without_third_row(Y))
    assert (result.n, result.q, result.rows_dropped) == (7, expected.q, 1)
    assert (result.f, result.sse_reduced) == pytest.approx((expected.f, expected.sse_reduced))
    assert "rows dropped (missing values): 1" in str(result)


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])
def test_frames_agree_with_a_dict(table):
    assert add(LABELS, table, y=np.array(Y)) == add(LABELS)


def test_a_level_seen_only_in_dropped_rows_costs_nothing():
    result = add(["b", "c", "a", "b", "c", "c", "b", "b"], y=[2, 4, None, 8, 6, 9, 7, 12])
    assert (result.q, result.redundant) == (1, ())


@pytest.mark.parametrize("levels", ["abc", [1, 2, 3]])
@pytest.mark.parametrize("nulls", ["mask", "encode"])
@pytest.mark.parametrize("chunks", [1, 2])
def test_a_null_in_an_arrow_dictionary_is_missing(levels, nulls, chunks):
    cells = [*levels, None, *levels[::-1], levels[0]]
    chunk = pa.array(cells).dictionary_encode(null_encoding=nulls)
    data = pa.table({"z": pa.chunked_array([chunk] * chunks), "y": np.arange(8.0 * chunks) ** 2})
    fit = adjr2.fit(data, response="y", predictors=["z"])
    as_text = [None if cell is None else f"level {cell}" for cell in cells]
    plain = {"z": as_text * chunks, "y": data["y"]}
    assert (fit.n, fit.k) == (7 * chunks, 2)
    assert fit.sse == pytest.approx(adjr2.fit(plain, response="y", predictors=["z"]).sse)


def test_an_arrow_dictionary_is_a_category():
    codes = pa.array([1, 2, 3, 1, 2, 3, 1, 2]).dictionary_encode()
    for column in (codes, pd.Series(codes, dtype=pd.ArrowDtype(codes.type))):
        result = add(column, y=[4, 7, 5, 11, 9, 14, 8, 16])
        assert (result.q, result.f) == (2, pytest.approx(275 / 1316))


def test_tables_that_cannot_be_used_say_why(table):
    for data, names, message in [
        (pl.LazyFrame({"y": Y}), [], "got a LazyFrame"),
        (table.groupby("region"), [], "GroupBy"),
        (pd.concat([table, table.a], axis=1), ["a"], "two columns share this name"),
        (table.assign(**{"(intercept)": table.a}), ["(intercept)"], "rename that column"),
    ]:
        with pytest.raises(ValueError, match=message):
            adjr2.fit(data, response="y", predictors=names)


def test_the_callers_data_are_not_changed(table):
    table.loc[3, "b"] = np.nan
    arrays = {name: table[name].to_numpy(copy=True) for name in table}
    adjr2.best_subset(arrays, response="y", candidates=["a", "b", "region", "flag"])
    pd.testing.assert_frame_equal(pd.DataFrame(arrays), table)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (
            {"z": ["1", "2", "?", "1", "2", "1", "2", "1"]},
            r"'z', with '\?' at position 2",
        ),
        ({"z": [1, 2, 1, "n/a", 2, 1, 2, 1]}, "'n/a' at position 3"),
        ({"z": ["3", "3,5"] * 4}, "'3,5' at position 1"),
        ({"z": ["$1,200", "$900"] * 4}, "holds numbers"),
        ({"z": ["12%", "−3%"] * 4}, "holds numbers"),
        ({"z": ["1", "2"] * 4}, "'1' at position 0"),
        ({"z": [datetime.date(2020, 1, day) for day in X]}, "not a number or a label"),
        ({"z": pd.date_range("2020", periods=8)}, "convert it to real numbers"),
        ({"z": [*X[:7], -np.inf]}, "'z' has an infinite value at position 7"),
        ({"z": X[:7]}, "'y' has 8 rows and 'z' has 7"),
        ({"z": [X] * 8}, "one sequence"),
        ({"z": [None] * 8}, "'z' is missing in every row"),
        ({"z": [1] + [None] * 7}, "n=1 after dropping 7"),
        ({"z": ["2024-01-05", "2024-02-05"] * 4}, "dates or times"),
        ({"z": ["1/2/2024", "10:02"] * 4}, "dates or times"),
        ({"z": ["12 kg", "9.5 kg"] * 4}, "numbers as text"),
        ({"z": ["east", "NA"] * 4}, "'NA' at position 1"),
        ({"z": np.array(X) + 17 * 10**17}, "only in its last digits"),
        ({"z": pd.Series(Y), "x": pd.Series(X)[::-1]}, "different indexes"),
        ({"z": list("abcdefgg")}, "too few rows.*'z' has 7 levels"),
        ({"z": np.array(Y) * 1e200}, "change its units"),
        ({"z": [f"id{row}" for row in range(101)] * 2}, "101 levels"),
        ({"z": [10**400, *X[1:]]}, "no float can hold"),
        ({"z": [Decimal("sNaN"), *X[1:]]}, "no float can hold"),
        ({"z": [17 * 10**17 + x for x in X]}, "only in its last digits"),
        ({"z": [np.timedelta64(x, "ns") for x in X]}, "not a number or a label"),
        ({"z": [datetime.timedelta(x) for x in X]}, "not a number or a label"),
        ({"z": pd.Categorical(list(enum.Enum("Side", "left right")) * 4)}, "no order"),
        ({"z": NUMBERS, "y": [0.1] * 8}, "'y' is constant"),
        ({"z": NUMBERS, "y": LABELS}, "not categories"),
    ],
)
def test_bad_columns_name_the_cause(columns, message):
    with pytest.raises(ValueError, match=message):
        add(**columns)


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        ({"added": ["Regoin"]}, "no column named 'Regoin'; the nearest is 'region'"),
        ({"added": ["a"]}, "'a' is named twice"),
        ({"added": ["y"]}, "'y' is named twice"),
        ({"added": "b"}, r"must be a list of column names, such as \['b'\]"),
        ({"added": [["b", "c"]]}, "not of columns or of lists"),
        ({"added": None}, "must be a list of column names"),
        ({"added": []}, "at least one column"),
    ],
)
def test_bad_names_name_the_cause(table, roles, message):
    with pytest.raises(ValueError, match=message):
        adjr2.compare_data(table, response="y", reduced=["a"], **roles)


@pytest.mark.parametrize(
    "last", [3, True, Decimal("2.5"), Fraction(5, 2), np.float16(2.5), np.float64(2.5), np.int8(3)]
)
def test_a_list_of_floats_may_end_in_any_kind_of_number(last):
    def f(column):
        data = {"y": [1, 3, 2, 5, 4], "x": column}
        return adjr2.fit(data, response="y", predictors=["x"]).f

    assert f([0.1, 0.7, 0.2, 1e5, last]) == f(np.array([0.1, 0.7, 0.2, 1e5, float(last)]))


@pytest.mark.parametrize("last", [1j, np.complex128(1), np.array([2.0]), np.timedelta64(2, "D")])
def test_a_list_of_floats_that_ends_in_no_number_is_refused(last):
    with pytest.raises(ValueError, match="position 3: not a number"):
        adjr2.fit({"y": [1, 3, 2, 5], "x": [0.1, 0.7, 0.2, last]}, response="y", predictors=["x"])
