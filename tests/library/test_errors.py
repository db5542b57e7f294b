"""Whatever is passed, a call works or raises InputError."""

import datetime
import pickle
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import adjr2

DATA = {"y": [1, 3, 2, 5, 4, 7], "a": [1, 2, 3, 4, 5, 6], "b": [1, 0, 0, 1, 1, 0]}
TABLE = {"data": DATA, "response": "y"}
CALLS = {
    "adjusted_r2": {"n": 9, "k": 1, "sse": 2, "sst": 3},
    "compare": {"n": 9, "k": 1, "q": 1, "sse_reduced": 2, "sse_full": 1, "sst": 3},
    "compare_r2": {"n": 9, "k": 1, "r2_reduced": 0.2, "r2_full": 0.3},
    "compare_t": {"n": 9, "k": 1, "t": 2},
    "compare_adjusted": {"n": 9, "k": 1, "q": 1, "adj_r2_reduced": 0.2, "adj_r2_full": 0.3},
    "compare_s": {"n": 9, "k": 1, "q": 1, "s_reduced": 2, "s_full": 1.5},
    "f_range": {"n": 9, "k": 1, "q": 1, "r2_reduced": 0.2, "r2_full": 0.3},
    "thresholds": {"n": 9, "k": 1, "q": 1, "level": 0.05},
    "chance_of_rise": {"n": 9, "k": 1, "q": 1, "f2": 0.1},
    "power": {"n": 9, "k": 1, "q": 1, "f2": 0.1, "level": 0.05},
    "population_r2": {"n": 9, "k": 1, "r2": 0.5, "confidence": 0.9},
    "product": {"a": "a", "b": "b"},
    "f_density": {"n": 9, "k": 1, "q": 1, "f": 2},
    "format_number": {"value": 1.5, "places": 2, "figures": None, "is_f": True},
    "fit": TABLE | {"predictors": ["a"]},
    "compare_data": TABLE | {"reduced": ["a"], "added": ["b"]},
    "compare_f": {"n": 9, "k": 1, "q": 2, "f": 2},
    "drop_each": TABLE | {"predictors": ["a", "b"]},
    "add_each": TABLE | {"reduced": ["a"], "candidates": ["b"]},
    "compare_steps": TABLE | {"steps": [["a"], ["b"]]},
    "residuals": TABLE | {"predictors": ["a"]},
    "press": TABLE | {"predictors": ["a"]},
    "influence": TABLE | {"predictors": ["a"]},
    "f_without_each_row": TABLE | {"reduced": ["a"], "added": ["b"]},
    "cross_validate": TABLE | {"reduced": ["a"], "added": ["b"], "folds": 5, "seed": 0},
    **{
        search: TABLE | {"candidates": ["a"], "keep": ["b"]}
        for search in ("best_subset", "best_of_each_size", "forward", "backward")
    },
    "simulate_noise": TABLE | {"reduced": ["a"], "q": 1, "repeats": 2, "seed": 0},
}
NOT_NUMBERS = [None, "7", b"7", True, 1j, np.timedelta64(3, "D"), datetime.date.min, object, ...]
EXTREMES = [-1, 0, 10**400, Fraction(10**400, 3), 1e-320, Decimal("1e999999999")]
NOT_FINITE = [np.nan, np.inf, Decimal("sNaN"), np.ma.masked]
CONTAINERS = [[], [None], [[1]], {}, {1}, np.ones((2, 2)), np.array(3), range(3)]
ODD = NOT_NUMBERS + EXTREMES + NOT_FINITE + CONTAINERS


@pytest.mark.parametrize("name", CALLS)
def test_any_argument(name):
    function = getattr(adjr2, name)
    sound = CALLS[name]
    assert str(function(**sound))
    for argument in sound:
        for odd in ODD:
            try:
                str(function(**sound | {argument: odd}))
            except adjr2.InputError as error:
                assert error.argument in {*sound, "r2"}, error


@pytest.mark.parametrize("argument", ["name", "confidence"])
def test_any_argument_of_an_interval(argument):
    fit = adjr2.fit(**CALLS["fit"])
    for odd in ODD:
        try:
            fit.interval(**{"name": "a", "confidence": 0.9, argument: odd})
        except adjr2.InputError as error:
            assert error.argument == argument


@pytest.mark.parametrize("others", [[1, 2, 3, 4, 5], [1.5, 2, 3, 4, 5], list("pqpqp")])
def test_any_column_and_any_cell(others):
    for odd in ODD:
        # The extra None keeps numpy from looking inside a cell that is itself a sequence.
        as_array = np.array([*others, odd, None], object)[:6]
        for column in (odd, [odd] * 6, [*others, odd], as_array):
            with suppress(ValueError):
                str(adjr2.fit(DATA | {"a": column}, response="y", predictors=["a"]))


@pytest.mark.parametrize("value", [None, "0.5", 1j, [1], 10**5000], ids=type)
def test_format_number_refuses_what_it_cannot_write(value):
    with pytest.raises(ValueError, match="value="):
        adjr2.format_number(value)


def refused(function, **arguments):
    with pytest.raises(adjr2.InputError) as caught:
        function(**arguments)
    return caught.value


def test_an_error_is_reworded_with_the_callers_names():
    error = refused(adjr2.compare_f, n=4, k=2, q=3, f=1)
    assert isinstance(error, ValueError)
    assert error.hint == "it takes at least 7 to leave a residual degree of freedom"
    assert error.args == (f"n=4 is too few rows for k=2 and q=3: {error.hint}",)
    reworded = error.reword(lambda name, value: f"{name.upper()} of {value}", hint="add rows")
    assert reworded == "N of 4 is too few rows for K of 2 and Q of 3: add rows"


def test_rewording_leaves_alone_what_only_looks_like_an_argument():
    error = refused(adjr2.fit, **TABLE, predictors=["n=3 {k}"])
    assert error.reword(lambda name, value: "changed") == str(error)


@pytest.mark.parametrize("sse_full", [3, lambda: "cannot be pickled"])
def test_an_error_survives_pickling(sse_full):
    error = refused(adjr2.compare, n=9, k=1, sse_reduced=2, sse_full=sse_full)
    copy = pickle.loads(pickle.dumps(error))
    assert type(copy) is adjr2.InputError
    assert (copy.args, copy.argument, copy.hint) == (error.args, "sse_full", error.hint)
    assert copy.reword("{} is {}".format) == error.reword("{} is {}".format)
