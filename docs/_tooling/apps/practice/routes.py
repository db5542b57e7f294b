"""The usual ways to work out each quantity by hand. rounding.py says what a route is.

An argument is a number that the question gives, or a bracketed formula for it.
"""

Term = float | str


def of_f(old: Term, new: Term, q: int, df: int) -> list[str]:
    """From the two SSEs, or from anything in proportion to them."""
    return [
        *of_f_from_gain(f"({old} - {new})", new, q, df),
        f"({old} / {new} - 1) * {df} / {q}",
    ]


def of_f_from_gain(gain: Term, left: Term, q: int, df: int) -> list[str]:
    return [
        f"{gain} / {q} / ({left} / {df})",
        f"{gain} / {left} * ({df} / {q})",
        f"{gain} / {left} * {df} / {q}",
        f"{gain} / {q} / {left} * {df}",
        f"{gain} * {df} / ({q} * {left})",
    ]


def of_f_from_r2(old: Term, new: Term, q: int, df: int) -> list[str]:
    return of_f_from_gain(f"({new} - {old})", f"(1 - {new})", q, df)


def of_f_from_s(old: float, new: float, q: int, df: int) -> list[str]:
    old_sse = f"({old} ** 2 * {df + q})"
    new_sse = f"({new} ** 2 * {df})"
    return [
        *of_f_from_gain(f"({old_sse} - {new_sse})", new_sse, q, df),
        f"({old_sse} - {new_sse}) / {q} / {new} ** 2",
        f"1 + ({old} ** 2 / {new} ** 2 - 1) * {df + q} / {q}",
        f"(({old} / {new}) ** 2 * {df + q} - {df}) / {q}",
    ]


def of_adjusted(n: int, k: int, sse: Term, sst: Term) -> list[str]:
    return [
        f"1 - {sse} / {n - k - 1} / ({sst} / {n - 1})",
        f"1 - {sse} * {n - 1} / ({sst} * {n - k - 1})",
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
    return [
        f"{sse} / {df + q} * {df}",
        f"{sse} * {df} / {df + q}",
        f"{sse} * ({df} / {df + q})",
        f"{sse} / ({df + q} / {df})",
        f"{sse} - {sse} / {df + q} * {q}",
    ]


def of_bic(n: int, q: int, df: int) -> list[str]:
    return [
        f"{df} / {q} * ({n} ** ({q} / {n}) - 1)",
        f"{df} / {q} * (exp(ln({n}) * {q} / {n}) - 1)",
    ]
