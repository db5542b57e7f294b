"""The walks are dealt out to the flats at random, again and again, and each deal's F is kept."""

from typing import Any, TypedDict

import numpy as np

import adjr2
from _tooling.apps.explorers.explorer import Explorer
from _tooling.common.numbers import show
from _tooling.common.plot import Plot
from _tooling.figures.models import known
from _tooling.page.store import cached

SHUFFLES = 2000
BIN = 0.25  # The width of a bar of the histogram.
GREATEST_F = 8  # A greater F is counted in the last bar.
GREATEST_DENSITY = 1.6
PLOT = Plot(across=(0, GREATEST_F), up=(0, GREATEST_DENSITY), height=205, left=8)

# The density is infinite at 0, so its curve starts where it enters the plot.
_LEAST_F_DRAWN = 0.055

_FLATS = adjr2.flats()
_WALK_OF_FLAT = dict(zip(_FLATS["flat"], _FLATS["walk"], strict=True))
_N = len(_WALK_OF_FLAT)
_K = 1

CRITICAL_VALUE = known(adjr2.thresholds(n=_N, k=_K)["f_test"])


class Deals(TypedDict):
    """Each list has an entry for each shuffle. The numbers are text, ready to be shown."""

    orders: list[str]
    f: list[str]
    averages: list[str]  # The SSE removed, on average over the shuffles so far.


def dealt(order: str) -> adjr2.Comparison:
    """`order` names, for each flat in turn, the flat whose walk it is given."""
    data = _FLATS | {"walk": [_WALK_OF_FLAT[flat] for flat in order]}
    return adjr2.compare_data(data, response="rent", reduced=["area"], added=["walk"])


def deals() -> Deals:
    return cached("explorer-shuffle", "", _shuffle, folders=["apps/explorers", "common"])


def _shuffle() -> Deals:
    generator = np.random.default_rng(3)
    found = Deals(orders=[], f=[], averages=[])
    total_removed = 0.0
    for count in range(1, SHUFFLES + 1):
        order = "".join(generator.permutation(_FLATS["flat"]))
        comparison = dealt(order)
        total_removed += known(comparison.sse_reduced) - known(comparison.sse_full)
        found["orders"].append(order)
        found["f"].append(show(comparison.f, 3, f=True))
        found["averages"].append(show(total_removed / count, 1))
    return found


def density_curve() -> dict[float, float]:
    """The F density at values of F that crowd near zero, where it is steep."""
    f_values = np.geomspace(_LEAST_F_DRAWN, GREATEST_F, 40).tolist()
    return {f: adjr2.f_density(f=f, n=_N, k=_K) for f in f_values}


def template_values() -> dict[str, Any]:
    real = dealt("".join(_FLATS["flat"]))
    real_f = show(real.f, 3)
    for_the_script = {
        **deals(),
        "walks": _WALK_OF_FLAT,
        "bin": BIN,
        "end": GREATEST_F,
        "critical": CRITICAL_VALUE,
        "realF": real_f,
    }
    return {
        "for_the_script": for_the_script,
        "plot": PLOT,
        "greatest_f": GREATEST_F,
        "greatest_density": GREATEST_DENSITY,
        "curve": density_curve(),
        "walks": _WALK_OF_FLAT,
        "real_f": real_f,
        "real_f_shown": show(real.f, trim=True),
        "real_p": show(100 * known(real.p_value), 1),
        "critical": CRITICAL_VALUE,
        "critical_shown": show(CRITICAL_VALUE, 2),
        "chance_of_rise": show(100 * adjr2.chance_of_rise(n=_N, k=_K), 1),
        "mse_reduced": show(real.mse_reduced, 1),
    }


EXPLORER = Explorer("shuffle", "What F does luck alone give?", template_values)
