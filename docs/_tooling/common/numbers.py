"""Numbers as a reader writes them, and as they are shown.

All rounding is done by `adjr2.format_number`. This adds only what a page needs: a true minus sign,
words for what is undefined or tiny, and no needless zeros.
"""

import re
from decimal import Decimal
from functools import cache

from adjr2 import format_number

# Such as the comma and the per cent sign of 1,200%.
_NOT_PART_OF_A_DECIMAL = re.compile(r"[^-\d.e]")
_LARGEST_IN_FULL = 1e12  # A number of this size takes a power of ten.
_LARGE_F = 1000  # From here on, four decimal places would not fit a column.
_MOST_PLACES = 12
_SMALLEST_P = 1e-4  # The least that four decimal places can show.


@cache
def read_number(text: str) -> Decimal:
    """The number as a Decimal, which remembers how many digits were written."""
    number = Decimal(_NOT_PART_OF_A_DECIMAL.sub("", with_hyphens(text)))
    if text.endswith("%"):
        return number.scaleb(-2)
    return number


def with_hyphens(text: str) -> str:
    """A number's text as programs read it, with hyphens in place of minus signs and dashes."""
    return text.replace("−", "-").replace("–", "-")


def with_minus_signs(text: str) -> str:
    """A number's text, with true minus signs in place of hyphens."""
    return text.replace("-", "−")


def show(value: float | None, places: int = 4, *, trim: bool = False, f: bool = False) -> str:
    """A number for a reader, to so many decimal places.

    `trim` drops final zeros. `f` says that it is an F statistic: one that is not exactly 1 then
    gets as many places as show that, so that it is not taken for a tie.
    """
    if value is None:
        return "undefined"
    if abs(value) >= _LARGEST_IN_FULL:
        rounded = float(format_number(value, figures=5))
        return with_minus_signs(f"{rounded:.4e}")
    text = format_number(value, places, is_f=bool(f))
    if trim and "." in text:
        text = text.rstrip("0").removesuffix(".")
    return with_minus_signs(text)


def show_beside(value: float, other: float, places: int) -> str:
    """A number that is compared with another, to as many more places as show which is larger."""
    while places < _MOST_PLACES:
        shown = float(format_number(value, places))
        if (shown > other) == (value > other) and (shown < other) == (value < other):
            break
        places += 1
    return show(value, places)


def show_figures(value: float, figures: int) -> str:
    """A number in the reader's own units, to so many significant figures."""
    return with_minus_signs(format_number(value, figures=figures))


def show_statistic(f: float | None) -> str:
    """An F that has to fit in a narrow column."""
    if f is not None and f >= _LARGE_F:
        return show(f, 1)
    return show(f, f=True)


def show_p(p: float | None) -> str:
    """A p-value, which never rounds to zero."""
    if p is not None and p < _SMALLEST_P:
        return f"below {_SMALLEST_P}"
    return show(p)
