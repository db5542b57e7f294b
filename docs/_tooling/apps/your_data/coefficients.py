"""A fit's coefficients under the names that the page shows, each rounded to suit its precision."""

from dataclasses import dataclass
from itertools import product
from math import floor, log10

from _tooling.apps.your_data.phrases import listed
from _tooling.apps.your_data.terms import Term, Variable, variables_of
from _tooling.common.numbers import show, show_figures
from adjr2 import Fit

_FIGURES_OF_AN_ERROR = 3
_MOST_PLACES = 7  # A number that needs more takes a power of ten.


@dataclass(frozen=True)
class Coefficient:
    label: str  # In adjr2, such as "area:town[Bern]".
    name: str  # On the page, such as "area × town: Bern".
    levels: tuple[str, ...] = ()  # One for each of its term's variables. A number's is empty.


@dataclass(frozen=True)
class Estimate:
    value: float
    se: float
    low: float
    high: float

    def shown(self, number: float) -> str:
        """Return one of its numbers, to the place of the standard error's third figure."""
        return to_suit(number, self.se)


Estimates = dict[Coefficient, Estimate]

INTERCEPT = Coefficient("(intercept)", "Intercept")


def to_suit(number: float, se: float) -> str:
    """Return a number to as many places as its standard error deserves."""
    if se > 0:
        places = _FIGURES_OF_AN_ERROR - 1 - floor(log10(se))
        if places <= _MOST_PLACES:
            return show(number, max(places, 0))
    return show_figures(number, _FIGURES_OF_AN_ERROR + 1)


def estimate_of(coefficient: Coefficient, fit: Fit) -> Estimate | None:
    """Return None if the fit lacks this coefficient, or its column is redundant there."""
    value = fit.coefficients.get(coefficient.label)
    se = fit.se.get(coefficient.label)
    if value is None or se is None:
        return None
    low, high = fit.interval(coefficient.label)
    return Estimate(value, se, low, high)


def estimates_of(terms: list[Term], fit: Fit) -> Estimates:
    """Return those coefficients of these terms that have an estimate."""
    estimates = {}
    for coefficient in coefficients_of(terms, fit):
        estimate = estimate_of(coefficient, fit)
        if estimate:
            estimates[coefficient] = estimate
    return estimates


def baseline_of(factor: Variable, fit: Fit) -> str:
    return fit.levels[factor.name][0]


def baselines(terms: list[Term], fit: Fit) -> list[str]:
    """Return a sentence that gives the baseline of each factor in these terms, if there is one."""
    factors = [variable for variable in variables_of(terms) if variable.is_factor]
    if not factors:
        return []
    named = [f"{factor.name} = {baseline_of(factor, fit)}" for factor in factors]
    return [f"Each level is compared with its factor’s baseline: {listed(named)}."]


def coefficients_of(terms: list[Term], fit: Fit) -> list[Coefficient]:
    return [coefficient for term in terms for coefficient in _of_a_term(term, fit)]


def _of_a_term(term: Term, fit: Fit) -> list[Coefficient]:
    coefficients = []
    for columns in product(*(_of_a_variable(variable, fit) for variable in term.variables)):
        label = ":".join(column.label for column in columns)
        name = term.name if term.is_square else " × ".join(column.name for column in columns)
        levels = tuple(column.levels[0] for column in columns)
        coefficients.append(Coefficient(label, name, levels))
    return coefficients


def _of_a_variable(variable: Variable, fit: Fit) -> list[Coefficient]:
    name = variable.name
    if not variable.is_factor:
        return [Coefficient(name, name, ("",))]
    levels = fit.levels[name]
    if len(levels) > 1:  # A lone level has a column, which is redundant.
        levels = levels[1:]
    return [Coefficient(f"{name}[{level}]", f"{name}: {level}", (level,)) for level in levels]
