"""What the right method gives when its steps are rounded, as they are by hand.

A *route* is one way to work an answer out, written with the question's own numbers as a person
would key it in: "(180 - 168) / (168 / 16)". The result of each operation is a *step*. A person may
round a step or leave it, and need not treat two steps alike, so each step has a set of values.
An operation is applied to every pair of values of its two operands.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

Values = np.typing.NDArray[np.float64]

_OPERATIONS: dict[type[ast.operator], np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
}
_FUNCTIONS: dict[str, Callable[[Values], Values]] = {"sqrt": np.sqrt, "ln": np.log, "exp": np.exp}
# Each operation multiplies the number of values, so those of one step are thinned to about this.
_MOST_VALUES = 500
# Nobody rounds a step to a decimal or two if that changes it by more than this share of itself.
_SLIGHT_CHANGE = 0.012
_FIGURES_OF_A_SPAN = 8  # More than marking looks at, and few enough to keep a page small.
_FLOAT_ERROR = 1e-9  # A float that falls this far short of a half was meant to be one.


class Span(NamedTuple):
    """All the values from one to another."""

    low: float
    high: float


@dataclass(frozen=True)
class Habit:
    """The ways in which someone may round a step. They may always leave it unrounded too."""

    figures: tuple[int, ...] = ()  # To any of these numbers of significant figures.
    decimals: tuple[int, ...] = ()  # To any of these numbers of decimal places.
    decimals_if_slight: tuple[int, ...] = ()  # Likewise, but only if that changes it little.


EXACT = Habit()
CAREFUL = Habit(figures=(3, 4, 5), decimals=(3, 4, 5))
HASTY = Habit(figures=(3,), decimals=(3,), decimals_if_slight=(1, 2))


def exact(route: str) -> float:
    """The route's answer with no step rounded."""
    answers = results([route], EXACT)
    if len(answers) == 0:
        raise ValueError(f"{route} has no value")
    return float(answers[0])


def results(routes: Iterable[str], habit: Habit) -> Values:
    """Every answer that someone with this habit can reach, in order."""
    on_one_line = [" ".join(route.split()) for route in routes]
    with np.errstate(all="ignore"):  # A rounded step may be zero, and then leads nowhere.
        answers = [_values(route, habit) for route in on_one_line]
    if not answers:
        return np.array([])
    return np.unique(np.concatenate(answers))


def spans(values: Values, join_within: float, apart_at: list[float]) -> list[Span]:
    """Sorted values, gathered into spans.

    Neighbours are joined if they differ by `join_within` or less, unless one of the values in
    `apart_at` lies between them.
    """
    if len(values) == 0:
        return []
    before = values[:-1]
    after = values[1:]
    is_break = after - before > join_within
    for value in apart_at:
        is_break |= (before < value) & (value < after)
    lows = [values[0], *after[is_break]]
    highs = [*before[is_break], values[-1]]
    return [
        Span(to_figures(low, _FIGURES_OF_A_SPAN), to_figures(high, _FIGURES_OF_A_SPAN))
        for low, high in zip(lows, highs, strict=True)
    ]


def to_figures(value: float, figures: int) -> float:
    """The float rounded to so many significant figures, for storing and not for showing."""
    return float(f"{value:.{figures}g}")


@lru_cache(2000)
def _values(formula: str, habit: Habit) -> Values:
    """Every value that a route or a part of one can have. Routes share parts, hence the cache."""

    def values_of(part: ast.expr) -> Values:
        text = formula.encode()[part.col_offset : part.end_col_offset]  # Offsets count bytes.
        return _values(text.decode(), habit)

    match _parsed(formula):
        case ast.Constant(value=int() | float() as given):
            return np.array([float(given)])
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -values_of(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATIONS:
            step = _OPERATIONS[type(op)].outer(values_of(left), values_of(right))
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in _FUNCTIONS:
            step = _FUNCTIONS[name](values_of(argument))
        case _:
            raise _not_arithmetic(formula)
    return _written_down(step[np.isfinite(step)], habit)


def _parsed(formula: str) -> ast.expr:
    try:
        return ast.parse(formula, mode="eval").body
    except SyntaxError:
        raise _not_arithmetic(formula) from None


def _not_arithmetic(text: str) -> ValueError:
    return ValueError(f"write {text} with numbers, + - * / **, brackets, sqrt, ln and exp only")


def _written_down(step: Values, habit: Habit) -> Values:
    """The values of a step, both unrounded and rounded in every way that the habit allows."""
    if habit == EXACT:
        return step
    step = _thinned(np.unique(step))
    size = np.where(step == 0, 1, abs(step))  # Zero has no logarithm.
    power_of_ten = np.floor(np.log10(size))

    forms = [step]
    for figures in habit.figures:
        forms.append(_rounded(step, figures - 1 - power_of_ten))
    for decimals in habit.decimals:
        forms.append(_rounded(step, decimals))
    for decimals in habit.decimals_if_slight:
        short = _rounded(step, decimals)
        is_slight = abs(short - step) < _SLIGHT_CHANGE * abs(step)
        forms.append(short[is_slight])
    return np.unique(np.concatenate(forms))


def _rounded(values: Values, decimals: Values | int) -> Values:
    """Halves go away from zero, also where a float falls just short of one."""
    scale = np.power(10.0, decimals)
    units = np.floor(abs(values) * scale + 0.5 + _FLOAT_ERROR)
    rounded: Values = np.sign(values) * units / scale
    return rounded


def _thinned(values: Values) -> Values:
    """At most about `_MOST_VALUES` of the sorted values, spread over the same range.

    The range is cut into equal bins. The least value in each is kept, and the greatest of all.
    """
    if len(values) <= _MOST_VALUES:
        return values
    bins = np.round((values - values[0]) / (values[-1] - values[0]) * _MOST_VALUES)
    starts_a_bin = np.diff(bins, prepend=-1) > 0
    return np.append(values[starts_a_bin], values[-1])
