"""For a value of a block: how it is worked out by hand, and how that goes wrong.

What a question gave is known from the call that its block makes.
"""

from dataclasses import dataclass, field
from math import sqrt

from _tooling.apps.practice import routes, slips
from _tooling.apps.practice.slips import Slip
from _tooling.page.execute import Call, Run
from adjr2 import Comparison

_FROM_T = "For one predictor, F is the square of its estimate over its standard error."
_FROM_R2 = "Divide the gain in R² for each added slope by (1 − R²)/ν, of the full model."


@dataclass
class Method:
    routes: list[str] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)
    hint: str = ""  # If the usual one for this quantity would not fit.


def method_for(name: str, variable: str, run: Run) -> Method:
    """Of the comparison in `variable` or, without one, of the block's last."""
    last_call = {call.function: call.arguments for call in run.calls}
    if name == "bic" and "thresholds" in last_call:
        given = last_call["thresholds"]
        n, k, q = given["n"], given["k"], given.get("q", 1)
        return Method(routes.of_bic(n, q, n - k - q - 1), list(slips.for_bic(n, k, q)))
    calls = [call for call in run.calls if isinstance(call.result, Comparison)]
    if variable:
        calls = [call for call in calls if call.result is run.variables.get(variable)]
    if calls:
        return _of_comparison(name, calls[-1])
    if name == "adj_r2" and "adjusted_r2" in last_call:
        return _of_one_model(**last_call["adjusted_r2"])
    return Method()


def _of_one_model(
    n: int, k: int, r2: float | None = None, sse: float = 0, sst: float = 1
) -> Method:
    if r2 is not None:
        return Method(routes.of_adjusted_from_r2(n, k, r2), list(slips.for_one_model(n, k, r2)))
    return Method(
        routes.of_adjusted(n, k, sse, sst), list(slips.for_one_model(n, k, 1 - sse / sst))
    )


def _of_comparison(name: str, call: Call) -> Method:
    c: Comparison = call.result
    method = Method(slips=list(slips.for_comparison(name, c)))
    if name == "f":
        _add_ways_to_f(method, call)
    elif name in ("adj_r2_reduced", "adj_r2_full", "r2_reduced", "r2_full"):
        method.routes = _routes_to_score(name, c)
    elif name == "sse_break_even" and c.sse_reduced:
        method.routes = routes.of_break_even(c.sse_reduced, c.q, c.df_full)
    return method


def _add_ways_to_f(method: Method, call: Call) -> None:
    c: Comparison = call.result
    if c.f is None:
        return
    if call.function == "compare_s":
        old, new = call.arguments["s_reduced"], call.arguments["s_full"]
        method.routes = routes.of_f_from_s(old, new, c.q, c.df_full)
        method.slips += slips.for_f_from_s(float(old), float(new), c.q, c.df_full)
    elif c.sse_reduced is not None and c.sse_full is not None:
        method.routes = routes.of_f(c.sse_reduced, c.sse_full, c.q, c.df_full)
        if c.sst:
            old, new = (f"(1 - {sse} / {c.sst})" for sse in (c.sse_reduced, c.sse_full))
            method.routes += routes.of_f_from_r2(old, new, c.q, c.df_full)[:2]
    elif c.r2_reduced is not None and c.r2_full is not None:
        method.routes = routes.of_f_from_r2(c.r2_reduced, c.r2_full, c.q, c.df_full)
        method.hint = _FROM_R2
    else:
        method.routes = [f"{sqrt(c.f)} ** 2"]
        method.hint = _FROM_T


def _routes_to_score(name: str, c: Comparison) -> list[str]:
    if name.endswith("full"):
        slopes, sse, r2 = c.k + c.q, c.sse_full, c.r2_full
    else:
        slopes, sse, r2 = c.k, c.sse_reduced, c.r2_reduced
    adjusted = name.startswith("adj")
    if sse is not None and c.sst:
        return routes.of_adjusted(c.n, slopes, sse, c.sst) if adjusted else routes.of_r2(sse, c.sst)
    if r2 is not None and adjusted:
        return routes.of_adjusted_from_r2(c.n, slopes, r2)
    return []
