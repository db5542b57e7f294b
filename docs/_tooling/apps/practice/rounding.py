"""What the right method gives when its steps are rounded, as they are by hand.

A *route* is one way to work an answer out, written with the question's own numbers as a person
would key it in: "(180 - 168) / (168 / 16)". The result of each operation is a *step*. A person may
keep a step whole or round it, and need not treat two steps alike, so each step has a set of values.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

Values = np.typing.NDArray[np.float64]
Span = tuple[float, float]

_OPERATIONS: dict[type[ast.operator], np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
}
_FUNCTIONS: dict[str, Callable[[Values], Values]] = {"sqrt": np.sqrt, "ln": np.log, "exp": np.exp}
_MOST_VALUES = 500  # Of one step. More than that lie so close together that some can stand for all.
_SLIGHT = 0.012  # Nobody cuts a step to a decimal or two if that moves it by a larger share.


@dataclass(frozen=True)
class Habit:
    """The ways in which someone may write a step down, other than whole."""

    figures: tuple[int, ...] = ()
    decimals: tuple[int, ...] = ()
    decimals_if_slight: tuple[int, ...] = ()


EXACT = Habit()
CAREFUL = Habit(figures=(3, 4, 5), decimals=(3, 4, 5))
HASTY = Habit(figures=(3,), decimals=(3,), decimals_if_slight=(1, 2))


def exact(route: str) -> float:
    found = results([route], EXACT)
    if not found:
        raise ValueError(f"{route} has no value")
    return found[0]


def results(routes: Iterable[str], habit: Habit) -> list[float]:
    """Every answer that someone with this habit can reach, in order."""
    return sorted({value for route in routes for value in _results(route, habit)})


def spans(values: list[float], gap: float, apart_at: list[float]) -> list[Span]:
    """The values in order, with neighbours joined unless one of `apart_at` lies between them."""
    found = [(values[0], values[0])] if values else []
    for low, high in pairwise(values):
        if high - low <= gap and not any(low < value < high for value in apart_at):
            found[-1] = (found[-1][0], high)
        else:
            found.append((high, high))
    return [(float(f"{low:.8g}"), float(f"{high:.8g}")) for low, high in found]


@cache
def _results(route: str, habit: Habit) -> list[float]:
    try:
        tree = ast.parse(route.strip(), mode="eval").body
    except SyntaxError:
        raise _not_arithmetic(route) from None
    with np.errstate(all="ignore"):  # A rounded step may be zero, and then leads nowhere.
        values: list[float] = _values(tree, habit).tolist()
    return values


def _values(node: ast.expr, habit: Habit) -> Values:
    match node:
        case ast.Constant(value=int() | float() as given):
            return np.array([float(given)])
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_values(operand, habit)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATIONS:
            step = _OPERATIONS[type(op)].outer(_values(left, habit), _values(right, habit))
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in _FUNCTIONS:
            step = _FUNCTIONS[name](_values(argument, habit))
        case _:
            raise _not_arithmetic(ast.unparse(node))
    return _written_down(step[np.isfinite(step)], habit)


def _not_arithmetic(text: str) -> ValueError:
    return ValueError(f"write {text} with numbers, + - * / **, brackets, sqrt, ln and exp only")


def _written_down(step: Values, habit: Habit) -> Values:
    step = _thinned(np.unique(step))
    first_figure = np.floor(np.log10(np.where(step == 0, 1, abs(step))))
    forms = [step]
    forms += [_rounded(step, figures - 1 - first_figure) for figures in habit.figures]
    forms += [_rounded(step, decimals) for decimals in habit.decimals]
    for decimals in habit.decimals_if_slight:
        short = _rounded(step, decimals)
        forms.append(short[abs(short - step) < _SLIGHT * abs(step)])
    return np.unique(np.concatenate(forms))


def _rounded(values: Values, decimals: Values | int) -> Values:
    """Halves go away from zero, also where a float falls just short of one."""
    scale = np.power(10.0, decimals)
    rounded: Values = np.sign(values) * np.floor(abs(values) * scale + 0.5 + 1e-9) / scale
    return rounded


def _thinned(values: Values) -> Values:
    if len(values) <= _MOST_VALUES:
        return values
    places = np.round((values - values[0]) / (values[-1] - values[0]) * _MOST_VALUES)
    _, firsts = np.unique(places, return_index=True)
    return np.append(values[firsts], values[-1])
