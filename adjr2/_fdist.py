"""The upper tail of the F distribution, without scipy, which is slow to load in a browser."""

from math import exp, inf, lgamma, log, log1p


def tail(f: float, df_top: int, df_bottom: int) -> float:
    """P(F > f), as a regularised incomplete beta function."""
    a, b, odds = df_bottom / 2, df_top / 2, f * df_top / df_bottom
    if odds in (0, inf):
        return float(odds == 0)
    x = 1 / (1 + odds)
    front = exp(b * log(odds) - (a + b) * log1p(odds) - _log_beta(a, b))
    # The fraction converges quickly only below the mean; above it, use the symmetry.
    if x < (a + 1) / (a + b + 2):
        return front / (a * _continued_fraction(a, b, x))
    return 1 - front / (b * _continued_fraction(b, a, odds * x))


def critical_value(level: float, df_top: int, df_bottom: int) -> float:
    """The f whose tail is `level`, by bisection on its logarithm."""
    low, high = -600.0, 600.0
    for _ in range(64):
        middle = (low + high) / 2
        if tail(exp(middle), df_top, df_bottom) > level:
            low = middle
        else:
            high = middle
    return exp(high)


def _log_beta(a: float, b: float) -> float:
    small, large = sorted((a, b))
    if large < 1000:
        return lgamma(a) + lgamma(b) - lgamma(a + b)
    # Stirling's series for the difference, because two huge lgammas would cancel.
    growth = (large - 0.5) * log1p(small / large) + small * (log(a + b) - 1)
    return lgamma(small) - growth + (1 / large - 1 / (a + b)) / 12


def _continued_fraction(a: float, b: float, x: float) -> float:
    """1 + d₁/(1 + d₂/(1 + …)) for the incomplete beta function, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for m in range(100_000):
        before, middle = value, a + 2 * m + 1
        odd = -(a + m) * (a + b + m) * x / ((middle - 1) * middle)
        for term in (odd, (m + 1) * (b - m - 1) * x / (middle * (middle + 1))):
            lower = 1 / (1 + term * lower or 1e-300)
            upper = 1 + term / upper or 1e-300
            value *= upper * lower
        if abs(value / before - 1) < 1e-15:
            break
    return value
