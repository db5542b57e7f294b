"""The calculator's report, written by the same code at build time and in the browser."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf, isclose, sqrt
from typing import Any

import adjr2
from _tooling.apps.calculator import pictures
from _tooling.common import working
from _tooling.common.markup import Html, figures, joined, tag
from _tooling.common.notation import HEADLINES
from _tooling.common.numbers import show, show_figures, show_p, show_statistic
from adjr2 import Comparison

Arguments = Mapping[str, Any]


def of_two_models(c: Comparison, arguments: Arguments, rows_known: bool) -> Html:
    given = _as_typed(arguments)
    results = {"Partial F": show_statistic(c.f), "p-value": show_p(c.p_value)}
    steps = working.solution(c, given)["f" in given :]
    for model in ("reduced", "full"):
        score, df = getattr(c, f"adj_r2_{model}"), getattr(c, f"df_{model}")
        results[f"Adjusted R², {model}"] = _if_determined(score)
        if score is not None and c.f is not None and given.keys() & {"sse_full", "r2_full"}:
            steps.append(working.adjusted(c.n, df, score, given, model))
    results["Change in R²"] = _if_determined(c.r2_change)
    results["Partial r²"] = show(c.partial_r2)
    share = f"{show(100 * c.df_full / c.df_reduced, 2, trim=True)}% of the reduced SSE"
    results["Break-even SSE"] = share if c.sse_break_even is None else _size(c.sse_break_even)
    headline = f"Adjusted R² {HEADLINES[c.verdict]}"
    return _report(c, arguments, headline, results, steps, rows_known)


def of_one_model(c: Comparison, arguments: Arguments) -> Html:
    results = {"R²": show(c.r2_full), "Adjusted R²": show(c.adj_r2_full)}
    results |= {"Overall F": show_statistic(c.f), "p-value": show_p(c.p_value)}
    wanted = "R²" if "adj_r2_full" in arguments else "Adjusted R²"
    steps = working.one_model(c, _as_typed(arguments))
    return _report(c, arguments, f"{wanted} = {results[wanted]}", results, steps, True)


def _report(
    c: Comparison,
    arguments: Arguments,
    headline: str,
    results: Mapping[str, str],
    steps: list[working.Step],
    rows_known: bool,
) -> Html:
    low, high = adjr2.f_range(**{name: value for name, value in arguments.items() if name != "sst"})
    close = low < 1 < high
    span = "upwards" if high == inf else f"to {show(high, f=True)}"
    replaced = _replaced(c, arguments)
    caution = (
        f"Values that round to your figures give any F from {show(low, f=True)} {span}, "
        "on both sides of 1. If you know more digits, type them, even zeros."
    )
    if not replaced:
        caution = f"This result takes your figures as exact. {caution}"
    doubt = close and tag("small", " Too close to call, if your figures are rounded")
    return joined(
        tag("p.verdict", headline, doubt, data_value=c.verdict),
        [tag("p.caution", words) for words in replaced],
        close and tag("p.caution", caution),
        figures(results),
        tag("h2", "The working"),
        Html(working.as_html(*steps)),
        _pictures(c, rows_known),
    )


def _replaced(c: Comparison, arguments: Arguments) -> list[str]:
    """adjr2 takes a figure that is impossible only by its rounding as the nearest possible."""
    used = {
        "adj_r2_reduced": c.adj_r2_reduced,
        "adj_r2_full": c.adj_r2_full,
        "s_full": None if c.mse_full is None else sqrt(c.mse_full),
    }
    sentences = []
    for name, value in used.items():
        if name not in arguments or value is None or isclose(value, arguments[name], abs_tol=1e-15):
            continue
        typed = str(arguments[name]).replace("-", "−")
        way = "higher" if name == "s_full" else "lower"
        sentences.append(
            f"Your {typed} is {way} than even predictors that explain nothing could give, so it "
            f"must have been rounded. This result uses {show_figures(value, 4)} in its place, the "
            "nearest value that is possible."
        )
    return sentences


def _pictures(c: Comparison, rows_known: bool) -> list[Html]:
    if c.f is None:
        return []
    demands = adjr2.thresholds(n=c.n, k=c.k, q=c.q)
    known = {x: demands[x] for x in demands if rows_known or x in ("adjusted_r2", "cp", "f_test")}
    return [
        pictures.density(c.f, c.q, c.df_full, demands["f_test"] or 1),
        pictures.scale(c.f, known),
    ]


def _if_determined(value: float | None) -> str:
    return "not determined" if value is None else show(value)


def _size(value: float) -> str:
    """A sum of squares has the reader's units, so it may be far below four decimal places."""
    return show_figures(value, 5) if 0 < value < 0.01 else show(value, trim=True)


def _as_typed(arguments: Arguments) -> dict[str, str]:
    """Bracketed where a formula would otherwise misread them."""
    return {
        name: (f"({value})" if bracket else str(value)).replace("-", "−")
        for name, value in arguments.items()
        for bracket in [value < 0 or (isinstance(value, Fraction) and value.denominator != 1)]
    }
