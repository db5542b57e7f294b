"""Numbers as a reader writes them, and as they are shown."""

import re
from decimal import Decimal
from functools import cache

from adjr2 import format_number
from adjr2._numbers import to_figures
from adjr2._printing import show_f


@cache
def read_number(text: str) -> Decimal:
    """A Decimal, since it remembers how many digits were written."""
    number = Decimal(re.sub(r"[^-\d.e]", "", re.sub("[−–]", "-", text)))
    return number.scaleb(-2) if text.endswith("%") else number


def show(value: float | None, places: int = 4, *, trim: bool = False, f: bool = False) -> str:
    """A number for a reader. `trim` drops final zeros; an `f` never just looks like a tie."""
    if value is None:
        return "undefined"
    text = format_number(value, places) if abs(value) < 1e12 else f"{to_figures(value, 5):.4e}"
    if f and float(text) == 1 != value:
        text = show_f(value)
    return (re.sub(r"\.0*$|(\.\d*?)0+$", r"\1", text) if trim else text).replace("-", "−")


def show_figures(value: float, figures: int) -> str:
    """To so many significant figures, for a number in the reader's own units."""
    return f"{to_figures(value, figures):.{figures}g}".replace("-", "−")


def show_statistic(f: float | None) -> str:
    """An F that has to fit in a narrow column."""
    return show(f, 4 if (f or 0) < 1000 else 1, f=True)


def show_p(p: float | None) -> str:
    return "below 0.0001" if p is not None and p < 1e-4 else show(p)
