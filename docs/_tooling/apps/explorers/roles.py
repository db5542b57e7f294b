"""A third variable joins the walk and the rent, as a common cause, a mediator or a consequence."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

import adjr2
from _tooling.apps.explorers.explorer import Explorer, Positions, Sliders, State, Track
from _tooling.common.added_variable import Array
from _tooling.common.numbers import show
from _tooling.figures.models import known

FLATS = 20_000  # So many that luck hardly moves an estimate.
TRUE_EFFECT = -0.25  # Of one minute's walk on the rent, by all paths together.
STRONGEST = 10  # The slider's last position.
START_STRENGTH = 7

EFFECT_TRACK = Track(0.05, -0.55)  # It runs backwards, so that a larger effect is a longer bar.
_SCORE_TRACK = Track(0, 1)
_WALK_SPREAD = 5  # Its standard deviation, in minutes.
_RENT_ERROR = 1.5  # The standard deviation of what nothing explains.

# Three unrelated columns of standard normal noise. Every town is made from the same three.
_OWN_WALK, _OWN_THIRD, _OWN_RENT = np.random.default_rng(1).standard_normal((3, FLATS))

Town = dict[str, Array]  # The walk, the rent and the third variable, each about its mean.


def _with_common_cause(strength: float) -> Town:
    shops = _OWN_THIRD
    walk = _WALK_SPREAD * (_OWN_WALK - strength * shops) / np.hypot(1, strength)
    rent = TRUE_EFFECT * walk + 2 * strength * shops + _RENT_ERROR * _OWN_RENT
    return {"walk": walk, "third": shops, "rent": rent}


def _with_mediator(strength: float) -> Town:
    walk = _WALK_SPREAD * _OWN_WALK
    shops_per_minute = -0.125 * strength
    rent_per_shop = 2 * strength
    shops = shops_per_minute * walk + _OWN_THIRD
    direct_effect = TRUE_EFFECT - shops_per_minute * rent_per_shop
    rent = direct_effect * walk + rent_per_shop * shops + _RENT_ERROR * _OWN_RENT
    return {"walk": walk, "third": shops, "rent": rent}


def _with_consequence(strength: float) -> Town:
    walk = _WALK_SPREAD * _OWN_WALK
    rent = TRUE_EFFECT * walk + _RENT_ERROR * _OWN_RENT
    deposit = 2 * strength * rent + _OWN_THIRD
    return {"walk": walk, "third": deposit, "rent": rent}


class Role(NamedTuple):
    name: str
    third: str  # What the third variable is.
    town: Callable[[float], Town]  # From the strength of its links, between 0 and 1.


ROLES = [
    Role("common cause", "shops", _with_common_cause),
    Role("mediator", "shops", _with_mediator),
    Role("consequence", "deposit", _with_consequence),
]


class Estimates(NamedTuple):
    """Without the third variable, and with it."""

    comparison: adjr2.Comparison
    walk_reduced: float
    walk_full: float


def estimates(role: Role, strength: int) -> Estimates:
    town = role.town(strength / STRONGEST)
    reduced = adjr2.fit(town, response="rent", predictors=["walk"])
    full = adjr2.fit(town, response="rent", predictors=["walk", "third"])
    return Estimates(
        comparison=adjr2.compare_data(town, response="rent", reduced=["walk"], added=["third"]),
        walk_reduced=known(reduced.coefficients["walk"]),
        walk_full=known(full.coefficients["walk"]),
    )


def states() -> dict[Positions, State]:
    """The controls give a place in the list of roles, and the strength of the links."""
    found: dict[Positions, State] = {}
    for place, role in enumerate(ROLES):
        for strength in range(1, STRONGEST + 1):
            found[place, strength] = _state(role, strength)
    return found


def _state(role: Role, strength: int) -> State:
    comparison, walk_reduced, walk_full = estimates(role, strength)
    is_closer = abs(walk_full - TRUE_EFFECT) < abs(walk_reduced - TRUE_EFFECT)
    return {
        "role": role.name,
        "third": role.third,
        "strength": str(strength),
        "verdict": str(comparison.verdict),
        "direction": "towards" if is_closer else "away from",
        "adj_reduced": show(comparison.adj_r2_reduced, 2),
        "at_adj_reduced": _SCORE_TRACK.percent(known(comparison.adj_r2_reduced)),
        "adj_full": show(comparison.adj_r2_full, 2),
        "at_adj_full": _SCORE_TRACK.percent(known(comparison.adj_r2_full)),
        "walk_reduced": show(walk_reduced, 2),
        "at_walk_reduced": EFFECT_TRACK.percent(walk_reduced),
        "walk_full": show(walk_full, 2),
        "at_walk_full": EFFECT_TRACK.percent(walk_full),
    }


def template_values() -> dict[str, Any]:
    return {
        "roles": [role.name for role in ROLES],
        "strongest": STRONGEST,
        "truth": show(TRUE_EFFECT, 2),
        "at_truth": EFFECT_TRACK.percent(TRUE_EFFECT),
        "at_zero": EFFECT_TRACK.percent(0),
    }


EXPLORER = Explorer(
    "roles",
    "What does a third variable do?",
    template_values,
    Sliders(states, start=(0, START_STRENGTH)),
)
