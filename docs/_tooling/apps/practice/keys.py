"""The key of a question whose answer is a number. It is never taken from rounded output."""

from decimal import Decimal

from _tooling.apps.practice import rounding
from _tooling.apps.practice.request import Request
from _tooling.page import values
from _tooling.page.execute import Run

_FIGURES = 13  # Beyond these, the last bits of a fit would round a half the wrong way.


def key_of(asked: Request, value: float | Decimal, run: Run) -> float:
    """The block's value in full, which every route of the note must give too.

    A `value` that is a Decimal was only printed, and so may have been rounded.
    """
    by_route = {route: rounding.exact(route) for route in asked.routes}
    if not isinstance(value, Decimal):
        key = float(value)
    elif asked.routes:
        key = by_route[asked.routes[0]]
        if not _prints_as(key, value):
            raise ValueError(
                f"the route to {asked.name} gives {key:.8g}, but the block prints {value}"
            )
    else:
        key = _from_a_variable(asked, value, run)

    for route, result in by_route.items():
        if not values.same(result, key):
            raise ValueError(f"the route {route} gives {result:.8g}, but {asked.name} is {key:.8g}")
    return float(f"{key:.{_FIGURES}g}")


def _from_a_variable(asked: Request, printed: Decimal, run: Run) -> float:
    """The printed number in full: the variable of its name, or else the only one that fits."""
    namesake = run.variables.get(asked.quantity)
    if isinstance(namesake, int | float) and _prints_as(namesake, printed):
        return float(namesake)
    fitting = {float(number) for number in run.numbers() if _prints_as(number, printed)}
    if len(fitting) != 1:
        raise ValueError(
            f"ask: {asked.name} is only printed, perhaps rounded. Keep it in a variable called "
            f"{asked.quantity}, or give the note a route: line"
        )
    return fitting.pop()


def _prints_as(number: float, printed: Decimal) -> bool:
    return values.Written(str(printed)).fits(number)
