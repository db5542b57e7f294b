"""The size and direction of each added term's effect, in the units of the table.

These say what goes with what. Nothing in a table shows what causes what.
"""

from math import expm1, log

from _tooling.apps.your_data.coefficients import (
    Coefficient,
    Estimate,
    baseline_of,
    coefficients_of,
    estimate_of,
    to_suit,
)
from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.phrases import listed
from _tooling.apps.your_data.terms import Term, Variable, parts_of
from adjr2 import Fit

PERCENT_STEP = 10  # The effect of a logged predictor is given for a value so much higher.

_MOST_LEVELS_DESCRIBED = 6
_LARGEST_LOG_AS_A_PERCENTAGE = 5  # A ratio of e to this power is already about 15,000%.

Estimates = dict[Coefficient, Estimate]


def effects(decision: Decision) -> list[str]:
    """Return a sentence for each added term. A product speaks for its parts."""
    fit = decision.evidence.full
    response = decision.model.response
    opening = "With the other predictors held fixed," if len(decision.full) > 1 else "On average,"
    sentences = []
    for term in decision.added:
        estimates = _estimates_of(term, fit)
        if not estimates or term in parts_of(decision.added):
            continue
        if term.is_product:
            sentences.append(_of_a_product(term, estimates, response, fit))
        elif term.variables[0].is_factor:
            sentences.append(f"{opening} {_of_a_factor(term, estimates, response, fit)}.")
        else:
            (estimate,) = estimates.values()
            sentences.append(f"{opening} {_of_a_number(term.variables[0], estimate, response)}.")
    return sentences


def _estimates_of(term: Term, fit: Fit) -> Estimates:
    estimates = {}
    for coefficient in coefficients_of([term], fit):
        estimate = estimate_of(coefficient, fit)
        if estimate:
            estimates[coefficient] = estimate
    return estimates


def _of_a_number(predictor: Variable, estimate: Estimate, response: Variable) -> str:
    step = f"for each extra unit of {predictor.said}"
    if predictor.is_log:
        step = f"for each rise of {PERCENT_STEP}% in {predictor.said_without_log}"
        estimate = _times(estimate, log(1 + PERCENT_STEP / 100))
    in_percent = _suits_percentages(response, [estimate])
    subject = response.said_without_log if in_percent else response.said
    return f"{subject} was {_difference(estimate, step, in_percent)}"


def _of_a_factor(term: Term, estimates: Estimates, response: Variable, fit: Fit) -> str:
    (factor,) = term.variables
    estimates, remark = _few(estimates)
    in_percent = _suits_percentages(response, list(estimates.values()))
    subject = response.said_without_log if in_percent else response.said
    differences = [
        _difference(estimate, _for_levels(term, coefficient), in_percent)
        for coefficient, estimate in estimates.items()
    ]
    baseline = f"{factor.said} = {baseline_of(factor, fit)}"
    return f"{subject} was {listed(differences)}, compared with {baseline}{remark}"


def _of_a_product(term: Term, estimates: Estimates, response: Variable, fit: Fit) -> str:
    estimates, remark = _few(estimates)
    number, other = sorted(term.variables, key=lambda variable: variable.is_factor)
    slope = f"The slope of {response.said} on {number.said} was"
    if term.is_square:
        (estimate,) = estimates.values()
        way = "upwards" if estimate.value > 0 else "downwards"
        size = f"b = {estimate.shown(estimate.value)}, {_interval(estimate)}"
        return f"The curve of {response.said} against {number.said} bent {way} ({size})."
    if not other.is_factor:
        (estimate,) = estimates.values()
        return f"{slope} {_difference(estimate, f'for each extra unit of {other.said}')}."
    if not number.is_factor:
        differences = [
            _difference(estimate, _for_levels(term, coefficient))
            for coefficient, estimate in estimates.items()
        ]
        baseline = f"{other.said} = {baseline_of(other, fit)}"
        return f"{slope} {listed(differences)}, compared with {baseline}{remark}."
    differences = [
        _difference(estimate, _for_levels(term, coefficient))
        for coefficient, estimate in estimates.items()
    ]
    beyond = f"Beyond the separate effects of {number.said} and {other.said}"
    return f"{beyond}, {response.said} was {listed(differences)}{remark}."


def _for_levels(term: Term, coefficient: Coefficient) -> str:
    """Return "for Bern", or "for month = 6" where the level alone would be taken for a figure."""
    named = []
    for variable, level in zip(term.variables, coefficient.levels, strict=True):
        if variable.is_factor:
            named.append(level if level[0].isalpha() else f"{variable.said} = {level}")
    return f"for {' with '.join(named)}"


def _few(estimates: Estimates) -> tuple[Estimates, str]:
    """Return as many as a sentence can hold, and the words that it needs if some are left out."""
    if len(estimates) <= _MOST_LEVELS_DESCRIBED:
        return estimates, ""
    lowest, *_, highest = sorted(estimates, key=lambda each: estimates[each].value)
    remark = f" (the extremes of {len(estimates)} such differences)"
    return {lowest: estimates[lowest], highest: estimates[highest]}, remark


def _suits_percentages(response: Variable, estimates: list[Estimate]) -> bool:
    """A difference in a log is a ratio, and is clearest as a percentage unless it is huge."""
    largest = max(max(abs(estimate.low), abs(estimate.high)) for estimate in estimates)
    return response.is_log and largest < _LARGEST_LOG_AS_A_PERCENTAGE


def _times(estimate: Estimate, factor: float) -> Estimate:
    return Estimate(
        value=factor * estimate.value,
        se=factor * estimate.se,
        low=factor * estimate.low,
        high=factor * estimate.high,
    )


def _difference(estimate: Estimate, where: str, in_percent: bool = False) -> str:
    """Return, for example, "0.25 lower for each extra unit of walk (95% CI −0.58 to 0.08)"."""
    direction = "lower" if estimate.value < 0 else "higher"
    if not in_percent:
        return f"{estimate.shown(abs(estimate.value))} {direction} {where} ({_interval(estimate)})"

    def percent(ratio_minus_one: float) -> str:
        return f"{to_suit(100 * ratio_minus_one, se=1000 * estimate.se)}%"  # A place fewer.

    size = percent(abs(expm1(estimate.value)))
    interval = f"95% CI {percent(expm1(estimate.low))} to {percent(expm1(estimate.high))}"
    return f"{size} {direction} {where} ({interval})"


def _interval(estimate: Estimate) -> str:
    return f"95% CI {estimate.shown(estimate.low)} to {estimate.shown(estimate.high)}"
