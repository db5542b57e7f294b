"""How often a block of noise raises adjusted R², and how often it passes the test."""

from typing import Any

import adjr2
from _tooling.apps.explorers.explorer import Explorer, Positions, Sliders, State, Track
from _tooling.common.numbers import show

K = 2
ROWS = [25, 30, 50, 100, 300, 1000, 100_000]
GREATEST_Q = 20
START_ROWS = 30

_TRACK = Track(0, 0.7)


def states() -> dict[Positions, State]:
    """The sliders give a place in the list of sample sizes, and q."""
    found: dict[Positions, State] = {}
    for place, n in enumerate(ROWS):
        for q in range(1, GREATEST_Q + 1):
            found[place, q] = _state(n, q)
    return found


def _state(n: int, q: int) -> State:
    state = {"n": f"{n:,}", "q": str(q)}
    chances = {
        "rises": adjr2.chance_of_rise(n=n, k=K, q=q),
        "significant": adjr2.power(n=n, k=K, q=q, f2=0),
    }
    for name, chance in chances.items():
        state[name] = f"{show(100 * chance, 1)}%"
        state[f"at_{name}"] = _TRACK.percent(chance)
    return state


def template_values() -> dict[str, Any]:
    return {
        "k": K,
        "last_size": len(ROWS) - 1,
        "last_q": GREATEST_Q,
        "at_one_third": _TRACK.percent(1 / 3),
    }


EXPLORER = Explorer(
    "chance",
    "How often does noise win?",
    template_values,
    Sliders(states, start=(ROWS.index(START_ROWS), 1)),
)
