"""Columns of noise are added one by one, in draw after draw."""

from typing import Any

import numpy as np

import adjr2
from _tooling.browser.notation import show
from _tooling.explorers.states import States, position

ROWS, COLUMNS, DRAWS = 30, 10, 500
SCORES = 0.5, 0.95

START = "3,1"
SETTINGS = {"rows": ROWS, "columns": COLUMNS, "draws": DRAWS}
STAND_IN = "noise_path", "from _tooling.explorers.noise import fits; fits = fits(1)"


def table(draw: int) -> dict[str, Any]:
    """Invented rows, the same in every draw, beside that draw's columns of noise."""
    x, error = np.random.default_rng(0).standard_normal((2, ROWS))
    noise = np.random.default_rng(draw).standard_normal((COLUMNS, ROWS))
    return {"y": 2 * x + error, "x": x} | {f"z{j}": column for j, column in enumerate(noise)}


def fits(draw: int) -> list[adjr2.Fit]:
    _, *names = data = table(draw)
    return [adjr2.fit(data, response="y", predictors=names[: q + 1]) for q in range(COLUMNS + 1)]


def states() -> States:
    wins, start = [0] * (COLUMNS + 1), fits(0)[0].adj_r2
    chances = [0, *(adjr2.chance_of_rise(n=ROWS, k=1, q=q + 1) for q in range(COLUMNS))]
    for draw in range(1, DRAWS + 1):
        for q, fit in enumerate(fits(draw)):
            state = {"q": str(q), "draw": str(draw), "verdict": "", "sentence": "is at its start"}
            for name, score in {"start": start, "r2": fit.r2, "adj": fit.adj_r2}.items():
                state[name], state[f"at_{name}"] = show(score, 3), position(score, *SCORES)
            if q:
                # Not "rises" or "falls", which would be read as against the column before.
                above, just = fit.adj_r2 > start, "just " * (state["adj"] == state["start"])
                state["sentence"] = f"is {just}{'above' if above else 'below'} its start"
                state["verdict"] = "rises" if above else "falls"
                wins[q] += above
            for name, share in {"share": wins[q] / draw, "chance": chances[q]}.items():
                state[name] = f"{show(100 * share, 1)}%" if q else "–"
                state[f"at_{name}"] = position(share, 0, 1)
            yield f"{q},{draw}", state
