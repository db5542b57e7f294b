"""The geometry that the explorers, the calculator and Your data share."""

import numpy as np
import pytest

import adjr2
from _tooling.common.added_variable import added_variable
from _tooling.common.plot import Plot, ticks

FLATS = adjr2.flats()


def test_ticks_are_round_and_written_briefly():
    assert ticks(-0.3, 9.2) == [0, 2, 4, 6, 8]
    plot = Plot(across=(0, 1), up=(0, 1), height=100)
    labels = [tick.label for tick in plot.x_ticks([0, -2.0, 0.1 + 0.2, 2e6, -1e-5, 1e100])]
    assert labels == ["0", "−2", "0.3", "2e6", "−1e−5", "1e100"]


def test_the_slope_is_the_coefficient_in_the_full_model():
    added = added_variable(FLATS, response="rent", reduced=["area"], added="walk")
    full = adjr2.fit(FLATS, response="rent", predictors=["area", "walk"])
    assert added.slope == pytest.approx(full.coefficients["walk"])
    assert np.sum((added.y - added.slope * added.x) ** 2) == pytest.approx(full.sse)


def test_the_line_of_a_factor_leaves_the_full_models_residuals():
    data = FLATS | {"side": ["north", "south", "east"] * 4}
    added = added_variable(
        data, response="rent", reduced=["area"], added="side", by_change_in_fit=True
    )
    full = adjr2.residuals(data, response="rent", predictors=["area", "side"])
    assert added.y - added.slope * added.x == pytest.approx(full)


def test_a_predictor_with_nothing_new_has_no_slope():
    data = FLATS | {"twice": [2 * area for area in FLATS["area"]]}
    assert added_variable(data, response="rent", reduced=["area"], added="twice").slope == 0
