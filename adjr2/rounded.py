"""Figures that were rounded for print: what they say, and how much they leave open."""

from collections.abc import Callable
from fractions import Fraction
from math import inf

from adjr2._numbers import Number, exact, half_unit, impossible, refusal, sizes
from adjr2.results import Comparison
from adjr2.summary import compare, compare_f, compare_r2, compare_t, comparison

# From each kind of figure, and its model's df, to the SSE or to something in proportion to it.
_ERROR: dict[str, Callable[[Fraction, int], Fraction]] = {
    "sse": lambda sse, _: max(sse, Fraction(0)),
    "r2": lambda r2, _: 1 - r2,
    "adj_r2": lambda score, df: (1 - score) * df,
    "s": lambda s, df: s * s * df,
}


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
    scores = {"adj_r2_reduced": adj_r2_reduced, "adj_r2_full": adj_r2_full}
    for name, score in scores.items():
        if exact(name, score) > 1:
            raise impossible(name, score, "must be at most 1: write a percentage as a decimal")
    if k == 0 and adj_r2_reduced != 0:
        raise impossible("adj_r2_reduced", adj_r2_reduced, "must be 0 when k is 0")
    total = Fraction(n - 1)
    reduced, full = _nested("adj_r2", n, k, q, scores, total)
    return comparison(n, k, q, reduced, full, total, in_units=False)


def compare_s(*, n: int, k: int, s_reduced: Number, s_full: Number, q: int = 1) -> Comparison:
    """Compare nested models by their residual standard errors.

    An `s_full` that is impossibly high, but only by rounding, gives an F of zero.

    Examples:
        >>> result = compare_s(n=12, k=1, s_reduced=3, s_full=2)
        >>> result.f, result.sse_full, str(result.verdict)
        (13.5, 36.0, 'rises')
    """
    n, k, q = sizes(n, k, q)
    errors = {"s_reduced": s_reduced, "s_full": s_full}
    for name, s in errors.items():
        if exact(name, s) < 0:
            raise impossible(name, s, "must not be negative: it is a standard error")
    if k == 0 and s_reduced == 0:
        raise impossible("s_reduced", 0, "must be positive when k is 0: the response is constant")
    reduced, full = _nested("s", n, k, q, errors)
    return comparison(n, k, q, reduced, full, None if k else reduced)


def f_range(*, n: int, k: int, q: int = 1, **figures: Number) -> tuple[float, float]:
    """The least and the greatest F from values that round to the figures given.

    Give the figures that any `compare` function of this section takes, but for `sst`.
    A `Decimal` keeps its final zeros. A `Fraction` is exact, and so is an R² of 0 or 1.
    Where the fit may be perfect, an end is infinite.

    Examples:
        >>> f_range(n=24, k=2, t=1.0)
        (0.9025, 1.1025)
    """
    n, k, q = sizes(n, k, q)
    checks: dict[str, Callable[..., Comparison]] = {
        "f": compare_f,
        "sse_full sse_reduced": compare,
        "r2_full r2_reduced": compare_r2,
        "adj_r2_full adj_r2_reduced": compare_adjusted,
        "s_full s_reduced": compare_s,
    }
    if (names := " ".join(sorted(figures))) in checks:
        checks[names](n=n, k=k, q=q, **figures)
    elif names == "t" and q == 1:
        compare_t(n=n, k=k, **figures)
    else:
        wanted = "two SSEs, R², adjusted R² or standard errors, an f or, if q is 1, a t"
        raise refusal("figures", f"give {wanted}; got {list(figures)}")
    if names in ("f", "t"):
        size, half = abs(exact(names, figures[names])), half_unit(figures[names])
        power = 2 if names == "t" else 1
        return float(max(size - half, Fraction(0)) ** power), float((size + half) ** power)
    kind, df = names.partition("_full")[0], n - k - q - 1
    old = _errors(kind, "reduced", figures, df + q, rounded=k > 0 or "r2" not in kind)
    new = _errors(kind, "full", figures, df)

    def f(reduced: Fraction, full: Fraction) -> float:
        return float(max(reduced - full, Fraction(0)) / full * df / q) if full > 0 else inf

    return f(old[0], new[-1]), f(old[-1], new[0])


def _errors(
    kind: str, model: str, figures: dict[str, Number], df: int, rounded: bool = True
) -> list[Fraction]:
    """A model's error: the least that rounding allows, the one as written, and the most."""
    figure = figures[name := f"{kind}_{model}"]
    value, half = exact(name, figure), half_unit(figure)
    half *= rounded and not ("r2" in kind and value in (0, 1))
    return sorted(_ERROR[kind](value + step, df) for step in (-half, 0, half))


def _nested(
    kind: str, n: int, k: int, q: int, figures: dict[str, Number], total: Fraction | None = None
) -> list[Fraction]:
    """The two errors, neither above that of the model before it."""
    found, ceiling, latest = [], total, total
    for model, slopes in (("reduced", k), ("full", k + q)):
        least, error, most = _errors(kind, model, figures, n - slopes - 1)
        if ceiling is not None and least > ceiling:
            name, way = f"{kind}_{model}", "high" if kind == "s" else "low"
            why = "even predictors that explain nothing would do better. Check the counts"
            raise impossible(name, figures[name], f"is impossibly {way}: {why}")
        ceiling, latest = min(most, total or most), error if latest is None else min(error, latest)
        found.append(latest)
    return found
