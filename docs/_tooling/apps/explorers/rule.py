"""The full model's SSE moves, and F, the mean squares and adjusted R² cross together."""

from typing import Any

import adjr2
from _tooling.apps.explorers.explorer import Explorer, Positions, Sliders, State, Track
from _tooling.common.notation import HEADLINES
from _tooling.common.numbers import show
from _tooling.figures.models import known

K = 2
SSE_REDUCED = 120
SST = 200
# With each of these sample sizes the reduced model's degrees of freedom divide its SSE. The tie is
# then at a whole number, which the slider can reach.
ROWS = [7, 8, 9, 11, 13, 15, 18, 23, 33, 43, 63]

START_SSE = 100
START_ROWS = 15

_F_TRACK = Track(0, 4)
_ADJUSTED_TRACK = Track(-0.25, 1)
_RELATIONS_TO_ONE = {"rises": "> 1", "unchanged": "exactly", "falls": "< 1"}


def compare(n: int, sse_full: float) -> adjr2.Comparison:
    return adjr2.compare(n=n, k=K, sse_reduced=SSE_REDUCED, sse_full=sse_full, sst=SST)


def states() -> dict[Positions, State]:
    """The sliders give the full model's SSE, and a place in the list of sample sizes."""
    found: dict[Positions, State] = {}
    for place, n in enumerate(ROWS):
        for sse_full in range(SSE_REDUCED + 1):
            found[sse_full, place] = _state(n, sse_full)
    return found


def _state(n: int, sse_full: int) -> State:
    comparison = compare(n, sse_full)
    if comparison.f is None:  # A perfect fit has no F.
        relation = ""
        at_f = _F_TRACK.percent(0)
    else:
        relation = _RELATIONS_TO_ONE[comparison.verdict]
        at_f = _F_TRACK.percent(comparison.f)
    mse_reduced = known(comparison.mse_reduced)
    mse_full = known(comparison.mse_full)
    adjusted_reduced = known(comparison.adj_r2_reduced)
    adjusted_full = known(comparison.adj_r2_full)
    # The full model's mean square is at most 4/3 of the reduced model's, with the fewest rows.
    mse_track = Track(0, 1.4 * mse_reduced)
    return {
        "n": str(n),
        "sse": str(sse_full),
        "df": str(comparison.df_full),
        "tie": show(comparison.sse_break_even, 0),
        "relation": relation,
        "f": show(comparison.f, 3),
        "at_f": at_f,
        "verdict": str(comparison.verdict),
        "sentence": HEADLINES[comparison.verdict],
        "mse_reduced": show(mse_reduced, 2),
        "adj_reduced": show(adjusted_reduced),
        "at_mse_reduced": mse_track.percent(mse_reduced),
        "at_adj_reduced": _ADJUSTED_TRACK.percent(adjusted_reduced),
        "mse_full": show(mse_full, 2),
        "adj_full": show(adjusted_full),
        "at_mse_full": mse_track.percent(mse_full),
        "at_adj_full": _ADJUSTED_TRACK.percent(adjusted_full),
    }


def template_values() -> dict[str, Any]:
    return {
        "k": K,
        "sse_reduced": SSE_REDUCED,
        "sst": SST,
        "last_size": len(ROWS) - 1,
        "at_one": _F_TRACK.percent(1),
        "at_zero": _ADJUSTED_TRACK.percent(0),
    }


EXPLORER = Explorer(
    "rule",
    "When does adjusted R² rise?",
    template_values,
    Sliders(states, start=(START_SSE, ROWS.index(START_ROWS))),
)
