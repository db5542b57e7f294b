"""Single precision: only rounding that happened is allowed for, and no sum of squares moves."""

from itertools import permutations

import numpy as np
import pandas as pd
import polars as pl
import pytest

import adjr2


def add(x, z, y):
    return adjr2.compare_data({"x": x, "z": z, "y": y}, response="y", reduced=["x"], added=["z"])


def assert_as_in_double(*columns):
    single = [np.float32(column) for column in columns]
    assert add(*single) == add(*map(np.float64, single))


def test_years_and_their_squares():
    years = np.arange(2015, 2023, dtype="float32")
    result = add(years, years**2, np.float32([7, 3, 5, 1, 4, 2, 7, 6]))
    assert (result.f, result.sst) == pytest.approx((15125 / 2953, 35.875))


@pytest.mark.parametrize("step", [60, 128, 3600, 86_400])
@pytest.mark.parametrize("noise", [1, 0.01])
def test_unix_times(step, noise):
    for seed in range(20):
        z, error = np.random.default_rng(seed).normal(size=(2, 12))
        assert_as_in_double(1.7e9 + step * np.arange(12), z, np.arange(12) + z / 3 + noise * error)


@pytest.mark.parametrize("offset", [0, 0.1])
def test_a_two_valued_year_on_a_million_rows(offset):
    random = np.random.default_rng(0)
    year = random.integers(2019, 2021, 10**6) + offset
    assert_as_in_double(random.normal(size=10**6), year, 5000 + random.normal(size=10**6))


@pytest.mark.parametrize(
    "hold",
    [
        np.array,
        list,
        np.ma.array,
        lambda values: pd.Series(values, dtype="Float32"),
        lambda values: pd.Series(values, dtype="float32[pyarrow]"),
        lambda values: pd.Series(list(values), dtype=object),
        pl.Series,
    ],
)
def test_celsius_and_fahrenheit_stay_collinear_however_they_are_held(hold):
    celsius = np.float32([12.1, 15.3, 19.7, np.nan, 22.2, 26.9, 31.4])
    fahrenheit = np.float32(1.8) * celsius + np.float32(32)
    assert add(hold(celsius), hold(fahrenheit), [4, 7, 5, 1, 11, 9, 14]).redundant == ("z",)


def test_a_total_of_large_whole_numbers_stays_collinear():
    x, w, y = np.random.default_rng(0).uniform(2e7, 9e7, (3, 30)).astype("float32")
    fit = adjr2.fit(
        {"x": x, "w": w, "sum": x + w, "y": y}, response="y", predictors=["x", "w", "sum"]
    )
    assert fit.k == 2


def test_a_perfect_fit_keeps_its_other_sums():
    x, z = np.random.default_rng(0).normal(size=(2, 30)).astype("float32")
    y = 100 + x + z
    result = add(x, z, y)
    double = add(*map(np.float64, (x, z, y)))
    assert (result.f, result.sst, result.sse_reduced) == (None, double.sst, double.sse_reduced)


@pytest.mark.parametrize(
    ("dtype", "ratio"), [("float32", 1e3), ("float32", 1e5), ("float64", 1e13)]
)
def test_the_rank_of_a_total_and_its_parts_does_not_depend_on_their_order(dtype, ratio):
    for seed in range(10):
        small, other, large, y = np.random.default_rng(seed).normal(size=(4, 30)).astype(dtype)
        large *= ratio
        data = {"small": small, "large": large, "total": small + large, "other": other, "y": y}
        for names in permutations(["small", "large", "total", "other"]):
            assert adjr2.fit(data, response="y", predictors=names).k == 3
        table = adjr2.drop_each(data, response="y", predictors=names)
        assert {name: c.q for name, c in table.items() if c.q} == {"other": 1}


def test_a_search_passes_over_a_subset_that_rounding_leaves_no_degree_of_freedom():
    x = np.linspace(5, 5.8, 5)
    data = {
        "x": np.float16(x),
        "quadratic": np.float16(x + x**2),
        "town": ["s", "p", "p", "q", "p"],
        "cube": np.float16(x**3),
        "y": np.float16([691.5, 812, 947, 1100, 1267]),
    }
    best = adjr2.best_subset(data, response="y", candidates=["x", "quadratic", "town", "cube"])
    assert best.df > 0


@pytest.mark.parametrize("n", [300, 1000, 2999, 8000, 100_000])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_columns_that_repeat_a_few_values_are_collinear_in_a_long_table(n, share):
    """The rounding errors in a sum of many equal terms do not cancel."""
    random = np.random.default_rng(n)
    town = random.choice(list("pqrs"), n, p=[share, *[(1 - share) / 3] * 3])
    data = {"town": town, "is_p": town == "p", "dose": 0.3 * (town == "p") + 0.7 * (town == "q")}
    data["y"] = random.normal(size=n)
    for added in ("is_p", "dose"):
        assert adjr2.compare_data(data, response="y", reduced=["town"], added=[added]).q == 0
    candidates = ["is_p", "dose", "town"]
    assert adjr2.forward(data, response="y", candidates=candidates, full_path=True)[-1].k == 3
    assert adjr2.best_of_each_size(data, response="y", candidates=candidates)[-1].k == 3
    assert adjr2.fit(data, response="dose", predictors=["town"]).sse == 0


def test_a_slight_difference_between_columns_still_counts_in_a_long_table():
    random = np.random.default_rng(0)
    start = random.uniform(0, 3e7, 100_000)  # Seconds in a year.
    duration = random.uniform(0, 0.001, 100_000)
    data = {
        "start": start,
        "end": start + duration,
        "y": duration + random.normal(0, 0.001, 100_000),
    }
    assert adjr2.fit(data, response="y", predictors=["start", "end"]).k == 2
