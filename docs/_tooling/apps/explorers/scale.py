"""One F against the thresholds of four criteria, as the sample and the block grow."""

from typing import Any

import adjr2
from _tooling.apps.explorers.explorer import Explorer, Positions, Sliders, State, Track
from _tooling.common.notation import CRITERIA, choice
from _tooling.common.numbers import show, show_beside
from _tooling.figures.models import known

K = 3
ROWS = [12, 15, 20, 30, 50, 100, 300, 1000]
GREATEST_Q = 5
GREATEST_F = 8

START_TENTHS_OF_F = 25
START_ROWS = 30

_SHOWN_CRITERIA = {name: CRITERIA[name] for name in ("adjusted_r2", "aic", "bic", "f_test")}
_TRACK = Track(0, GREATEST_F)


def states() -> dict[Positions, State]:
    """The sliders give F in tenths, a place in the list of sample sizes, and q."""
    found: dict[Positions, State] = {}
    for place, n in enumerate(ROWS):
        for q in range(1, GREATEST_Q + 1):
            thresholds = adjr2.thresholds(n=n, k=K, q=q)
            shown = {name: known(thresholds[name]) for name in _SHOWN_CRITERIA}
            for tenths in range(10 * GREATEST_F + 1):
                found[tenths, place, q] = _state(tenths / 10, n, q, shown)
    return found


def _state(f: float, n: int, q: int, thresholds: dict[str, float]) -> State:
    state = {"f": show(f, 1), "at_f": _TRACK.percent(f), "n": str(n), "q": str(q)}
    for name, threshold in thresholds.items():
        state[name] = show_beside(threshold, f, 2)
        state[f"at_{name}"] = _TRACK.percent(threshold)
        state[f"says_{name}"] = choice(f, threshold)
    return state


def template_values() -> dict[str, Any]:
    return {
        "k": K,
        "criteria": _SHOWN_CRITERIA,
        "last_f": 10 * GREATEST_F,
        "last_size": len(ROWS) - 1,
        "last_q": GREATEST_Q,
    }


EXPLORER = Explorer(
    "scale",
    "Which criterion keeps the predictor?",
    template_values,
    Sliders(states, start=(START_TENTHS_OF_F, ROWS.index(START_ROWS), 1)),
)
