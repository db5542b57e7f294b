"""The walks are dealt out to the flats at random, again and again, and each deal's F is kept."""

from typing import Any

import numpy as np

import adjr2
from _tooling.apps.explorers.dragged import FLATS
from _tooling.common.numbers import show
from _tooling.common.plot import Plot
from _tooling.page.store import cached
from adjr2 import f_density

SHUFFLES, BIN = 2000, 0.25
_PLOT = Plot(across=(0, 8), up=(0, 1.6), height=205, left=8)
_SIZES = {"n": len(FLATS["flat"]), "k": 1}


def dealt(order: str) -> adjr2.Comparison:
    """`order` names, for each flat in turn, the flat whose walk it is given."""
    walks = [FLATS["walk"][FLATS["flat"].index(name)] for name in order]
    data = FLATS | {"walk": walks}
    return adjr2.compare_data(data, response="rent", reduced=["area"], added=["walk"])


def deals() -> dict[str, Any]:
    def compute() -> dict[str, Any]:
        draw = np.random.default_rng(3)
        orders = ["".join(draw.permutation(FLATS["flat"])) for _ in range(SHUFFLES)]
        found = [dealt(order) for order in orders]
        removed = np.cumsum([(c.sse_reduced or 0) - (c.sse_full or 0) for c in found])
        averages = [show(total / count, 1) for count, total in enumerate(removed.tolist(), 1)]
        return {"orders": orders, "f": [show(c.f, 3, f=True) for c in found], "averages": averages}

    return cached("explorer-shuffle", "", compute, folders=["apps/explorers", "common"])


_REAL = dealt("".join(FLATS["flat"]))
SETTINGS = {
    "plot": _PLOT,
    "bin": BIN,
    "deals": deals,
    "walks": dict(zip(FLATS["flat"], FLATS["walk"], strict=True)),
    "real_f": show(_REAL.f, 3),
    "mean_square": show(_REAL.mse_reduced, 1),
    "critical": adjr2.thresholds(**_SIZES)["f_test"],
    "chance": show(100 * adjr2.chance_of_rise(**_SIZES), 1),
    "curve": [(f, f_density(f=f, **_SIZES)) for f in np.geomspace(0.055, _PLOT.across[1], 40)],
}
STAND_IN = "shuffled_f", "from _tooling.apps.explorers.shuffle import SETTINGS as settings"
