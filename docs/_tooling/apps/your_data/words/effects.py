"""The size and direction of each added term's effect, in the units of the table.

Beside a product, a part has no one effect. It is given at the mean of any number that it
multiplies, and at the baseline of any factor. These sentences say what goes with what: nothing in
a table shows what causes what.
"""

from math import expm1, floor, log, log10
from typing import NamedTuple

import numpy as np

from _tooling.apps.your_data.coefficients import (
    Estimate,
    Estimates,
    baseline_of,
    estimates_of,
    to_suit,
)
from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.phrases import listed
from _tooling.apps.your_data.terms import Term, Variable
from _tooling.common.numbers import show
from adjr2 import Fit

NO_SEPARATE_EFFECTS = (
    "Some of the added columns can be worked out from the others, or have no observations. "
    "So the test holds, but the separate coefficients cannot be read as effects."
)

_PERCENT_STEP = 10  # The effect of a logged predictor is given for a value so much higher.
# One unit is the step of a predictor whose standard deviation is between these.
_LEAST_SPREAD = 0.1
_GREATEST_SPREAD = 100
_MOST_LEVELS_DESCRIBED = 6
_LARGEST_LOG_AS_A_PERCENTAGE = 5  # A ratio of e to this power is already about 15,000%.


class Step(NamedTuple):
    """The change in a predictor for which its effect is given."""

    size: float
    words: str


def step_of(predictor: Variable) -> Step:
    if predictor.is_log:
        words = f"for each rise of {_PERCENT_STEP}% in {predictor.said_without_log}"
        return Step(log(1 + _PERCENT_STEP / 100), words)
    values = predictor.values[~predictor.gaps]
    if np.isin(values, (0, 1)).all():
        return Step(1, f"for {predictor.said} = 1 than for {predictor.said} = 0")
    spread = float(values.std())
    if spread == 0 or _LEAST_SPREAD <= spread < _GREATEST_SPREAD:
        return Step(1, f"for each extra unit of {predictor.said}")
    power = floor(log10(spread))
    size = 10.0**power
    return Step(size, f"for each extra {show(size, max(-power, 0))} units of {predictor.said}")


def effects(decision: Decision) -> list[str]:
    """Return a sentence for each added term."""
    if decision.is_partly_redundant:
        return [NO_SEPARATE_EFFECTS]
    fit = decision.fit_at_the_means
    sentences: list[str] = []
    for term in _plain_terms_to_describe(decision):
        opening = "In the same model" if sentences else _opening(decision)
        conditions = _conditions(term, decision)
        if conditions:
            opening += f", and {listed(conditions)}"
        clause = _of_a_plain_term(term, decision.model.response, fit)
        if clause:
            sentences.append(f"{opening}, {clause}.")
    for term in decision.added:
        if term.is_product:
            sentences.append(_of_a_product(term, decision.model.response, fit))
    return sentences


def _opening(decision: Decision) -> str:
    return "With the other predictors held fixed" if len(decision.full) > 1 else "On average"


def _plain_terms_to_describe(decision: Decision) -> list[Term]:
    """A product only changes a slope, so that slope is given even if it was in the model before."""
    terms = [term for term in decision.added if not term.is_product]
    if terms:
        return terms
    numbers = [part for part in decision.added[0].parts if part.is_number]
    return numbers[:1]


def _conditions(term: Term, decision: Decision) -> list[str]:
    """Return where a part's coefficient holds."""
    conditions = []
    for product in decision.full:
        if term in product.parts:
            first, second = product.variables
            other = second if first == term.variables[0] else first
            if other.is_factor:
                conditions.append(f"for {_baseline(other, decision.evidence.full)}")
            else:
                conditions.append(f"at the mean of {other.said}")
    return conditions


def _baseline(factor: Variable, fit: Fit) -> str:
    return f"{factor.said} = {baseline_of(factor, fit)}"


def _of_a_plain_term(term: Term, response: Variable, fit: Fit) -> str:
    """Return nothing for a part that the reduced model could not estimate."""
    (variable,) = term.variables
    estimates = estimates_of([term], fit)
    if not estimates:
        return ""
    if variable.is_factor:
        in_percent = _suits_percentages(response, list(estimates.values()))
        differences = _differences_between_levels(term, estimates, fit, in_percent)
    else:
        step = step_of(variable)
        (per_unit,) = estimates.values()
        per_step = _times(per_unit, step.size)
        in_percent = _suits_percentages(response, [per_step])
        differences = _difference(per_step, step.words, in_percent)
    subject = response.said_without_log if in_percent else response.said
    return f"{subject} was {differences}"


def _of_a_product(term: Term, response: Variable, fit: Fit) -> str:
    estimates = estimates_of([term], fit)
    numbers = [variable for variable in term.variables if not variable.is_factor]
    if not numbers:
        differences = _differences_between_levels(term, estimates, fit)
        return f"Beyond those factors’ separate effects, {response.said} was {differences}."
    slope = f"The slope of {response.said} on {numbers[0].said}"
    if len(numbers) == 1:
        return f"{slope} was {_differences_between_levels(term, estimates, fit)}."

    (estimate,) = estimates.values()
    if not term.is_square:
        return f"{slope} was {_difference(estimate, f'for each extra unit of {numbers[1].said}')}."
    way = "upwards" if estimate.value > 0 else "downwards"
    interval = f"95% CI {estimate.shown(estimate.low)} to {estimate.shown(estimate.high)}"
    return (
        f"The fitted curve of {response.said} against {numbers[0].said} bent {way} "
        f"(b = {estimate.shown(estimate.value)} for the square, {interval})."
    )


def _differences_between_levels(
    term: Term, estimates: Estimates, fit: Fit, in_percent: bool = False
) -> str:
    """Return, for example, "3.1 lower for town = Bern (…), compared with town = Basel"."""
    described = list(estimates)
    remark = ""
    if len(described) > _MOST_LEVELS_DESCRIBED:
        lowest, *_, highest = sorted(described, key=lambda each: estimates[each].value)
        described = [lowest, highest]
        remark = f" (the extremes of {len(estimates)} such differences)"
    differences = []
    for coefficient in described:
        pairs = zip(term.variables, coefficient.levels, strict=True)
        levels = [f"{variable.said} = {level}" for variable, level in pairs if variable.is_factor]
        where = f"for {' with '.join(levels)}"
        differences.append(_difference(estimates[coefficient], where, in_percent))
    baselines = [_baseline(variable, fit) for variable in term.variables if variable.is_factor]
    return f"{listed(differences)}, compared with {' and '.join(baselines)}{remark}"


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
    """Return, for example, "0.25 lower for each extra unit of x (95% CI 0.10 to 0.40 lower)"."""

    def size(number: float) -> str:
        if not in_percent:
            return estimate.shown(abs(number))
        se_in_percent = 100 * estimate.se
        # A percentage is read roughly, so it has one place fewer than a coefficient.
        return f"{to_suit(100 * abs(expm1(number)), 10 * se_in_percent)}%"

    if estimate.high < 0:
        interval = f"{size(estimate.high)} to {size(estimate.low)} lower"
    elif estimate.low < 0:
        interval = f"{size(estimate.low)} lower to {size(estimate.high)} higher"
    else:
        interval = f"{size(estimate.low)} to {size(estimate.high)} higher"
    direction = "lower" if estimate.value < 0 else "higher"
    return f"{size(estimate.value)} {direction} {where} (95% CI {interval})"
