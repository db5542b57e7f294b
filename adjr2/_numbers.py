"""Numbers at the edges: exact on the way in, rounded once on the way out."""

from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from numbers import Real

Number = float | Decimal | Fraction

MAX_ROWS = 10**9
MAX_EXPONENT = 100


def refusal(argument: str, message: str) -> ValueError:
    """The error for impossible input. Its `argument` names the culprit, for callers to show."""
    error = ValueError(message)
    vars(error)["argument"] = argument
    return error


def impossible(argument: str, value: object, condition: str) -> ValueError:
    return refusal(argument, f"{argument}={value} {condition}")


def exact(name: str, value: Number) -> Fraction:
    """The decimal that was typed: 0.1 is one tenth, not the float nearest to it."""
    typed = _as_typed(name, value)
    if isinstance(typed, Decimal) and not typed.is_finite():
        raise impossible(name, value, "must be a finite number")
    size = typed.copy_abs() if isinstance(typed, Decimal) else abs(Fraction(typed))
    if size and not Fraction(1, 10**MAX_EXPONENT) <= size <= 10**MAX_EXPONENT:
        span = f"1e-{MAX_EXPONENT} and 1e{MAX_EXPONENT}"
        raise impossible(name, value, f"must be 0 or between {span} in size")
    return Fraction(typed)


def half_unit(value: Number) -> Fraction:
    """The most that rounding can have moved a number as it is written. A Fraction is exact."""
    if isinstance(typed := _as_typed("value", value), Fraction):
        return Fraction(0)
    return Fraction(10) ** int(Decimal(typed).as_tuple().exponent) / 2


def _as_typed(name: str, value: Number) -> Decimal | Fraction | int:
    # numpy counts a length of time as an integer.
    if not isinstance(value, Real | Decimal) or type(value).__name__ in ("bool", "timedelta64"):
        raise impossible(name, repr(value), "must be a number")
    return value if isinstance(value, Fraction | int) else Decimal(str(value))


def whole(name: str, value: Number, least: int, most: int = MAX_ROWS) -> int:
    number = exact(name, value)
    if number.denominator != 1 or not least <= number <= most:
        raise impossible(name, value, f"must be a whole number from {least} to {most:,}")
    return int(number)


def sizes(n: int, k: int, q: int | None = None) -> tuple[int, int, int]:
    """Check the counts of a comparison or, without q, of one model."""
    n, k = whole("n", n, 1), whole("k", k, 0)
    added = 0 if q is None else whole("q", q, 1)
    if n < k + added + 2:
        slopes = f"k={k}" if q is None else f"k={k} and q={q}"
        need = f"it takes at least {k + added + 2} to leave a residual degree of freedom"
        raise impossible("n", n, f"is too few rows for {slopes}: {need}")
    return n, k, added


def format_number(value: Number, places: int = 4) -> str:
    """Write a number to fixed decimal places, rounding halves away from zero.

    Python's own formatting rounds halves to even, so it can disagree with a textbook. A float that
    misses a half only in its last bits, as the result of a fit may, counts as that half.

    Examples:
        >>> format_number(0.53125), f"{0.53125:.4f}"
        ('0.5313', '0.5312')
        >>> format_number(0.15624999999999997)
        '0.1563'
    """
    typed = _as_typed("value", value)
    decimal = typed.numerator / Decimal(typed.denominator) if isinstance(typed, Fraction) else typed
    decimal = Decimal(decimal)
    if not decimal.is_finite():
        return str(value)
    if decimal.adjusted() > 1000:
        raise impossible("value", f"{decimal:.3e}", "is too large to write out")
    places = whole("places", places, 0, MAX_EXPONENT)
    if not isinstance(value, Decimal | Fraction):
        decimal = _without_last_bits(decimal, places)
    rounded = _half_away(decimal, places)
    return f"{rounded or rounded.copy_abs():f}"  # Never a negative zero.


def to_figures(value: float, figures: int) -> float:
    """Rounded as `format_number` rounds, but to significant figures, for a format such as .3e."""
    decimal = Decimal(str(value))
    if not decimal.is_finite():
        return value
    places = figures - 1 - decimal.adjusted()
    return float(_half_away(_without_last_bits(decimal, places), places))


def _without_last_bits(decimal: Decimal, places: int) -> Decimal:
    """Those of a fit differ between machines. Thirteen figures are trusted, and always at least
    four places more than will be shown. A small difference of large numbers has fewer figures, so
    nine more are the most."""
    trusted = 12 - decimal.adjusted()
    return _half_away(decimal, min(max(trusted, places + 4), places + 9))


def _half_away(decimal: Decimal, places: int) -> Decimal:
    return decimal.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=MAX_PREC))
