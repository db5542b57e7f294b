"""The rule from printed summaries, in exact arithmetic."""

from fractions import Fraction
from math import lcm
from typing import Any

from adjr2 import _fdist
from adjr2._numbers import Number, exact, impossible, refusal, sizes
from adjr2.results import Comparison, verdict_for

# Other software's model with no slopes can miss its own SST by this share, from rounding.
_LAST_BITS = Fraction(1, 10**12)
_CONSTANT = "a constant response has no R²"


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
    n, k, _ = sizes(n, k)
    if r2 is not None and sse is None and sst is None:
        unexplained = _unexplained("r2", r2, k)
    elif r2 is None and sse is not None and sst is not None:
        unexplained = _sum_of_squares("sse", sse) / _total(sst, "sse", sse, k)
    else:
        raise refusal("r2", f"give either r2, or both sse and sst; got {r2=}, {sse=}, {sst=}")
    return adjust(*unexplained.as_integer_ratio(), n, k)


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
        why = "adding predictors cannot raise the residual sum of squares. Are the two exchanged?"
        raise impossible("sse_full", sse_full, f"must not exceed sse_reduced={sse_reduced}: {why}")
    if sst is None and k == 0:
        if reduced == 0:
            raise impossible("sse_reduced", sse_reduced, f"is SST when k is 0: {_CONSTANT}")
        sst = sse_reduced
    total = None if sst is None else _total(sst, "sse_reduced", sse_reduced, k)
    return comparison(n, k, q, reduced, full, total)


def compare_r2(*, n: int, k: int, r2_reduced: Number, r2_full: Number, q: int = 1) -> Comparison:
    """Compare nested models by their plain, unadjusted R².

    Examples:
        >>> compare_r2(n=25, k=2, r2_reduced=0.5, r2_full=0.58).f
        4.0
    """
    n, k, q = sizes(n, k, q)
    reduced = _unexplained("r2_reduced", r2_reduced, k)
    full = _unexplained("r2_full", r2_full, k + q)
    if full > reduced:
        why = "adding predictors cannot lower R². Are the two exchanged, or are they adjusted R²?"
        raise impossible("r2_full", r2_full, f"must not be below r2_reduced={r2_reduced}: {why}")
    return comparison(n, k, q, reduced, full, Fraction(1), in_units=False)


def compare_t(*, n: int, k: int, t: Number) -> Comparison:
    """Judge one added predictor by its classical t ratio in the full model.

    `k` counts the other slopes, without that predictor.

    Examples:
        >>> result = compare_t(n=40, k=3, t=-1.2)
        >>> result.f, str(result.verdict)
        (1.44, 'rises')
    """
    return _from_f(*sizes(n, k, 1), exact("t", t) ** 2)


def compare_f(*, n: int, k: int, f: Number, q: int = 1) -> Comparison:
    """Judge `q` added slopes by their partial F. With `k=0`, that is a model's overall F.

    Examples:
        >>> result = compare_f(n=25, k=0, q=4, f=5)
        >>> result.r2_full, result.adj_r2_full, str(result.verdict)
        (0.5, 0.4, 'rises')
    """
    if exact("f", f) < 0:
        raise impossible("f", f, "must not be negative. Is it a t ratio?")
    return _from_f(*sizes(n, k, q), exact("f", f))


def _from_f(n: int, k: int, q: int, f: Fraction) -> Comparison:
    # Measured in the full model's mean square, its SSE is its df and the gain is qF.
    full = Fraction(n - k - q - 1)
    return comparison(n, k, q, full + q * f, full, None if k else full + q * f, in_units=False)


def adjust(sse: float, sst: float, n: int, k: int) -> float:
    return (sst * (n - k - 1) - sse * (n - 1)) / (sst * (n - k - 1))


def comparison(
    n: int, k: int, q: int, *sums: Any, in_units: bool = True, tie: bool = False, **notes: Any
) -> Comparison:
    """Every comparison ends here, with its `sums` as Fractions: the two SSEs, and SST or None.

    Unless `in_units`, they are known only in proportion. A `tie` is one to within the rounding of
    the data: it settles F, and leaves the sums alone.
    """
    # Over one denominator they are integers, whose ratios Python rounds once, and quickly.
    unit = lcm(*(part.denominator for part in sums if part))
    reduced, full, total = (part and part.numerator * unit // part.denominator for part in sums)
    reduced, full, df_reduced, df_full = int(reduced), int(full), n - k - 1, n - k - q - 1
    f = 1.0 if tie else (reduced - full) * df_full / (q * full) if full and q else None
    lead = 0 if tie else reduced * df_full - full * df_reduced

    def scaled(top: int | None, bottom: int = 1) -> float | None:
        return top / (bottom * unit) if in_units and top is not None else None

    def r2(sse: int, slopes: int = 0) -> float | None:
        return adjust(sse, total, n, slopes) if total else None if sse else 1.0

    return Comparison(
        n=n,
        k=k,
        q=q,
        df_reduced=df_reduced,
        df_full=df_full,
        sse_reduced=scaled(reduced),
        sse_full=scaled(full),
        sst=scaled(total),
        mse_reduced=scaled(reduced, df_reduced),
        mse_full=scaled(full, df_full),
        r2_reduced=r2(reduced),
        r2_full=r2(full),
        adj_r2_reduced=r2(reduced, k),
        adj_r2_full=r2(reduced, k) if tie else r2(full, k + q),
        r2_change=(reduced - full) / total if total else None,
        partial_r2=(reduced - full) / reduced if reduced else None,
        sse_break_even=scaled(reduced * df_full, df_reduced),
        f=f,
        p_value=None if f is None else _fdist.tail(f, q, df_full),
        verdict=verdict_for(lead),
        **notes,
    )


def _sum_of_squares(name: str, value: Number) -> Fraction:
    number = exact(name, value)
    if number < 0:
        raise impossible(name, value, "must not be negative: it is a sum of squares")
    return number


def _total(sst: Number, sse_name: str, sse: Number, k: int) -> Fraction:
    total, residual = _sum_of_squares("sst", sst), exact(sse_name, sse)
    if total == 0:
        raise impossible("sst", sst, f"must be positive: {_CONSTANT}")
    if k == 0 and abs(residual - total) <= _LAST_BITS * total:
        return residual
    if residual > total:
        why = "a model with an intercept fits at least as well as the mean"
        raise impossible(sse_name, sse, f"must not exceed sst={sst}: {why}")
    if k == 0:
        why = "such a model is the mean"
        raise impossible(sse_name, sse, f"must equal sst={sst} when k is 0: {why}")
    return total


def _unexplained(name: str, r2: Number, k: int) -> Fraction:
    share = exact(name, r2)
    if k == 0 and abs(share) <= _LAST_BITS:
        return Fraction(1)
    if not 0 <= share <= 1:
        advice = "write a percentage as a decimal" if share > 1 else "is it an adjusted R²?"
        raise impossible(name, r2, f"must be from 0 to 1: {advice}")
    if k == 0:
        raise impossible(name, r2, "must be 0 when k is 0: a model with no slopes is the mean")
    return 1 - share
