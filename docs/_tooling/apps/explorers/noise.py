"""Columns of noise are added to the flats one by one, until R² is 1."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

import adjr2
from _tooling.apps.explorers.states import States, position
from _tooling.common.numbers import show

COLUMNS, DRAWS, NEW_FLATS = 10, 40, 2000
SCORES, MISSES = (0.2, 1), (0, 40)

START = "0,1"
SETTINGS = {"columns": COLUMNS, "draws": DRAWS, "scores": SCORES, "misses": MISSES}
STAND_IN = "noise_path", "from _tooling.apps.explorers.noise import steps; steps = steps(1)"


class Step(NamedTuple):
    r2: float
    adj_r2: float | None
    old_miss: float  # The average squared miss on the flats that were fitted.
    new_miss: float


def table(draw: int) -> dict[str, Any]:
    flats = adjr2.flats()
    noise = np.random.default_rng(draw + 1).standard_normal((COLUMNS, len(flats["rent"])))
    return {"rent": flats["rent"], "area": flats["area"]} | _named(noise)


@cache
def new_flats() -> dict[str, Any]:
    """Invented to lie about the flats' own line, with the same scatter."""
    flats, draw = adjr2.flats(), np.random.default_rng(0)
    line = adjr2.fit(flats, response="rent", predictors=["area"])
    new = {"(intercept)": 1, "area": draw.choice(flats["area"], NEW_FLATS)}
    new["rent"] = _predicted(line, new) + draw.normal(0, line.s, NEW_FLATS)
    return new | _named(draw.standard_normal((COLUMNS, NEW_FLATS)))


def steps(draw: int) -> list[Step]:
    _, *names = data = table(draw)
    n, new, found = len(data["rent"]), new_flats(), []
    # adjr2 refuses a model with no degree of freedom left. Each row twice has the same fit.
    twice = {name: np.tile(column, 2) for name, column in data.items()}
    for k in range(1, COLUMNS + 2):
        fit = adjr2.fit(twice, response="rent", predictors=names[:k])
        adjusted = adjr2.adjusted_r2(n=n, k=k, r2=fit.r2) if k < n - 1 else None
        new_miss = np.mean((new["rent"] - _predicted(fit, new)) ** 2)
        found.append(Step(fit.r2, adjusted, fit.sse / fit.n, float(new_miss)))
    return found


def states() -> States:
    for draw in range(1, DRAWS + 1):
        for q, step in enumerate(steps(draw)):
            state = {"q": str(q), "draw": str(draw), "df": str(COLUMNS - q)}
            for name, value in step._asdict().items():
                places, (low, high) = (3, SCORES) if "r2" in name else (1, MISSES)
                state[name] = show(value, places)
                state[f"at_{name}"] = "" if value is None else position(value, low, high, spill=9)
            yield f"{q},{draw}", state


def _named(noise: Any) -> dict[str, Any]:
    return {f"noise{j}": column for j, column in enumerate(noise)}


def _predicted(fit: adjr2.Fit, rows: dict[str, Any]) -> Any:
    return sum(coefficient * rows[name] for name, coefficient in fit.coefficients.items())
