"""The key of a question whose answer is a number. It is never taken from rounded output."""

from decimal import Decimal

from _tooling.apps.practice import rounding
from _tooling.apps.practice.request import Request
from _tooling.page import values
from _tooling.page.execute import Run

# A fit may give 0.12499999999999997 for 0.125. To this many figures, that is a half again.
_KEY_FIGURES = 13


def key_of(asked: Request, value: float | Decimal, run: Run) -> float:
    """The unrounded value that a note asks for. Raises ValueError if a route gives another.

    `value` is what the block has under that name. If it is a Decimal it was read from printed
    output, and may have been rounded. The key then comes from the note's first route, or else from
    a variable of the block.
    """
    by_route = {route: rounding.exact(route) for route in asked.routes}
    if not isinstance(value, Decimal):
        key = float(value)
    elif asked.routes:
        key = by_route[asked.routes[0]]
        if not _prints_as(key, value):
            raise ValueError(
                f"the route to {asked.name} gives {_for_author(key)}, but the block prints {value}"
            )
    else:
        key = _from_a_variable(asked, value, run)

    for route, result in by_route.items():
        if not values.same(result, key):
            raise ValueError(
                f"the route {route} gives {_for_author(result)}, "
                f"but {asked.name} is {_for_author(key)}"
            )
    return rounding.to_figures(key, _KEY_FIGURES)


def _for_author(value: float) -> str:
    """A number in a message to an author. It keeps its hyphen, so it can be pasted into Python."""
    return f"{value:.8g}"


def _from_a_variable(asked: Request, printed: Decimal, run: Run) -> float:
    """The printed number unrounded: the variable of its name, or else the only one that fits."""
    same_name = run.variables.get(asked.quantity)
    if isinstance(same_name, int | float) and _prints_as(same_name, printed):
        return float(same_name)
    fitting = {float(number) for number in run.numbers() if _prints_as(number, printed)}
    if len(fitting) != 1:
        raise ValueError(
            f"ask: {asked.name} is only printed, perhaps rounded. Keep it in a variable called "
            f"{asked.quantity}, or give the note a route: line"
        )
    return fitting.pop()


def _prints_as(number: float, printed: Decimal) -> bool:
    return values.Written(str(printed)).fits(number)
