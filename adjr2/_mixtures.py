"""The distributions of F and of R² when the slopes are not all zero.

Method. Each is a mixture of the distributions that hold when the slopes are zero. A real effect
acts as if the explained sum of squares had 2j more degrees of freedom, where j is a random count:

- For F, with fixed predictors, j is Poisson. Its mean is half of the noncentrality.
- For R², with random normal predictors, j is negative binomial, of size (n − 1)/2 and
  probability 1 − ρ².

So a probability is a weighted mean, over j, of incomplete beta functions. There may be billions of
likely counts, but then the terms change slowly from one to the next. Counts are therefore sampled
at intervals, and each stands for those around it. That is the trapezoid rule, which is accurate to
nearly every digit for a smooth bell whose width is a few intervals.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from math import ceil, exp, floor, lgamma, log, log1p, log2, sqrt
from typing import NamedTuple

from adjr2._fdist import beta_below, log_beta

# Counts that are further from the mean than this many standard deviations have no weight to speak
# of. A skewed distribution has an exponential tail as well, which is followed down to exp(−40).
_BELL_REACH = 9
_TAIL_REACH = 40
# A bell that is this many standard deviations from zero is not cut short there.
_CLEAR_OF_ZERO = 6
_SAMPLES_PER_SD = 2.5
# Near zero, sample i is at the count i + (i/40)⁸. That keeps the first twenty within 0.004 of whole
# numbers. Later intervals stay below a twelfth of j, or half the least sd of such a bell.
_BEND = 40
_POWER = 8


class _Counts(NamedTuple):
    """The distribution of j.

    Attributes:
        mean: Its mean, which is positive.
        variance: Its variance.
        log_weight: The logarithm of a count's probability, plus any constant. It must be a smooth
            function, since it is also asked about values between the whole numbers.
    """

    mean: float
    variance: float
    log_weight: Callable[[float], float]


class _Sample(NamedTuple):
    """One value of j, and the number of counts that it stands for."""

    j: float
    width: float


def noncentral_f_tail(f: float, df_top: int, df_bottom: int, noncentrality: float) -> float:
    """P(F > f), for a positive noncentrality."""
    mean = noncentrality / 2
    poisson = _Counts(mean, variance=mean, log_weight=lambda j: j * log(mean) - lgamma(j + 1))
    odds = f * df_top / df_bottom
    return _weighted_mean(lambda j: beta_below(df_bottom / 2, df_top / 2 + j, odds), poisson)


def r2_tail(odds: float, n: int, k: int) -> Callable[[float], float]:
    """The chance that R² / (1 − R²) exceeds these odds, as a function of the population's ρ²."""
    size = (n - 1) / 2

    @cache  # These do not depend on ρ², and a search for ρ² asks for the same ones again and again.
    def tail_given(j: float) -> float:
        return beta_below((n - k - 1) / 2, k / 2 + j, odds)

    def tail(rho2: float) -> float:
        if rho2 == 0:
            return tail_given(0)
        if rho2 == 1:
            return 1.0
        log_rho2 = log(rho2)

        def log_weight(j: float) -> float:
            """ρ²ʲ Γ(j + size) / j!, written with B so that no huge log-gammas cancel."""
            return j * log_rho2 - log_beta(j + 1, size) - log1p(j / size)

        mean = size * rho2 / (1 - rho2)
        return _weighted_mean(tail_given, _Counts(mean, mean / (1 - rho2), log_weight))

    return tail


def _weighted_mean(value_at: Callable[[float], float], counts: _Counts) -> float:
    samples = list(_samples(counts))
    log_weights = [counts.log_weight(sample.j) for sample in samples]
    largest = max(log_weights)
    total = 0.0
    total_weight = 0.0
    for sample, log_weight in zip(samples, log_weights, strict=True):
        weight = sample.width * exp(log_weight - largest)
        total += weight * value_at(sample.j)
        total_weight += weight
    return total / total_weight


def _samples(counts: _Counts) -> Iterator[_Sample]:
    sd = sqrt(counts.variance)
    lowest = max(0.0, counts.mean - _BELL_REACH * sd)
    highest = counts.mean + _BELL_REACH * sd + _TAIL_REACH * counts.variance / counts.mean
    if counts.mean > _CLEAR_OF_ZERO * sd:
        return _evenly_spaced(lowest, highest, widest=sd / _SAMPLES_PER_SD)
    return _spreading_from_zero(highest)


def _evenly_spaced(lowest: float, highest: float, widest: float) -> Iterator[_Sample]:
    # They are multiples of a power of two, so that similar distributions share their samples.
    width = 2 ** floor(log2(widest))
    for multiple in range(floor(lowest / width), ceil(highest / width) + 1):
        yield _Sample(j=float(multiple * width), width=width)


def _spreading_from_zero(highest: float) -> Iterator[_Sample]:
    """The first counts one by one, since the bell is cut short there, and then ever fewer.

    The intervals widen smoothly, so this is still the trapezoid rule, after a change of variable.
    The width of a sample is the derivative of j with respect to i.
    """
    for i in count():
        j = i + (i / _BEND) ** _POWER
        if j > highest:
            return
        yield _Sample(j, width=1 + _POWER / _BEND * (i / _BEND) ** (_POWER - 1))
