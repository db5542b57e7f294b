"""Reads a typed number exactly, as the decimal that was written, and checks counts."""

from decimal import Decimal
from fractions import Fraction
from numbers import Real

from adjr2.errors import InputError, Mention, impossible

Number = float | Decimal | Fraction

MAX_ROWS = 10**9
MAX_SEED = 2**128  # A generator's state has 128 bits.
# Exact arithmetic slows as exponents grow, and its results must still fit in a float.
MAX_EXPONENT = 100
_LARGEST = 10**MAX_EXPONENT
_SMALLEST = Fraction(1, _LARGEST)
# Python counts True as an integer, and numpy counts a length of time as one.
_NOT_NUMBERS = ("bool", "timedelta64")


def as_written(name: str, value: Number) -> Decimal | Fraction | int:
    """A float becomes its shortest decimal, which is the one that was typed."""
    if not isinstance(value, Real | Decimal) or type(value).__name__ in _NOT_NUMBERS:
        raise impossible(name, repr(value), "must be a number")
    if isinstance(value, Fraction | int):
        return value
    return Decimal(str(value))


def exact(name: str, value: Number) -> Fraction:
    """The decimal that was typed: 0.1 is one tenth, not the float nearest to it."""
    written = as_written(name, value)
    size: Decimal | Fraction | int
    if isinstance(written, Decimal):
        if not written.is_finite():
            raise impossible(name, value, "must be a finite number")
        size = written.copy_abs()  # abs() would round it, and could overflow.
    else:
        size = -written if written < 0 else written
    if size != 0 and not _SMALLEST <= size <= _LARGEST:
        span = f"1e-{MAX_EXPONENT} and 1e{MAX_EXPONENT}"
        raise impossible(name, value, f"must be 0 or between {span} in size")
    return Fraction(written)


def exact_f(f: Number) -> Fraction:
    """The F statistic that was typed, which is refused if it is negative."""
    statistic = exact("f", f)
    if statistic < 0:
        raise impossible("f", f, "must not be negative. Is it a t statistic?")
    return statistic


def probability(name: str, value: Number, usual_percent: int) -> Fraction:
    """A level or a confidence, which is refused unless it lies strictly between 0 and 1."""
    chance = exact(name, value)
    if not 0 < chance < 1:
        hint = f"write {usual_percent}% as {usual_percent / 100}"
        raise impossible(name, value, "must be between 0 and 1", hint=hint)
    return chance


def rounding_error(value: Number) -> Fraction:
    """The most that rounding can have moved a number: half of its last written place.

    A Fraction is exact.
    """
    written = as_written("value", value)
    if isinstance(written, Fraction):
        return Fraction(0)
    last_place = int(Decimal(written).as_tuple().exponent)
    return Fraction(10) ** last_place / 2


def whole(name: str, value: Number, least: int, most: int = MAX_ROWS) -> int:
    """The value as an int. It is refused unless it is a whole number from `least` to `most`."""
    number = exact(name, value)
    if number.denominator != 1 or not least <= number <= most:
        raise impossible(name, value, f"must be a whole number from {least} to {most:,}")
    return int(number)


def sizes(n: int, k: int, q: int) -> tuple[int, int, int]:
    """The counts of a comparison, checked and as ints."""
    n = whole("n", n, 1)
    k = whole("k", k, 0)
    q = whole("q", q, 1)
    if n < k + q + 2:
        raise _too_few_rows(n, k + q + 2, Mention("k", k), " and ", Mention("q", q))
    return n, k, q


def sizes_of_one_model(n: int, k: int) -> tuple[int, int]:
    """The counts of one model, checked and as ints."""
    n = whole("n", n, 1)
    k = whole("k", k, 0)
    if n < k + 2:
        raise _too_few_rows(n, k + 2, Mention("k", k))
    return n, k


def _too_few_rows(n: int, needed: int, *slopes: str | Mention) -> InputError:
    hint = f"it takes at least {needed} to leave a residual degree of freedom"
    return impossible("n", n, "is too few rows for ", *slopes, hint=hint)
