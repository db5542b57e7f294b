"""Bars on the F scale: where each criterion sets its own, and how often noise clears 1."""

from math import expm1, inf, log

from adjr2 import _fdist
from adjr2._numbers import Number, exact, impossible, sizes


def thresholds(*, n: int, k: int, q: int = 1, level: Number = 0.05) -> dict[str, float | None]:
    """The partial F above which each criterion prefers the full model.

    The keys are `adjusted_r2`, `cp`, `aic`, `aicc`, `bic` and `f_test`, the test at `level`.
    Cp takes its error variance from the full model; AIC, AICc and BIC come from the normal
    likelihood. `aicc` is `None` where it is undefined: when the full model has fewer than
    three residual degrees of freedom.

    Examples:
        >>> bars = thresholds(n=30, k=3)
        >>> [round(bars[name], 3) for name in ("adjusted_r2", "aic", "bic", "f_test")]
        [1.0, 1.723, 3.001, 4.242]
    """
    n, k, q = sizes(n, k, q)
    if not 0 < exact("level", level) < 1:
        raise impossible("level", level, "must be between 0 and 1: write 5% as 0.05")
    df = n - k - q - 1

    def bar(penalty: float) -> float:
        """The F at which n·ln(SSE) drops by `penalty`."""
        return df / q * expm1(penalty / n) if penalty / n < 700 else inf

    def aicc_penalty(slopes: int) -> float:
        parameters = slopes + 2  # The intercept and the error variance count too.
        return 2 * parameters * n / (n - parameters - 1)

    return {
        "adjusted_r2": 1.0,
        "cp": 2.0,
        "aic": bar(2 * q),
        "aicc": bar(aicc_penalty(k + q) - aicc_penalty(k)) if df > 2 else None,
        "bic": bar(q * log(n)),
        "f_test": _fdist.critical_value(float(level), q, df),
    }


def chance_of_rise(*, n: int, k: int, q: int = 1) -> float:
    """The probability that `q` columns of normal noise raise adjusted R²: P(F > 1).

    Examples:
        >>> round(chance_of_rise(n=680, k=3, q=10), 3)
        0.442
    """
    n, k, q = sizes(n, k, q)
    return _fdist.tail(1.0, q, n - k - q - 1)
