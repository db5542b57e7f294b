"""The F scale: the threshold that each criterion sets on it, and where noise falls on it."""

from math import expm1, inf, log

from adjr2 import _fdist
from adjr2._numbers import Number, exact, exact_f, sizes
from adjr2.errors import impossible

# The exponential of anything much larger is too big for a float.
_LARGEST_EXPONENT = 700


def thresholds(*, n: int, k: int, q: int = 1, level: Number = 0.05) -> dict[str, float | None]:
    """The partial F above which each criterion prefers the full model.

    The keys are `adjusted_r2`, `cp`, `aic`, `aicc`, `bic` and `f_test`, the test at `level`.
    Cp takes its error variance from the full model; AIC, AICc and BIC come from the normal
    likelihood. `aicc` is `None` where it is undefined: when the full model has fewer than
    three residual degrees of freedom.

    Examples:
        >>> needed = thresholds(n=30, k=3)
        >>> [round(needed[name], 3) for name in ("adjusted_r2", "aic", "bic", "f_test")]
        [1.0, 1.723, 3.001, 4.242]
    """
    n, k, q = sizes(n, k, q)
    if not 0 < exact("level", level) < 1:
        raise impossible("level", level, "must be between 0 and 1", hint="write 5% as 0.05")
    df = n - k - q - 1
    aicc = None
    if df > 2:
        extra_penalty = _aicc_penalty(n, k + q) - _aicc_penalty(n, k)
        aicc = _break_even_f(extra_penalty, n, q, df)
    return {
        "adjusted_r2": 1.0,
        "cp": 2.0,  # Cp charges two of the full model's mean squares for each slope.
        "aic": _break_even_f(2 * q, n, q, df),
        "aicc": aicc,
        "bic": _break_even_f(q * log(n), n, q, df),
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


def f_density(*, f: Number, n: int, k: int, q: int = 1) -> float:
    """The density of the partial F at `f`, when the `q` added slopes are really zero.

    That is the F distribution on q and n − k − q − 1 degrees of freedom. With one slope added,
    its density at zero is infinite.

    Examples:
        >>> round(f_density(f=1, n=12, k=1), 4)
        0.2291
    """
    n, k, q = sizes(n, k, q)
    exact_f(f)  # Refuses what cannot be an F.
    return _fdist.density(float(f), q, n - k - q - 1)


def _break_even_f(penalty: float, n: int, q: int, df: int) -> float:
    """The F at which n·ln(SSE) drops by just the `penalty` that the added slopes bring.

    The reduced SSE is 1 + qF/df times the full one, so this solves n·ln(1 + qF/df) = penalty.
    """
    if penalty / n >= _LARGEST_EXPONENT:
        return inf
    return df / q * expm1(penalty / n)


def _aicc_penalty(n: int, slopes: int) -> float:
    parameters = slopes + 2  # The intercept and the error variance count too.
    return 2 * parameters * n / (n - parameters - 1)
