"""The rule from printed summaries, in exact arithmetic."""

from fractions import Fraction
from math import inf

from adjr2 import _fdist
from adjr2._numbers import Number, exact, extremes, refusal, sizes
from adjr2.results import Comparison, Verdict

# Other software's model with no slopes can miss its own SST by this share, from rounding.
_LAST_BITS = Fraction(1, 10**12)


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
    return float(adjust(unexplained, n, k))


def compare(
    *,
    n: int,
    k: int,
    sse_reduced: Number,
    sse_full: Number,
    sst: Number | None = None,
    q: int = 1,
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
        raise refusal(
            "sse_full",
            f"sse_full={sse_full} must not exceed sse_reduced={sse_reduced}: adding predictors "
            "cannot raise the residual sum of squares. Are the two exchanged?",
        )
    if sst is None and k == 0:
        if reduced == 0:
            raise refusal(
                "sse_reduced",
                f"sse_reduced={sse_reduced} is SST when k is 0: a constant response has no R²",
            )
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
        raise refusal(
            "r2_full",
            f"r2_full={r2_full} must not be below r2_reduced={r2_reduced}: adding predictors "
            "cannot lower R². Are the two exchanged, or are they adjusted R²?",
        )
    return comparison(n, k, q, reduced, full, Fraction(1), in_units=False)


def compare_t(*, n: int, k: int, t: Number) -> Comparison:
    """Judge one added predictor by its classical t ratio in the full model.

    `k` counts the other slopes, without that predictor.

    Examples:
        >>> result = compare_t(n=40, k=3, t=-1.2)
        >>> result.f, str(result.verdict)
        (1.44, 'rises')
    """
    n, k, q = sizes(n, k, 1)
    # Measured in the full model's mean square, its SSE is its df and the gain is t².
    full = Fraction(n - k - q - 1)
    reduced = full + exact("t", t) ** 2
    return comparison(n, k, q, reduced, full, None if k else reduced, in_units=False)


def f_range(*, n: int, k: int, q: int = 1, **figures: Number) -> tuple[float, float]:
    """The least and the greatest F from values that round to the figures given.

    Give `sse_reduced` and `sse_full`, or `r2_reduced` and `r2_full`, or `t`. A `Decimal` keeps
    its final zeros, and a `Fraction` is exact. Where the fit may be perfect, an end is infinite.

    Examples:
        >>> f_range(n=24, k=2, t=1.0)
        (0.9025, 1.1025)
    """
    n, k, q = sizes(n, k, q)
    ends = {name: extremes(name, value) for name, value in figures.items()}
    if ends.keys() == {"t"} and q == 1:
        return float(ends["t"][0] ** 2), float(ends["t"][1] ** 2)
    if ends.keys() == {"sse_reduced", "sse_full"}:
        compare(n=n, k=k, q=q, **figures)
        old, new = ends["sse_reduced"], ends["sse_full"]
    elif ends.keys() == {"r2_reduced", "r2_full"}:
        compare_r2(n=n, k=k, q=q, **figures)
        before = ends["r2_reduced"] if k else (Fraction(0), Fraction(0))
        old, new = ((1 - high, 1 - low) for low, high in (before, ends["r2_full"]))
    else:
        raise refusal("figures", f"give two SSEs, two R² or, if q is 1, a t; got {list(figures)}")

    def f(reduced: Fraction, full: Fraction) -> float:
        return (
            float(max(reduced - full, Fraction(0)) / full * (n - k - q - 1) / q)
            if full > 0
            else inf
        )

    return f(old[0], new[1]), f(old[1], new[0])


def adjust(unexplained: Fraction, n: int, k: int) -> Fraction:
    return 1 - unexplained * (n - 1) / (n - k - 1)


def comparison(
    n: int,
    k: int,
    q: int,
    reduced: Fraction,
    full: Fraction,
    total: Fraction | None,
    *,
    in_units: bool = True,
    tie: bool = False,
) -> Comparison:
    """Every comparison ends here. Unless `in_units`, the sums are known only in proportion.

    A `tie` is one to within the rounding of the data: it settles F, and leaves the sums alone.
    """
    df_reduced, df_full = n - k - 1, n - k - q - 1
    mse_reduced, mse_full = reduced / df_reduced, full / df_full
    f = float((reduced - full) / q / mse_full) if full and q else None
    if tie:
        f, verdict = 1.0, Verdict.UNCHANGED
    elif mse_full == mse_reduced:
        verdict = Verdict.UNCHANGED
    else:
        verdict = Verdict.RISES if mse_full < mse_reduced else Verdict.FALLS

    def scaled(value: Fraction | None) -> float | None:
        return float(value) if in_units and value is not None else None

    def r2(sse: Fraction, slopes: int = 0) -> float | None:
        if total is None:
            return None if sse else 1.0
        return float(adjust(sse / total, n, slopes))

    return Comparison(
        n=n,
        k=k,
        q=q,
        df_reduced=df_reduced,
        df_full=df_full,
        sse_reduced=scaled(reduced),
        sse_full=scaled(full),
        sst=scaled(total),
        mse_reduced=scaled(mse_reduced),
        mse_full=scaled(mse_full),
        r2_reduced=r2(reduced),
        r2_full=r2(full),
        adj_r2_reduced=r2(reduced, k),
        adj_r2_full=r2(reduced, k) if tie else r2(full, k + q),
        r2_change=None if total is None else float((reduced - full) / total),
        partial_r2=float(1 - full / reduced) if reduced else None,
        sse_break_even=scaled(mse_reduced * df_full),
        f=f,
        p_value=None if f is None else _fdist.tail(f, q, df_full),
        verdict=verdict,
    )


def _sum_of_squares(name: str, value: Number) -> Fraction:
    number = exact(name, value)
    if number < 0:
        raise refusal(name, f"{name}={value} must not be negative: it is a sum of squares")
    return number


def _total(sst: Number, sse_name: str, sse: Number, k: int) -> Fraction:
    total, residual = _sum_of_squares("sst", sst), exact(sse_name, sse)
    if total == 0:
        raise refusal("sst", f"sst={sst} must be positive: a constant response has no R²")
    if k == 0 and abs(residual - total) <= _LAST_BITS * total:
        return residual
    if residual > total:
        raise refusal(
            sse_name,
            f"{sse_name}={sse} must not exceed sst={sst}: a model with an intercept "
            "fits at least as well as the mean",
        )
    if k == 0:
        raise refusal(
            sse_name,
            f"{sse_name}={sse} must equal sst={sst} when k is 0: such a model is the mean",
        )
    return total


def _unexplained(name: str, r2: Number, k: int) -> Fraction:
    share = exact(name, r2)
    if k == 0 and abs(share) <= _LAST_BITS:
        return Fraction(1)
    if not 0 <= share <= 1:
        advice = "write a percentage as a decimal" if share > 1 else "is it an adjusted R²?"
        raise refusal(name, f"{name}={r2} must be from 0 to 1: {advice}")
    if k == 0:
        raise refusal(
            name, f"{name}={r2} must be 0 when k is 0: a model with no slopes is the mean"
        )
    return 1 - share
