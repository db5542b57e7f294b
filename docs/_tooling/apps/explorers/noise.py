"""Columns of noise are added to the flats one by one, until R² is 1."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

import adjr2
from _tooling.apps.explorers.explorer import Explorer, Positions, Sliders, State, Track
from _tooling.common.numbers import show

# With the intercept and the area, so many columns use up the twelve flats' degrees of freedom.
COLUMNS = 10
DRAWS = 40  # The sets of noise that a reader can choose from, numbered from 1.
NEW_FLATS = 2000

R2_TRACK = Track(0.2, 1, overshoot=9)
ERROR_TRACK = Track(0, 40, overshoot=9)

_NOISE_NAMES = [f"noise{number}" for number in range(COLUMNS)]


@dataclass(frozen=True)
class Step:
    """How well the model does with some number of columns of noise."""

    r2: float
    adj_r2: float | None  # None when no degree of freedom is left.
    training_error: float  # The mean squared residual, on the flats that were fitted.
    test_error: float  # The mean squared prediction error, on new flats.


def table(draw: int) -> dict[str, Any]:
    """The flats' rents and areas, with one set of noise."""
    flats = adjr2.flats()
    noise = _noise(np.random.default_rng(draw + 1), rows=len(flats["rent"]))
    return {"rent": flats["rent"], "area": flats["area"], **noise}


@cache
def new_flats() -> dict[str, Any]:
    """Flats that are invented to lie about the real flats' line, with the same scatter."""
    flats = adjr2.flats()
    line = adjr2.fit(flats, response="rent", predictors=["area"])
    generator = np.random.default_rng(0)
    area = generator.choice(flats["area"], NEW_FLATS)
    rent = line.predict({"area": area}) + generator.normal(0, line.s, NEW_FLATS)
    return {"rent": rent, "area": area, **_noise(generator, rows=NEW_FLATS)}


def _noise(generator: np.random.Generator, rows: int) -> dict[str, Any]:
    return {name: generator.standard_normal(rows) for name in _NOISE_NAMES}


def steps(draw: int) -> list[Step]:
    """The model with the area alone, and then with each further column of one set of noise."""
    data = table(draw)
    return [_step(data, ["area", *_NOISE_NAMES[:q]]) for q in range(COLUMNS + 1)]


def _step(data: dict[str, Any], predictors: list[str]) -> Step:
    # adjr2 refuses a model with no degree of freedom left. Entering every row twice gives it some,
    # and changes neither the coefficients, nor R², nor SSE / n.
    twice = {name: np.tile(column, 2) for name, column in data.items()}
    fit = adjr2.fit(twice, response="rent", predictors=predictors)

    n = len(data["rent"])
    k = len(predictors)
    adj_r2 = None
    if n - k - 1 > 0:
        adj_r2 = adjr2.adjusted_r2(n=n, k=k, r2=fit.r2)

    prediction_errors = new_flats()["rent"] - fit.predict(new_flats())
    return Step(
        r2=fit.r2,
        adj_r2=adj_r2,
        training_error=fit.sse / fit.n,
        test_error=float(np.mean(prediction_errors**2)),
    )


def states() -> dict[Positions, State]:
    """The sliders give the number of columns, and the set of noise."""
    found: dict[Positions, State] = {}
    for draw in range(1, DRAWS + 1):
        for q, step in enumerate(steps(draw)):
            found[q, draw] = _state(q, draw, step)
    return found


def _state(q: int, draw: int, step: Step) -> State:
    return {
        "q": str(q),
        "draw": str(draw),
        "df": str(COLUMNS - q),
        "r2": show(step.r2, 3),
        "at_r2": R2_TRACK.percent(step.r2),
        "adj_r2": show(step.adj_r2, 3),
        "at_adj_r2": "" if step.adj_r2 is None else R2_TRACK.percent(step.adj_r2),
        "training_error": show(step.training_error, 1),
        "at_training_error": ERROR_TRACK.percent(step.training_error),
        "test_error": show(step.test_error, 1),
        "at_test_error": ERROR_TRACK.percent(step.test_error),
    }


def template_values() -> dict[str, Any]:
    return {"columns": COLUMNS, "draws": DRAWS, "r2_track": R2_TRACK, "error_track": ERROR_TRACK}


EXPLORER = Explorer(
    "noise", "What do columns of noise do to a fit?", template_values, Sliders(states, start=(0, 1))
)
