"""The usual ways to work out each quantity by hand. rounding.py says what a route is.

`reduced` and `full` are the figures of the two models, and `df` is the residual degrees of freedom
of the full one.
"""

Term = float | str  # A number that the question gives, or a bracketed formula for it.


def of_f(reduced: Term, full: Term, q: int, df: int) -> list[str]:
    """Routes to F from the two SSEs, or from anything in proportion to them."""
    return [
        *of_f_from_gain(f"({reduced} - {full})", full, q, df),
        f"({reduced} / {full} - 1) * {df} / {q}",
    ]


def of_f_from_gain(gain: Term, residual: Term, q: int, df: int) -> list[str]:
    """Routes to F from the drop in SSE, `gain`, and the SSE that is left, `residual`."""
    return [
        *of_f_as_taught(gain, residual, q, df),
        f"{gain} / {residual} * {df} / {q}",
        f"{gain} / {q} / {residual} * {df}",
        f"{gain} * {df} / ({q} * {residual})",
    ]


def of_f_as_taught(gain: Term, residual: Term, q: int, df: int) -> list[str]:
    """The two commonest of those: a ratio of mean squares, and a product of two ratios."""
    return [
        f"{gain} / {q} / ({residual} / {df})",
        f"{gain} / {residual} * ({df} / {q})",
    ]


def of_f_from_r2(reduced: Term, full: Term, q: int, df: int) -> list[str]:
    return of_f_from_gain(f"({full} - {reduced})", f"(1 - {full})", q, df)


def of_f_by_way_of_r2(reduced: Term, full: Term, sst: Term, q: int, df: int) -> list[str]:
    """Routes to F for someone who first turns each SSE into an R²."""
    r2_reduced = f"(1 - {reduced} / {sst})"
    r2_full = f"(1 - {full} / {sst})"
    return of_f_as_taught(f"({r2_full} - {r2_reduced})", f"(1 - {r2_full})", q, df)


def of_f_from_s(reduced: float, full: float, q: int, df: int) -> list[str]:
    """Routes to F from the two residual standard errors."""
    sse_reduced = f"({reduced} ** 2 * {df + q})"
    sse_full = f"({full} ** 2 * {df})"
    gain = f"({sse_reduced} - {sse_full})"
    return [
        *of_f_from_gain(gain, sse_full, q, df),
        f"{gain} / {q} / {full} ** 2",
        f"1 + ({reduced} ** 2 / {full} ** 2 - 1) * {df + q} / {q}",
        f"(({reduced} / {full}) ** 2 * {df + q} - {df}) / {q}",
    ]


def of_adjusted(n: int, k: int, sse: Term, sst: Term) -> list[str]:
    """Routes to the adjusted R² of a model with k slopes, from its sums of squares."""
    df = n - k - 1
    return [
        f"1 - {sse} / {df} / ({sst} / {n - 1})",
        f"1 - {sse} * {n - 1} / ({sst} * {df})",
        *_of_adjusted_from_share(n, k, f"({sse} / {sst})"),
        *of_adjusted_from_r2(n, k, f"(({sst} - {sse}) / {sst})"),
    ]


def of_adjusted_from_r2(n: int, k: int, r2: Term) -> list[str]:
    df = n - k - 1
    return [
        *_of_adjusted_from_share(n, k, f"(1 - {r2})"),
        f"{r2} - (1 - {r2}) * ({k} / {df})",
        f"{r2} - (1 - {r2}) * {k} / {df}",
        f"({r2} * {n - 1} - {k}) / {df}",
    ]


def _of_adjusted_from_share(n: int, k: int, unexplained: str) -> list[str]:
    df = n - k - 1
    return [
        f"1 - {unexplained} * ({n - 1} / {df})",
        f"1 - {unexplained} * {n - 1} / {df}",
        f"1 - {unexplained} / {df} * {n - 1}",
        f"1 - {unexplained} / ({df} / {n - 1})",
    ]


def of_r2(sse: Term, sst: Term) -> list[str]:
    return [f"1 - {sse} / {sst}", f"({sst} - {sse}) / {sst}"]


def of_break_even(sse: Term, q: int, df: int) -> list[str]:
    """Routes to the full model's SSE at a tie, from the reduced model's."""
    return [
        f"{sse} / {df + q} * {df}",
        f"{sse} * {df} / {df + q}",
        f"{sse} * ({df} / {df + q})",
        f"{sse} / ({df + q} / {df})",
        f"{sse} - {sse} / {df + q} * {q}",
    ]


def of_bic(n: int, q: int, df: int) -> list[str]:
    """Routes to the threshold that BIC sets for F."""
    return [
        f"{df} / {q} * ({n} ** ({q} / {n}) - 1)",
        f"{df} / {q} * (exp(ln({n}) * {q} / {n}) - 1)",
    ]
