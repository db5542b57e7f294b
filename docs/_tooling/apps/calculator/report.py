"""The calculator's report, written by the same code at build time and in the browser.

As in the lessons, `c` is a comparison of a reduced model with a full one.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf, isclose
from typing import Any

import adjr2
from _tooling.apps.calculator import pictures, typeset
from _tooling.common import working
from _tooling.common.notation import HEADLINES
from _tooling.common.numbers import show, show_figures, show_p, show_statistic, with_minus_signs
from _tooling.common.templates import render
from adjr2 import Comparison, formulas

# What was passed to one of adjr2's `compare` functions.
Arguments = Mapping[str, Any]

# The thresholds that the two degrees of freedom settle. The others depend on the rows too.
_KNOWN_WITHOUT_ROWS = ("adjusted_r2", "cp", "f_test")
_POPULATION = "Population’s R², 95% interval"
# Below this, four decimal places would leave a sum of squares fewer than three figures.
_SMALL_SSE = 0.01
# Within this of a typed zero, a value is that zero. A relative tolerance would allow nothing.
_ROUNDING_ERROR_AT_ZERO = 1e-15


@dataclass(frozen=True)
class Replacement:
    """A typed figure that no fit could give, and the possible one that adjr2 used instead.

    adjr2 does this only if the possible figure rounds to the typed one.
    """

    typed: str
    used: str
    was_too_high: bool


@dataclass(frozen=True)
class Doubt:
    """The range of F that the typed figures allow, given that they were rounded.

    It spans 1, so the verdict could be either. `high` is None if F has no upper limit.
    """

    low: str
    high: str | None


def of_two_models(c: Comparison, arguments: Arguments, rows_known: bool) -> str:
    """The report on a reduced model and a full one."""
    results = {
        "Partial F": show_statistic(c.f),
        "p-value": show_p(c.p_value),
        "Adjusted R², reduced": _if_determined(c.adj_r2_reduced),
        "Adjusted R², full": _if_determined(c.adj_r2_full),
        "Change in R²": _if_determined(c.r2_change),
        "Partial r²": show(c.partial_r2),
        "Cohen’s f²": show(c.f2),
        "Break-even SSE": _break_even(c),
    }
    headline = f"Adjusted R² {HEADLINES[c.verdict]}"
    steps = _steps_of_two_models(c, _as_typed(arguments))
    return _report(c, arguments, headline, results, steps, rows_known)


def of_one_model(c: Comparison, arguments: Arguments) -> str:
    """The report on one model, which is the full one of a comparison with the mean."""
    results = {
        "R²": show(c.r2_full),
        "Adjusted R²": show(c.adj_r2_full),
        "Overall F": show_statistic(c.f),
        "p-value": show_p(c.p_value),
        "Cohen’s f²": show(c.f2),
        _POPULATION: _interval_for_the_population(c),
    }
    # The headline gives the one that the reader did not type.
    wanted = "R²" if "adj_r2_full" in arguments else "Adjusted R²"
    headline = f"{wanted} = {results[wanted]}"
    steps = working.one_model(c, _as_typed(arguments))
    return _report(c, arguments, headline, results, steps, rows_known=True)


def _report(
    c: Comparison,
    arguments: Arguments,
    headline: str,
    results: Mapping[str, str],
    steps: list[working.Step],
    rows_known: bool,
) -> str:
    density = None
    gauges = []
    if c.f is not None:
        thresholds = adjr2.thresholds(n=c.n, k=c.k, q=c.q)
        if not rows_known:
            thresholds = {name: thresholds[name] for name in _KNOWN_WITHOUT_ROWS}
        defined = {name: value for name, value in thresholds.items() if value is not None}
        density = pictures.density(c.f, c.q, c.df_full, critical=defined["f_test"])
        gauges = pictures.gauges(c.f, defined)
    return render(
        "apps/calculator/templates/report.html",
        verdict=c.verdict,
        headline=headline,
        doubt=_doubt(arguments),
        replacements=_replacements(c, arguments),
        named=results,
        is_of_one_model=_POPULATION in results,
        steps=steps,
        pieces=typeset.pieces,
        density=density,
        gauges=gauges,
    )


def _steps_of_two_models(c: Comparison, given: working.Given) -> list[working.Step]:
    if "f" in given:  # It came with its degrees of freedom, so they need no counting.
        return working.from_f(c, given)
    steps = working.solution(c, given)
    gives_each_adjusted_r2 = "sse_full" in given or "r2_full" in given
    if gives_each_adjusted_r2 and c.f is not None:
        if c.adj_r2_reduced is not None:
            steps.append(working.adjusted(c.n, c.df_reduced, c.adj_r2_reduced, given, "reduced"))
        if c.adj_r2_full is not None:
            steps.append(working.adjusted(c.n, c.df_full, c.adj_r2_full, given, "full"))
    return steps


def _doubt(arguments: Arguments) -> Doubt | None:
    """The range of F, or None if the verdict holds however the figures were rounded."""
    figures = {name: value for name, value in arguments.items() if name != "sst"}  # Not in F.
    low, high = adjr2.f_range(**figures)
    if not low < 1 < high:
        return None
    return Doubt(low=show(low, f=True), high=None if high == inf else show(high, f=True))


def _replacements(c: Comparison, arguments: Arguments) -> list[Replacement]:
    values_used = {"adj_r2_reduced": c.adj_r2_reduced, "adj_r2_full": c.adj_r2_full}
    if c.mse_full is not None:
        values_used["s_full"] = formulas.s(mse=c.mse_full)
    replacements = []
    for name, used in values_used.items():
        if name not in arguments or used is None:
            continue
        typed = arguments[name]
        if not isclose(used, typed, abs_tol=_ROUNDING_ERROR_AT_ZERO):
            replacement = Replacement(
                typed=with_minus_signs(str(typed)),
                used=show_figures(used, 4),
                was_too_high=typed > used,
            )
            replacements.append(replacement)
    return replacements


def _interval_for_the_population(c: Comparison) -> str:
    assert c.r2_full is not None  # Beside the mean alone, any of a model's figures gives its R².
    try:
        population = adjr2.population_r2(n=c.n, k=c.q, r2=c.r2_full)
    except adjr2.InputError:  # There are too few rows, or far too many.
        return "not available"
    return f"{show(population.low)} to {show(population.high)}"


def _if_determined(value: float | None) -> str:
    return "not determined" if value is None else show(value)


def _break_even(c: Comparison) -> str:
    """The break-even SSE in the reader's units or, where those are not known, as a percentage."""
    if c.sse_break_even is None:
        percent = 100 * c.df_full / c.df_reduced
        return f"{show(percent, 2, trim=True)}% of the reduced SSE"
    if 0 < c.sse_break_even < _SMALL_SSE:
        return show_figures(c.sse_break_even, 5)
    return show(c.sse_break_even, trim=True)


def _as_typed(arguments: Arguments) -> dict[str, str]:
    """Each figure as text, in brackets where a formula would otherwise misread it."""
    given = {}
    for name, value in arguments.items():
        text = with_minus_signs(str(value))
        is_fraction = isinstance(value, Fraction) and value.denominator != 1
        if value < 0 or is_fraction:
            text = f"({text})"
        given[name] = text
    return given
