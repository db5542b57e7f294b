"""The F scale: each criterion's threshold on it, and where noise or a real effect falls on it."""

from math import expm1, inf, log

from adjr2 import _fdist
from adjr2._numbers import Number, exact, exact_f, probability, sizes
from adjr2._printing import Printed, aligned, show
from adjr2.errors import impossible

# The exponential of anything much larger is too big for a float.
_LARGEST_EXPONENT = 700


class _Thresholds(Printed, dict[str, float | None]):
    """A plain dict that prints as a table."""

    level: float | None = None

    def lines(self) -> list[str]:
        rows = [[name, show(f, is_f=True)] for name, f in self.items()]
        lines = [
            "Each criterion prefers the full model",
            "if F is above its threshold:",
            *aligned([["", "threshold"], *rows]),
        ]
        if self.level is not None:
            lines.append(f"f_test is at level {self.level:g}")
        if None in self.values():
            lines.append("aicc is undefined with so few rows")
        return lines


def thresholds(*, n: int, k: int, q: int = 1, level: Number = 0.05) -> dict[str, float | None]:
    """The partial F above which each criterion prefers the full model.

    The keys are `adjusted_r2`, `cp`, `aic`, `aicc`, `bic` and `f_test`, the test at `level`.
    Cp takes its error variance from the full model; AIC, AICc and BIC come from the normal
    likelihood. `aicc` is `None` where it is undefined: when the full model has fewer than
    three residual degrees of freedom.

    Examples:
        >>> thresholds(n=30, k=3)
        Each criterion prefers the full model
        if F is above its threshold:
                     threshold
        adjusted_r2          1
        cp                   2
        aic             1.7235
        aicc            2.7698
        bic             3.0012
        f_test          4.2417
        f_test is at level 0.05
        >>> thresholds(n=30, k=3)["cp"]
        2.0
    """
    n, k, q = sizes(n, k, q)
    chance = float(probability("level", level, usual_percent=5))
    df = n - k - q - 1
    aicc = None
    if df > 2:
        extra_penalty = _aicc_penalty(n, k + q) - _aicc_penalty(n, k)
        aicc = _break_even_f(extra_penalty, n, q, df)
    result = _Thresholds(
        adjusted_r2=1.0,
        cp=2.0,  # Cp charges two of the full model's mean squares for each slope.
        aic=_break_even_f(2 * q, n, q, df),
        aicc=aicc,
        bic=_break_even_f(q * log(n), n, q, df),
        f_test=_fdist.critical_value(chance, q, df),
    )
    result.level = chance
    return result


def chance_of_rise(*, n: int, k: int, q: int = 1, f2: Number = 0) -> float:
    """The probability that adding `q` slopes raises adjusted R²: P(F > 1).

    By default the added columns are noise. For a real effect, give its size as `f2`, which means
    what it does in [`power`](#adjr2.power).

    Examples:
        >>> round(chance_of_rise(n=680, k=3, q=10), 3)
        0.442
        >>> round(chance_of_rise(n=12, k=1, f2=0.25), 3)
        0.775
    """
    n, k, q = sizes(n, k, q)
    return _chance_above(1.0, n, k, q, f2)


def power(*, n: int, k: int, f2: Number, q: int = 1, level: Number = 0.05) -> float:
    """The probability that the F test at `level` finds a real effect of size `f2`.

    `f2` is Cohen's f² in the population: the gain in R² that the `q` slopes bring, divided by
    1 − R² of the full model. The errors are taken to be normal, independent and of equal variance,
    and the predictors as fixed, so that F has the noncentrality f²·n. If the predictors are sampled
    too, the power is usually lower, and most of all when k is a large fraction of n.

    Give the smallest effect that would matter. The power at a sample's own `f2` only restates its
    p-value.

    Examples:
        >>> round(power(n=12, k=1, f2=0.25), 3)
        0.341
        >>> round(power(n=34, k=1, f2=0.25), 3)
        0.806
    """
    n, k, q = sizes(n, k, q)
    chance = float(probability("level", level, usual_percent=5))
    critical_value = _fdist.critical_value(chance, q, n - k - q - 1)
    return _chance_above(critical_value, n, k, q, f2)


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


def _chance_above(f: float, n: int, k: int, q: int, f2: Number) -> float:
    """The probability that the partial F exceeds `f`, when the effect has the size `f2`."""
    effect = exact("f2", f2)
    if effect < 0:
        raise impossible("f2", f2, "must not be negative", hint="it is a ratio of variances")
    df = n - k - q - 1
    if effect == 0:
        return _fdist.tail(f, q, df)
    from adjr2._mixtures import noncentral_f_tail  # Few callers need it, so it loads only now.

    return noncentral_f_tail(f, q, df, noncentrality=float(effect * n))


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
