"""The only arithmetic that a page's script does on data, held against adjr2."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import adjr2
from _tooling.apps.explorers import dragged
from _tooling.common.numbers import show
from adjr2 import f_density

FLATS = adjr2.flats()
FIELDS = (
    "sst sse_reduced sse_full mse_full f r2_reduced r2_full r2_change adj_r2_reduced adj_r2_full"
)


def in_node(added="walk", samples=(), numbers=()):
    request = json.dumps({"model": dragged.model(added), "samples": samples, "numbers": numbers})
    command = ["node", "--experimental-detect-module", Path(__file__).with_name("refit.mjs")]
    return json.loads(subprocess.check_output(command, input=request, encoding="utf-8"))


@pytest.mark.parametrize("added", ["walk", "door"])
def test_dragged_rents_give_what_the_library_gives(added):
    samples = np.random.default_rng(0).uniform(5, 27, (100, 12)).round(1).tolist()
    fits = in_node(added, [FLATS["rent"], *samples])["fits"]
    assert {got["verdict"] for got in fits[::2]} == {"rises", "falls"}
    assert {got["verdict"] for got in fits[1::2]} == {"unchanged"}
    for got in fits:
        data, both = FLATS | {"rent": got["rents"]}, ["area", added]
        c = adjr2.compare_data(data, response="rent", reduced=["area"], added=[added])
        full = adjr2.fit(data, response="rent", predictors=both)
        expected = {name: getattr(c, name) for name in FIELDS.split()}
        expected |= {"slope": full.coefficients[added], "se": full.se[added], "t": full.t[added]}
        assert {name: got[name] for name in expected} == pytest.approx(expected, rel=1e-8)
        assert got["verdict"] == c.verdict
        residuals = adjr2.residuals(data, response="rent", predictors=both)
        assert got["residuals"]["full"] == pytest.approx(residuals, abs=1e-9)


def test_what_is_undefined_is_not_shown_as_a_number():
    on_the_line = [area / 5 + 2 for area in FLATS["area"]]
    by_walk = [walk / 2 + 9 for walk in FLATS["walk"]]
    line, walk, level = in_node(samples=[on_the_line, by_walk, [16.1] * 12])["fits"][::2]
    assert (line["f"], line["r2_full"], line["verdict"]) == (None, 1, "unchanged")
    assert (walk["f"], walk["t"], walk["adj_r2_full"], walk["verdict"]) == (None, None, 1, "rises")
    assert level["r2_reduced"] is level["r2_change"] is None


def test_the_script_rounds_as_the_library_does():
    values = [0.53125, -0.53125, 1.005, 2.675, 0.375, -0.00001, 0, 57.6, 1234.5, 0.1 + 0.2]
    numbers = [(value, places) for value in values for places in range(5)]
    assert in_node(numbers=numbers)["texts"] == [show(*number) for number in numbers]


@pytest.mark.parametrize(("n", "k", "q"), [(12, 1, 1), (30, 3, 4), (680, 3, 10)])
def test_the_density_that_is_drawn_is_the_f_density(n, k, q):
    for f in (0.055, 1, 2.5, 8):
        density = f_density(f=f, n=n, k=k, q=q)
        assert density == pytest.approx(stats.f.pdf(f, q, n - k - q - 1), rel=1e-4)
