"""Figures that were rounded for print: what they say, and how much they leave open."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from adjr2._numbers import Number, exact, rounding_error, sizes
from adjr2.errors import InputError, impossible
from adjr2.results import Comparison
from adjr2.summary import compare, compare_f, compare_r2, compare_t, comparison

_WORSE_THAN_NOTHING = "even predictors that explain nothing would do better. Check the counts"


@dataclass(frozen=True)
class _Range:
    """A quantity as it was written, and the least and the most that it was before rounding."""

    least: Fraction
    written: Fraction
    most: Fraction


def compare_adjusted(
    *, n: int, k: int, adj_r2_reduced: Number, adj_r2_full: Number, q: int = 1
) -> Comparison:
    """Compare nested models by their adjusted R².

    With `k=0` and `adj_r2_reduced=0`, this gives one model's plain R² from its adjusted R².
    A score that is impossibly low, but only by its rounding, is taken as the lowest possible.

    Examples:
        >>> compare_adjusted(n=21, k=0, q=4, adj_r2_reduced=0, adj_r2_full=0.5).r2_full
        0.6
    """
    n, k, q = sizes(n, k, q)
    for name, score in (("adj_r2_reduced", adj_r2_reduced), ("adj_r2_full", adj_r2_full)):
        if exact(name, score) > 1:
            hint = "write a percentage as a decimal"
            raise impossible(name, score, "must be at most 1", hint=hint)
    if k == 0 and adj_r2_reduced != 0:
        raise impossible("adj_r2_reduced", adj_r2_reduced, "must be 0 when k is 0")

    sst = Fraction(n - 1)  # Like the SSEs, it is measured in the variance of the response.
    reduced = _sse_from_adjusted(adj_r2_reduced, n - k - 1)
    full = _sse_from_adjusted(adj_r2_full, n - k - q - 1)
    if reduced.least > sst:
        condition = "is impossibly low"
        raise impossible("adj_r2_reduced", adj_r2_reduced, condition, hint=_WORSE_THAN_NOTHING)
    if full.least > min(reduced.most, sst):
        raise impossible("adj_r2_full", adj_r2_full, "is impossibly low", hint=_WORSE_THAN_NOTHING)
    sse_reduced = min(reduced.written, sst)
    sse_full = min(full.written, sse_reduced)
    return comparison(n, k, q, sse_reduced, sse_full, sst, in_units=False)


def compare_s(*, n: int, k: int, s_reduced: Number, s_full: Number, q: int = 1) -> Comparison:
    """Compare nested models by their residual standard errors.

    An `s_full` that is impossibly high, but only by rounding, gives an F of zero.

    Examples:
        >>> result = compare_s(n=12, k=1, s_reduced=3, s_full=2)
        >>> result.f, result.sse_full, str(result.verdict)
        (13.5, 36.0, 'rises')
    """
    n, k, q = sizes(n, k, q)
    for name, s in (("s_reduced", s_reduced), ("s_full", s_full)):
        if exact(name, s) < 0:
            raise impossible(name, s, "must not be negative", hint="it is a standard error")
    if k == 0 and s_reduced == 0:
        hint = "the response is constant"
        raise impossible("s_reduced", 0, "must be positive when k is 0", hint=hint)

    reduced = _sse_from_s(s_reduced, n - k - 1)
    full = _sse_from_s(s_full, n - k - q - 1)
    if full.least > reduced.most:
        raise impossible("s_full", s_full, "is impossibly high", hint=_WORSE_THAN_NOTHING)
    sse_full = min(full.written, reduced.written)
    sst = reduced.written if k == 0 else None
    return comparison(n, k, q, reduced.written, sse_full, sst)


def f_range(*, n: int, k: int, q: int = 1, **figures: Number) -> tuple[float, float]:
    """The least and the greatest F from values that round to the figures given.

    Give the printed figures that any one of the `compare` functions takes, except `sst`.
    A `Decimal` keeps its final zeros. A `Fraction` is exact, and so is an R² of 0 or 1.
    Where the fit may be perfect, an end is infinite.

    Examples:
        >>> f_range(n=24, k=2, t=1.0)
        (0.9025, 1.1025)
    """
    n, k, q = sizes(n, k, q)
    _require_possible(n, k, q, figures)
    if "f" in figures:
        f = _size(figures["f"])
        return float(f.least), float(f.most)
    if "t" in figures:
        t = _size(figures["t"])
        return float(t.least**2), float(t.most**2)
    reduced, full = _both_sses(n, k, q, figures)
    df = n - k - q - 1
    least = _partial_f(reduced.least, full.most, q, df)
    greatest = _partial_f(reduced.most, full.least, q, df)
    return least, greatest


def _require_possible(n: int, k: int, q: int, figures: dict[str, Number]) -> None:
    """Refuse whatever the `compare` function that takes these figures would refuse."""
    if figures.keys() == {"t"} and q == 1:
        compare_t(n=n, k=k, t=figures["t"])
        return
    functions: dict[tuple[str, ...], Callable[..., Comparison]] = {
        ("f",): compare_f,
        ("sse_reduced", "sse_full"): compare,
        ("r2_reduced", "r2_full"): compare_r2,
        ("adj_r2_reduced", "adj_r2_full"): compare_adjusted,
        ("s_reduced", "s_full"): compare_s,
    }
    for names, function in functions.items():
        if figures.keys() == set(names):
            function(n=n, k=k, q=q, **figures)
            return
    wanted = "two SSEs, R², adjusted R² or standard errors, an f or, if q is 1, a t"
    raise InputError("figures", f"give {wanted}; got {list(figures)}")


def _both_sses(n: int, k: int, q: int, figures: dict[str, Number]) -> tuple[_Range, _Range]:
    """The SSE of the reduced and of the full model, in any one unit, from a figure of each."""
    df_reduced = n - k - 1
    df_full = n - k - q - 1
    if "sse_full" in figures:
        reduced = _size(figures["sse_reduced"])
        full = _size(figures["sse_full"])
    elif "s_full" in figures:
        reduced = _sse_from_s(figures["s_reduced"], df_reduced)
        full = _sse_from_s(figures["s_full"], df_full)
    elif "adj_r2_full" in figures:
        reduced = _sse_from_adjusted(figures["adj_r2_reduced"], df_reduced)
        full = _sse_from_adjusted(figures["adj_r2_full"], df_full)
    else:
        reduced = _unexplained(figures["r2_reduced"])
        full = _unexplained(figures["r2_full"])
        if k == 0:  # The R² of the mean is zero by definition, so it was not rounded.
            reduced = _Range(reduced.written, reduced.written, reduced.written)
    return reduced, full


def _partial_f(sse_reduced: Fraction, sse_full: Fraction, q: int, df: int) -> float:
    if sse_full <= 0:
        return inf
    drop = max(sse_reduced - sse_full, Fraction(0))
    return float((drop / q) / (sse_full / df))


def _size(figure: Number) -> _Range:
    """The range of a figure's absolute value."""
    size = abs(exact("figure", figure))
    error = rounding_error(figure)
    return _Range(max(size - error, Fraction(0)), size, size + error)


def _unexplained(r2: Number) -> _Range:
    """1 − R², which is the SSE measured in SST. An R² of 0 or 1 is taken as exact."""
    share = 1 - exact("r2", r2)
    error = Fraction(0) if share in (0, 1) else rounding_error(r2)
    return _Range(share - error, share, share + error)


def _sse_from_adjusted(adj_r2: Number, df: int) -> _Range:
    """(1 − adjusted R²) × df, which is the SSE measured in the variance of the response."""
    share = _unexplained(adj_r2)
    return _Range(share.least * df, share.written * df, share.most * df)


def _sse_from_s(s: Number, df: int) -> _Range:
    """s² × df, which is the SSE."""
    size = _size(s)
    return _Range(size.least**2 * df, size.written**2 * df, size.most**2 * df)
