"""Samples are drawn from a population whose R² is known, and their two scores pile up."""

from typing import Any, NamedTuple

import numpy as np

import adjr2
from _tooling.apps.explorers.explorer import Explorer, Positions, Sliders, State, Track
from _tooling.common.added_variable import Array
from _tooling.common.numbers import show

K = 5
COUNTS = [1, 2, 3, 5, 10, 30, 100, 300, 2000]  # How many samples have been drawn.
ROWS = [15, 30, 100, 300]
POPULATION_R2 = [0, 0.1, 0.3, 0.5, 0.8]

START_ROWS = 30
START_POPULATION_R2 = 0.3

# No adjusted R² from so few rows can be less than this track's start.
TRACK = Track(-0.6, 1)
BINS = 40
# The first samples are bricks of one size, so that the pile is seen to grow.
_BRICKS = 8
_PREDICTORS = [f"x{number}" for number in range(K)]


class Scores(NamedTuple):
    """Each has an entry for each sample."""

    r2: Array
    adj_r2: Array


def scores(n: int, population_r2: float) -> Scores:
    """Only the first predictor matters. The scores are distributed as if all shared its effect."""
    generator = np.random.default_rng(2)
    fits = []
    for _ in range(COUNTS[-1]):
        error, *predictors = generator.standard_normal((K + 1, n))
        y = np.sqrt(population_r2) * predictors[0] + np.sqrt(1 - population_r2) * error
        data = dict(zip(_PREDICTORS, predictors, strict=True), y=y)
        fits.append(adjr2.fit(data, response="y", predictors=_PREDICTORS))
    return Scores(np.array([fit.r2 for fit in fits]), np.array([fit.adj_r2 for fit in fits]))


def states() -> dict[Positions, State]:
    """The sliders give places in the lists of counts, sample sizes and populations."""
    found: dict[Positions, State] = {}
    for size, n in enumerate(ROWS):
        for population, truth in enumerate(POPULATION_R2):
            r2, adj_r2 = scores(n, truth)
            for step, count in enumerate(COUNTS):
                so_far = Scores(r2[:count], adj_r2[:count])
                found[step, size, population] = _state(n, truth, so_far)
    return found


def _state(n: int, truth: float, so_far: Scores) -> State:
    state = {
        "count": f"{len(so_far.r2):,}",
        "n": str(n),
        "truth": show(truth, 1),
        "at_truth": TRACK.percent(truth),
    }
    piles = {name: _counts_in_bins(values) for name, values in so_far._asdict().items()}
    tallest = max(_BRICKS, *(pile.max() for pile in piles.values()))
    for name, values in so_far._asdict().items():
        state[f"mean_{name}"] = show(values.mean(), 2)
        state[f"at_mean_{name}"] = TRACK.percent(values.mean())
        state[f"pile_{name}"] = _outline(100 * piles[name] / tallest)
    return state


def _counts_in_bins(values: Array) -> Array:
    counts, _ = np.histogram(values, bins=BINS, range=(TRACK.low, TRACK.high))
    return counts.astype(float)


def _outline(heights: Array) -> str:
    """An SVG path around the bars, each one unit wide. Even one sample makes a bar that shows."""
    filled = np.flatnonzero(heights)
    first, last = filled[0], filled[-1]
    tops = "".join(f"V{height:.0f}h1" for height in np.ceil(heights[first : last + 1]))
    return f"M{first} 0{tops}V0z"


def template_values() -> dict[str, Any]:
    return {
        "k": K,
        "bins": BINS,
        "ticks": {show(tick, 1, trim=True): TRACK.percent(tick) for tick in (-0.5, 0, 0.5, 1)},
        "last_count": len(COUNTS) - 1,
        "last_size": len(ROWS) - 1,
        "last_population": len(POPULATION_R2) - 1,
    }


_START = (0, ROWS.index(START_ROWS), POPULATION_R2.index(START_POPULATION_R2))
EXPLORER = Explorer(
    "samples",
    "What do R² and adjusted R² estimate?",
    template_values,
    Sliders(states, start=_START),
)
