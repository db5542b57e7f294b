"""The rule from printed summaries, in exact arithmetic."""

from fractions import Fraction
from math import lcm

from adjr2 import _fdist
from adjr2._numbers import Number, exact, exact_f, sizes, sizes_of_one_model
from adjr2.errors import InputError, Mention, impossible
from adjr2.results import Comparison, verdict_for

# With no slopes, SSE equals SST. In figures from other software, they may differ by this share.
_TOLERANCE = Fraction(1, 10**12)
_CONSTANT_RESPONSE = "a constant response has no R²"


def adjusted_r2(
    *,
    n: int,
    k: int,
    r2: Number | None = None,
    sse: Number | None = None,
    sst: Number | None = None,
) -> float:
    """Adjusted R² of one model with `k` slopes, from `r2` or from `sse` and `sst`.

    Examples:
        >>> adjusted_r2(n=21, k=4, r2=0.6)
        0.5
        >>> adjusted_r2(n=21, k=4, sse=90, sst=100)
        -0.125
    """
    n, k = sizes_of_one_model(n, k)
    if r2 is not None and sse is None and sst is None:
        unexplained = unexplained_share("r2", r2, k)
    elif r2 is None and sse is not None and sst is not None:
        residual = _sum_of_squares("sse", sse)
        unexplained = residual / _checked_sst(sst, "sse", sse, k)
    else:
        raise InputError(
            "r2",
            "give either r2, or both sse and sst; got ",
            Mention("r2", repr(r2)),
            ", ",
            Mention("sse", repr(sse)),
            ", ",
            Mention("sst", repr(sst)),
        )
    # Only the ratio of SSE to SST matters.
    return adjust(unexplained.numerator, unexplained.denominator, n, k)


def compare(
    *, n: int, k: int, sse_reduced: Number, sse_full: Number, sst: Number | None = None, q: int = 1
) -> Comparison:
    """Compare nested models by their residual sums of squares.

    The verdict does not need `sst`; the two R² and adjusted R² do.

    Examples:
        >>> result = compare(n=14, k=1, sse_reduced=1.2, sse_full=1.1)
        >>> result.f, str(result.verdict), result.adj_r2_full
        (1.0, 'unchanged', None)
    """
    n, k, q = sizes(n, k, q)
    reduced = _sum_of_squares("sse_reduced", sse_reduced)
    full = _sum_of_squares("sse_full", sse_full)
    if full > reduced:
        raise impossible(
            "sse_full",
            sse_full,
            "must not exceed ",
            Mention("sse_reduced", sse_reduced),
            hint="adding predictors cannot raise the residual sum of squares. "
            "Are the two exchanged?",
        )
    total = None
    if sst is not None:
        total = _checked_sst(sst, "sse_reduced", sse_reduced, k)
    elif k == 0:
        if reduced == 0:
            condition = "is SST when k is 0"
            raise impossible("sse_reduced", sse_reduced, condition, hint=_CONSTANT_RESPONSE)
        total = reduced
    return comparison(n, k, q, reduced, full, total)


def compare_r2(*, n: int, k: int, r2_reduced: Number, r2_full: Number, q: int = 1) -> Comparison:
    """Compare nested models by their plain, unadjusted R².

    Examples:
        >>> compare_r2(n=25, k=2, r2_reduced=0.5, r2_full=0.58).f
        4.0
    """
    n, k, q = sizes(n, k, q)
    reduced = unexplained_share("r2_reduced", r2_reduced, k)
    full = unexplained_share("r2_full", r2_full, k + q)
    if full > reduced:
        raise impossible(
            "r2_full",
            r2_full,
            "must not be below ",
            Mention("r2_reduced", r2_reduced),
            hint="adding predictors cannot lower R². "
            "Are the two exchanged, or are they adjusted R²?",
        )
    return comparison(n, k, q, reduced, full, sst=Fraction(1), in_units=False)


def compare_t(*, n: int, k: int, t: Number) -> Comparison:
    """Compare two models from the classical t statistic of the one added predictor.

    `t` is taken from the full model. `k` counts the other slopes, without that predictor.

    Examples:
        >>> result = compare_t(n=40, k=3, t=-1.2)
        >>> result.f, str(result.verdict)
        (1.44, 'rises')
    """
    n, k, q = sizes(n, k, q=1)
    return _from_f(n, k, q, exact("t", t) ** 2)


def compare_f(*, n: int, k: int, f: Number, q: int = 1) -> Comparison:
    """Compare two models from the partial F of `q` added slopes. With `k=0`, it is an overall F.

    Examples:
        >>> result = compare_f(n=25, k=0, q=4, f=5)
        >>> result.r2_full, result.adj_r2_full, str(result.verdict)
        (0.5, 0.4, 'rises')
    """
    statistic = exact_f(f)
    n, k, q = sizes(n, k, q)
    return _from_f(n, k, q, statistic)


def _from_f(n: int, k: int, q: int, f: Fraction) -> Comparison:
    # Measured in the full model's mean square, its SSE is its df and the drop in SSE is qF.
    sse_full = Fraction(n - k - q - 1)
    sse_reduced = sse_full + q * f
    sst = sse_reduced if k == 0 else None
    return comparison(n, k, q, sse_reduced, sse_full, sst, in_units=False)


def adjust(sse: float, sst: float, n: int, k: int) -> float:
    """Adjusted R², written with one division so that whole numbers are rounded only once."""
    return (sst * (n - k - 1) - sse * (n - 1)) / (sst * (n - k - 1))


