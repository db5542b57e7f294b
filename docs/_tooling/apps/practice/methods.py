"""For a value of a block: how it is worked out by hand, and how that goes wrong.

What a question gave is known from the call that its block makes.
"""

from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from _tooling.apps.practice import hints, routes, slips
from _tooling.apps.practice.model import Model, full_model, reduced_model
from _tooling.apps.practice.slips import Slip
from _tooling.page.execute import Call, Run
from adjr2 import Comparison


@dataclass(frozen=True)
class Method:
    routes: list[str] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)
    hint: str = ""  # If the usual one for this quantity would not fit.


def method_for(quantity: str, variable: str, run: Run) -> Method:
    """The method for a quantity, which is empty if none is known.

    A quantity of a comparison is that of the one in `variable`, or else of the block's last.
    """
    last_arguments = {call.function: call.arguments for call in run.calls}
    if quantity == "bic" and "thresholds" in last_arguments:
        return _of_bic(last_arguments["thresholds"])
    comparing = _calls_that_compare(run, variable)
    if comparing:
        return _of_comparison(quantity, comparing[-1])
    if quantity == "adj_r2" and "adjusted_r2" in last_arguments:
        return _of_one_model(last_arguments["adjusted_r2"])
    return Method()


def _calls_that_compare(run: Run, variable: str) -> list[Call]:
    """Those that gave a comparison or, if a variable is named, the comparison in it."""
    calls = [call for call in run.calls if isinstance(call.result, Comparison)]
    if variable:
        return [call for call in calls if call.result is run.variables.get(variable)]
    return calls


def _of_bic(given: dict[str, Any]) -> Method:
    """From the arguments of `thresholds`."""
    n = given["n"]
    k = given["k"]
    q = given.get("q", 1)
    return Method(routes.of_bic(n, q, df=n - k - q - 1), slips.for_bic(n, k, q))


def _of_one_model(given: dict[str, Any]) -> Method:
    """From the arguments of `adjusted_r2`."""
    n = given["n"]
    k = given["k"]
    r2 = given.get("r2")
    if r2 is not None:
        return Method(routes.of_adjusted_from_r2(n, k, r2), slips.for_one_model(n, k, r2))
    sse = given["sse"]
    sst = given["sst"]
    return Method(routes.of_adjusted(n, k, sse, sst), slips.for_one_model(n, k, 1 - sse / sst))


def _of_comparison(quantity: str, call: Call) -> Method:
    c: Comparison = call.result
    if quantity == "f":
        return _of_f(call)
    if quantity == "sse_break_even":
        return _of_break_even(c)
    if quantity == "sse_full":
        return Method(slips=slips.for_sse_full(c))
    if quantity == "df_full":
        return Method(slips=slips.for_df_full(c))
    if quantity == "q":
        return Method(slips=slips.for_q(c))
    return _of_either_model(quantity, c)


def _of_f(call: Call) -> Method:
    c: Comparison = call.result
    if c.f is None:
        return Method()
    known_slips = slips.for_f(c)
    if call.function == "compare_s":
        reduced = call.arguments["s_reduced"]
        full = call.arguments["s_full"]
        known_slips += slips.for_f_from_s(float(reduced), float(full), c.q, c.df_full)
        return Method(routes.of_f_from_s(reduced, full, c.q, c.df_full), known_slips)
    if c.sse_reduced is not None and c.sse_full is not None:
        ways = routes.of_f(c.sse_reduced, c.sse_full, c.q, c.df_full)
        if c.sst:
            ways += routes.of_f_by_way_of_r2(c.sse_reduced, c.sse_full, c.sst, c.q, c.df_full)
        return Method(ways, known_slips)
    if c.r2_reduced is not None and c.r2_full is not None:
        ways = routes.of_f_from_r2(c.r2_reduced, c.r2_full, c.q, c.df_full)
        return Method(ways, known_slips, hints.F_FROM_R2)
    return Method([f"{sqrt(c.f)} ** 2"], known_slips, hints.F_FROM_T)


def _of_break_even(c: Comparison) -> Method:
    ways = routes.of_break_even(c.sse_reduced, c.q, c.df_full) if c.sse_reduced else []
    return Method(ways, slips.for_break_even(c))


def _of_either_model(quantity: str, c: Comparison) -> Method:
    """The method for r2_reduced, r2_full, adj_r2_reduced or adj_r2_full."""
    if quantity.endswith("_full"):
        own, other = full_model(c), reduced_model(c)
    else:
        own, other = reduced_model(c), full_model(c)
    if quantity == f"r2_{own.name}":
        return Method(_routes_to_r2(c, own), slips.for_r2(c, own, other))
    if quantity == f"adj_r2_{own.name}":
        return Method(_routes_to_adjusted(c, own), slips.for_adjusted(c, own, other))
    return Method()


def _routes_to_r2(c: Comparison, model: Model) -> list[str]:
    if model.sse is not None and c.sst:
        return routes.of_r2(model.sse, c.sst)
    return []


def _routes_to_adjusted(c: Comparison, model: Model) -> list[str]:
    if model.sse is not None and c.sst:
        return routes.of_adjusted(c.n, model.slopes, model.sse, c.sst)
    if model.r2 is not None:
        return routes.of_adjusted_from_r2(c.n, model.slopes, model.r2)
    return []
