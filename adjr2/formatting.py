"""The one place where a number is rounded to be shown."""

from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import isinf

from adjr2._numbers import MAX_EXPONENT, Number, as_written, whole
from adjr2.errors import InputError, impossible

# The last bits of a fit differ between machines, so only this many of its figures are trusted.
TRUSTED_FIGURES = 13
# So a float is rounded twice: to the places that are trusted, and then to those that are shown. The
# trusted places beyond those shown are its guard places. Even a large number gets this many.
_FEWEST_GUARD_PLACES = 4
# A small number gets no more than this many, since it may be a difference of large ones.
_MOST_GUARD_PLACES = 9

_USUAL_PLACES = 4
_MOST_FIGURES = 17  # All that a float has.
_MOST_DIGITS = 1000  # Before the point.
_UNLIMITED_PRECISION = Context(prec=MAX_PREC)


def format_number(
    value: Number, places: int = _USUAL_PLACES, *, figures: int | None = None, is_f: bool = False
) -> str:
    """Write a number to fixed decimal places, rounding halves away from zero.

    Python's own formatting rounds halves to even, so it can disagree with a textbook. A float that
    misses a half only in its last bits, as the result of a fit may, counts as that half.

    With `figures`, it is written to that many significant figures instead, in the style of
    Python's `g` format. With `is_f`, an F statistic that is not a tie never looks like one: if it
    would round to 1, it gets four places, or as many more as it needs.

    Examples:
        >>> format_number(0.53125), f"{0.53125:.4f}"
        ('0.5313', '0.5312')
        >>> format_number(0.15624999999999997)
        '0.1563'
        >>> format_number(0.00125, figures=2)
        '0.0013'
        >>> format_number(1.000002, 2, is_f=True)
        '1.000002'
    """
    if not isinstance(is_f, bool):
        raise impossible("is_f", repr(is_f), "must be True or False")
    number = _as_decimal(value)
    if not number.is_finite():
        return str(value)
    if number.adjusted() > _MOST_DIGITS:  # `adjusted` is the power of ten of its first digit.
        raise _too_large(number)
    is_exact = isinstance(value, Decimal | Fraction)
    if figures is None:
        text = _to_places(number, whole("places", places, 0, MAX_EXPONENT), is_exact)
    else:
        text = _to_figures(number, whole("figures", figures, 1, _MOST_FIGURES), is_exact)
    if is_f and Decimal(text) == 1 and number != 1:
        return _apart_from_one(number, is_exact)
    return text


def _as_decimal(value: Number) -> Decimal:
    written = as_written("value", value)
    if isinstance(written, Fraction):
        return written.numerator / Decimal(written.denominator)
    return Decimal(written)


def _to_places(number: Decimal, places: int, is_exact: bool) -> str:
    return f"{_rounded(number, places, is_exact):f}"


def _to_figures(number: Decimal, figures: int, is_exact: bool) -> str:
    if number.adjusted() < -_MOST_DIGITS:  # It is zero as a float, and would be slow to round.
        return "0"
    rounded = float(_rounded(number, _places_for(number, figures), is_exact))
    if isinf(rounded):
        raise _too_large(number)
    return f"{rounded:.{figures}g}"


def _too_large(number: Decimal) -> InputError:
    return impossible("value", f"{number:.3e}", "is too large to write out")


def _apart_from_one(number: Decimal, is_exact: bool) -> str:
    """The number to the fewest places, from the usual four, at which it is not 1."""
    for places in range(_USUAL_PLACES, MAX_EXPONENT + 1):
        text = _to_places(number, places, is_exact)
        if Decimal(text) != 1:
            break
    return text


def _places_for(number: Decimal, figures: int) -> int:
    """The decimal places that so many significant figures reach: 3 figures of 0.0123 reach 4."""
    return figures - 1 - number.adjusted()


def _rounded(number: Decimal, places: int, is_exact: bool) -> Decimal:
    """The number to so many places. A float first loses its last bits, which are not trusted."""
    if not is_exact:
        trusted = _places_for(number, TRUSTED_FIGURES)
        trusted = max(trusted, places + _FEWEST_GUARD_PLACES)
        trusted = min(trusted, places + _MOST_GUARD_PLACES)
        number = _half_away_from_zero(number, trusted)
    rounded = _half_away_from_zero(number, places)
    if rounded.is_zero():
        return rounded.copy_abs()  # Never a negative zero.
    return rounded


def _half_away_from_zero(number: Decimal, places: int) -> Decimal:
    last_place = Decimal(1).scaleb(-places)
    return number.quantize(last_place, ROUND_HALF_UP, _UNLIMITED_PRECISION)
