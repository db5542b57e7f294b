"""The only arithmetic that a page's script does on data, held against adjr2."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import adjr2
from _tooling.apps.explorers import dragged
from _tooling.common.numbers import show
from _tooling.figures.models import flats_adding

FLATS = adjr2.flats()
COMPARISON_FIELDS = [
    "sst",
    "sse_reduced",
    "sse_full",
    "mse_full",
    "f",
    "r2_reduced",
    "r2_full",
    "r2_change",
    "adj_r2_reduced",
    "adj_r2_full",
]


def in_node(added="walk", samples=(), numbers=()):
    """The script's fit to each sample of rents, and its text for each (value, places)."""
    model = dragged.for_the_script(flats_adding(added))
    request = json.dumps({"model": model, "samples": samples, "numbers": numbers})
    command = ["node", "--experimental-detect-module", Path(__file__).with_name("refit.mjs")]
    return json.loads(subprocess.check_output(command, input=request, encoding="utf-8"))


def assert_agrees_with_the_library(script_fit, added):
    data = FLATS | {"rent": script_fit["rents"]}
    comparison = adjr2.compare_data(data, response="rent", reduced=["area"], added=[added])
    full = adjr2.fit(data, response="rent", predictors=["area", added])
    residuals = adjr2.residuals(data, response="rent", predictors=["area", added])

    expected = {name: getattr(comparison, name) for name in COMPARISON_FIELDS}
    expected |= {"slope": full.coefficients[added], "se": full.se[added], "t": full.t[added]}
    assert {name: script_fit[name] for name in expected} == pytest.approx(expected, rel=1e-8)
    assert script_fit["verdict"] == comparison.verdict
    assert script_fit["residuals"]["full"] == pytest.approx(residuals, abs=1e-9)


@pytest.mark.parametrize("added", ["walk", "door"])
def test_dragged_rents_give_what_the_library_gives(added):
    samples = np.random.default_rng(0).uniform(5, 27, (100, 12)).round(1).tolist()
    answer = in_node(added, [FLATS["rent"], *samples])
    assert {fit["verdict"] for fit in answer["fits"]} == {"rises", "falls"}
    assert {fit["verdict"] for fit in answer["tilted"]} == {"unchanged"}
    for fit in answer["fits"] + answer["tilted"]:
        assert_agrees_with_the_library(fit, added)


def fit_in_node(rents):
    """JSON has null for a number that is not finite."""
    return in_node(samples=[rents])["fits"][0]


def test_f_is_undefined_when_both_models_fit_perfectly():
    fit = fit_in_node([area / 5 + 2 for area in FLATS["area"]])
    assert fit["f"] is None
    assert fit["r2_full"] == 1
    assert fit["verdict"] == "unchanged"


def test_f_and_t_are_undefined_when_the_full_model_fits_perfectly():
    fit = fit_in_node([walk / 2 + 9 for walk in FLATS["walk"]])
    assert fit["f"] is None
    assert fit["t"] is None
    assert fit["adj_r2_full"] == 1
    assert fit["verdict"] == "rises"


def test_r2_is_undefined_when_the_rents_are_equal():
    fit = fit_in_node([16.1] * 12)
    assert fit["r2_reduced"] is None
    assert fit["r2_change"] is None


def test_the_script_rounds_as_the_library_does():
    values = [0.53125, -0.53125, 1.005, 2.675, 0.375, -0.00001, 0, 57.6, 1234.5, 0.1 + 0.2]
    numbers = [(value, places) for value in values for places in range(5)]
    assert in_node(numbers=numbers)["texts"] == [show(value, places) for value, places in numbers]
