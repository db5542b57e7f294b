"""The F distribution, without scipy, which is slow to load in a browser.

With `df_top` and `df_bottom` degrees of freedom, write

    a = df_bottom / 2,    b = df_top / 2,    odds = f · df_top / df_bottom.

Then x = 1 / (1 + odds) has the beta distribution with parameters a and b. A large F is a small x,
so P(F > f) is the regularised incomplete beta function

    Iₓ(a, b) = xᵃ (1 − x)ᵇ / (a · B(a, b) · (1 + d₁/(1 + d₂/(1 + …)))).
"""

from functools import lru_cache
from math import exp, inf, lgamma, log, log1p

# A critical value is sought between exp(−600) and exp(600), nearly the whole range of a float.
_LARGEST_LOG_F = 600.0
# Enough to narrow that range to the precision of a float.
_BISECTIONS = 64
# From here on, three terms of Stirling's series are better than a difference of log-gammas.
_STIRLING_FROM = 1000
# The terms needed grow as the square root of the degrees of freedom, so this is never reached.
_MOST_TERMS = 100_000
# The continued fraction has converged when two more terms change it by less than this share.
_TOLERANCE = 1e-15
# Stands in for a zero that would be divided by.
_TINY = 1e-300


def tail(f: float, df_top: int, df_bottom: int) -> float:
    """P(F > f)."""
    return beta_below(df_bottom / 2, df_top / 2, odds=f * df_top / df_bottom)


def beta_below(a: float, b: float, odds: float) -> float:
    """Iₓ(a, b), the chance that a beta variable is below x = 1 / (1 + odds)."""
    if odds == 0:
        return 1.0
    if odds == inf:
        return 0.0
    x = 1 / (1 + odds)
    factor = _leading_factor(a, b, odds)
    # The fraction converges quickly only below about the mean of x.
    if x < (a + 1) / (a + b + 2):
        return factor / (a * _continued_fraction(a, b, x))
    # Above it, use Iₓ(a, b) = 1 − I₁₋ₓ(b, a). Here odds · x is 1 − x, without the cancellation.
    return 1 - factor / (b * _continued_fraction(b, a, odds * x))


def density(f: float, df_top: int, df_bottom: int) -> float:
    """The height of the distribution at `f`."""
    if f > 0:
        odds = f * df_top / df_bottom
        return _leading_factor(df_bottom / 2, df_top / 2, odds) / f
    # Near zero, the density is in proportion to f to the power df_top / 2 − 1.
    if df_top == 1:
        return inf
    if df_top == 2:
        return 1.0
    return 0.0


@lru_cache(1024)  # A search or a simulation asks for the same few again and again.
def critical_value(level: float, df_top: int, df_bottom: int) -> float:
    """The f whose tail is `level`, by bisection on its logarithm."""
    low, high = -_LARGEST_LOG_F, _LARGEST_LOG_F
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        if tail(exp(middle), df_top, df_bottom) > level:
            low = middle
        else:
            high = middle
    return exp(high)


def _leading_factor(a: float, b: float, odds: float) -> float:
    """xᵃ (1 − x)ᵇ / B(a, b), worked in logarithms so that no part of it overflows."""
    log_x = -log1p(odds)
    log_one_minus_x = -log1p(1 / odds)
    return exp(a * log_x + b * log_one_minus_x - log_beta(a, b))


def log_beta(a: float, b: float) -> float:
    """ln B(a, b)."""
    small, large = sorted((a, b))
    if large < _STIRLING_FROM:
        return lgamma(a) + lgamma(b) - lgamma(a + b)
    # Two huge log-gammas would cancel, so ln Γ(a + b) − ln Γ(large) comes from Stirling's series.
    leading_terms = (large - 0.5) * log1p(small / large) + small * (log(a + b) - 1)
    correction = (1 / large - 1 / (a + b)) / 12
    return lgamma(small) - leading_terms + correction


def _continued_fraction(a: float, b: float, x: float) -> float:
    """1 + d₁/(1 + d₂/(1 + …)), by Lentz's method.

    Cut off after any term, the fraction is a numerator over a denominator. Either may overflow, so
    the method keeps only the factor by which each term changes them.
    """
    value = 1.0
    numerator_ratio = 1.0  # This numerator over the one before.
    denominator_ratio = 0.0  # The denominator before over this one.
    for m in range(_MOST_TERMS):
        previous = value
        middle = a + 2 * m + 1
        odd_term = -(a + m) * (a + b + m) * x / ((middle - 1) * middle)  # d₂ₘ₊₁
        even_term = (m + 1) * (b - m - 1) * x / (middle * (middle + 1))  # d₂ₘ₊₂
        for term in (odd_term, even_term):
            numerator_ratio = 1 + term / numerator_ratio
            if numerator_ratio == 0:
                numerator_ratio = _TINY
            divisor = 1 + term * denominator_ratio
            if divisor == 0:
                divisor = _TINY
            denominator_ratio = 1 / divisor
            value *= numerator_ratio * denominator_ratio
        if abs(value / previous - 1) < _TOLERANCE:
            break
    return value