def comparison(
    n: int,
    k: int,
    q: int,
    sse_reduced: Fraction,
    sse_full: Fraction,
    sst: Fraction | None,
    *,
    in_units: bool = True,
    tie: bool = False,
    rows_dropped: int = 0,
    redundant: tuple[str, ...] = (),
    levels: dict[str, tuple[str, ...]] | None = None,
) -> Comparison:
    """Work out a comparison from its sums of squares. Every comparison is made here.

    Args:
        in_units: False if the sums are known only in proportion. They are then not reported.
        tie: True if the mean squares are equal to within the rounding error of the data. That
            makes F exactly 1, and leaves the sums as they are.
    """
    # Over one denominator the sums are whole numbers. Python multiplies those exactly and
    # quickly, and rounds only when it divides, so every value below is rounded just once.
    denominator = lcm(sse_reduced.denominator, sse_full.denominator)
    total = None
    if sst is not None:
        denominator = lcm(denominator, sst.denominator)
        total = _numerator(sst, denominator)
    reduced = _numerator(sse_reduced, denominator)
    full = _numerator(sse_full, denominator)
    drop = reduced - full
    df_reduced = n - k - 1
    df_full = n - k - q - 1

    def reported(numerator: int | None, divisor: int = 1) -> float | None:
        """One of those whole numbers over a divisor, in the units of the data."""
        if numerator is None or not in_units:
            return None
        return numerator / (divisor * denominator)

    adj_r2_reduced = _adjusted_if_known(reduced, total, n, k)
    f: float | None
    if tie:
        f = 1.0
        adj_r2_full = adj_r2_reduced
        verdict = verdict_for(0)
    else:
        f = _ratio(drop * df_full, q * full)
        adj_r2_full = _adjusted_if_known(full, total, n, k + q)
        # This has the sign of the drop in the mean square, and exists even where F does not.
        verdict = verdict_for(reduced * df_full - full * df_reduced)

    return Comparison(
        n=n,
        k=k,
        q=q,
        df_reduced=df_reduced,
        df_full=df_full,
        sse_reduced=reported(reduced),
        sse_full=reported(full),
        sst=reported(total),
        mse_reduced=reported(reduced, df_reduced),
        mse_full=reported(full, df_full),
        # Plain R² is adjusted R² with no charge for the slopes.
        r2_reduced=_adjusted_if_known(reduced, total, n, k=0),
        r2_full=_adjusted_if_known(full, total, n, k=0),
        adj_r2_reduced=adj_r2_reduced,
        adj_r2_full=adj_r2_full,
        r2_change=_ratio(drop, total),
        partial_r2=_ratio(drop, reduced),
        f2=_ratio(drop, full),
        sse_break_even=reported(reduced * df_full, df_reduced),
        f=f,
        p_value=None if f is None else _fdist.tail(f, q, df_full),
        verdict=verdict,
        rows_dropped=rows_dropped,
        redundant=redundant,
        levels={} if levels is None else levels,
    )


def _numerator(fraction: Fraction, denominator: int) -> int:
    """The fraction's numerator when it is written over a multiple of its own denominator."""
    return fraction.numerator * (denominator // fraction.denominator)


def _ratio(top: int, bottom: int | None) -> float | None:
    """`top / bottom`, or None if the bottom is unknown or zero."""
    if bottom is None or bottom == 0:
        return None
    return top / bottom


def _adjusted_if_known(sse: int, sst: int | None, n: int, k: int) -> float | None:
    """Adjusted R², or None if SST is not known. A perfect fit scores 1, whatever SST is."""
    if sse == 0:
        return 1.0
    if sst is None or sst == 0:
        return None
    return adjust(sse, sst, n, k)


def _sum_of_squares(name: str, value: Number) -> Fraction:
    number = exact(name, value)
    if number < 0:
        raise impossible(name, value, "must not be negative", hint="it is a sum of squares")
    return number


def _checked_sst(sst: Number, sse_name: str, sse: Number, k: int) -> Fraction:
    """The exact SST, which is refused unless a model with `k` slopes could leave this `sse`."""
    total = _sum_of_squares("sst", sst)
    residual = exact(sse_name, sse)
    if total == 0:
        raise impossible("sst", sst, "must be positive", hint=_CONSTANT_RESPONSE)
    if k == 0 and abs(residual - total) <= _TOLERANCE * total:
        return residual
    if residual > total:
        hint = "a model with an intercept fits at least as well as the mean"
        raise impossible(sse_name, sse, "must not exceed ", Mention("sst", sst), hint=hint)
    if k == 0:
        condition = ("must equal ", Mention("sst", sst), " when k is 0")
        raise impossible(sse_name, sse, *condition, hint="such a model is the mean")
    return total


def unexplained_share(name: str, r2: Number, k: int) -> Fraction:
    """The exact 1 − R², which is refused unless a model with `k` slopes could have this `r2`."""
    explained = exact(name, r2)
    if k == 0 and abs(explained) <= _TOLERANCE:
        return Fraction(1)
    if explained > 1:
        raise impossible(name, r2, "must be from 0 to 1", hint="write a percentage as a decimal")
    if explained < 0:
        raise impossible(name, r2, "must be from 0 to 1", hint="is it an adjusted R²?")
    if k == 0:
        hint = "a model with no slopes is the mean"
        raise impossible(name, r2, "must be 0 when k is 0", hint=hint)
    return 1 - explained
