"""The population's R², which adjusted R² is trying to estimate. It is written ρ² here."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import atan2, log, sqrt
from typing import NamedTuple

from adjr2._mixtures import r2_tail
from adjr2._numbers import Number, probability, sizes_of_one_model, whole
from adjr2._printing import Printed, aligned, wrap
from adjr2.errors import Mention, impossible
from adjr2.formatting import format_number
from adjr2.summary import adjust, unexplained_share

MAX_POPULATION_ROWS = 10**7  # Up to here, an interval takes well under a second.

_FEWEST_ROWS = 4  # With three, Olkin and Pratt's formula gives 1 for every sample.
# An end of the interval is found when it lies in a range this narrow, or when the chance beyond it
# is right to within this share.
_NARROWEST_RANGE = 1e-13
_CLOSE_ENOUGH = 1e-10
# From this c on, the hypergeometric series needs few terms, whatever R² is.
_QUICK_SERIES_FROM = 20


class _Trial(NamedTuple):
    """A value of ρ², and by how much its tail exceeds the chance that is sought."""

    rho2: float
    excess: float


@dataclass(frozen=True, kw_only=True, repr=False)
class PopulationR2(Printed):
    """What one sample says about the R² of its population.

    Attributes:
        estimate: Olkin and Pratt's unbiased estimate. Like adjusted R², it can be negative.
        low: The lower end of the confidence interval.
        high: Its upper end. Both ends are 0 if R² is unusually low even for pure noise.
        confidence: The interval's level.
        n: Rows in the sample.
        k: Slopes in the model.
        r2: The sample's R².
        adj_r2: Its adjusted R².
    """

    estimate: float
    low: float
    high: float
    confidence: float
    n: int
    k: int
    r2: float
    adj_r2: float

    def lines(self) -> list[str]:
        percent = format_number(100 * self.confidence, figures=10)
        rows = [
            ["R² of the sample", format_number(self.r2)],
            ["adjusted R²", format_number(self.adj_r2)],
            ["unbiased estimate", format_number(self.estimate)],
        ]
        lines = [
            f"n = {self.n}, k = {self.k}",
            *aligned(rows),
            *wrap(f"{percent}% interval for the population's R²:"),
            f"{format_number(self.low)} to {format_number(self.high)}",
        ]
        if self.estimate < 0:
            lines += wrap("An estimate below 0 means that noise alone could easily give this R²")
        if self.high == 0:
            lines += wrap(
                "R² is unusually low even for noise, so the interval has closed up. "
                "That does not show that there is no effect"
            )
        return lines


def population_r2(*, n: int, k: int, r2: Number, confidence: Number = 0.95) -> PopulationR2:
    """Estimate the population's R², from the plain `r2` of a model with `k` slopes.

    The estimate is unbiased and the interval is exact if the rows are a random sample, the
    predictors and the response are jointly normal, and the model was chosen before the data were
    seen. Neither says how well the fitted equation will predict: for that, use
    [`cross_validate`](#adjr2.cross_validate).

    If the population's R² is exactly 0, the interval cannot miss it from below, and so holds it
    more often than `confidence` says.

    Examples:
        >>> population_r2(n=12, k=2, r2=0.814)
        n = 12, k = 2
        R² of the sample   0.8140
        adjusted R²        0.7727
        unbiased estimate  0.8073
        95% interval for the population's R²:
        0.3620 to 0.9323
    """
    whole("n", n, _FEWEST_ROWS, MAX_POPULATION_ROWS)
    whole("k", k, 1)
    n, k = sizes_of_one_model(n, k)
    unexplained = unexplained_share("r2", r2, k)
    inside = probability("confidence", confidence, usual_percent=95)
    if unexplained == 1 and n - k <= 3:
        sizes = (Mention("n", n), " and ", Mention("k", k))
        raise impossible("r2", r2, "has no finite estimate with ", *sizes)

    estimate = low = high = 1.0  # Only a population with no error gives a perfect fit.
    if unexplained > 0:
        estimate = _olkin_pratt(n, k, unexplained)
        # The interval holds each ρ² for which this R² would be in neither tail.
        tail = r2_tail(float((1 - unexplained) / unexplained), n, k)
        low = _rho2_where(tail, float((1 - inside) / 2))
        high = _rho2_where(tail, float((1 + inside) / 2))
    return PopulationR2(
        estimate=estimate,
        low=low,
        high=high,
        confidence=float(inside),
        n=n,
        k=k,
        r2=float(1 - unexplained),
        adj_r2=adjust(unexplained.numerator, unexplained.denominator, n, k),
    )


def _rho2_where(tail: Callable[[float], float], chance: float) -> float:
    """The ρ² at which the tail reaches this chance, or 0 if it does so even there.

    The tail grows with ρ², up to 1. This is Ridders' method: halve the range in which ρ² must lie,
    and then try the root of an exponential curve through its ends and its middle.
    """
    low = _Trial(rho2=0.0, excess=tail(0) - chance)
    high = _Trial(rho2=1.0, excess=1 - chance)
    if low.excess >= 0:
        return 0.0
    while high.rho2 - low.rho2 > _NARROWEST_RANGE:
        half = (high.rho2 - low.rho2) / 2
        middle = _Trial(low.rho2 + half, tail(low.rho2 + half) - chance)
        if middle.excess == 0:
            return middle.rho2
        step = half * middle.excess / sqrt(middle.excess**2 - low.excess * high.excess)
        guess = _Trial(middle.rho2 - step, tail(middle.rho2 - step) - chance)
        if abs(guess.excess) <= _CLOSE_ENOUGH * min(chance, 1 - chance):
            return guess.rho2
        for trial in (middle, guess):
            if trial.excess < 0 and trial.rho2 > low.rho2:
                low = trial
            elif trial.excess >= 0 and trial.rho2 < high.rho2:
                high = trial
    return (low.rho2 + high.rho2) / 2


def _olkin_pratt(n: int, k: int, unexplained: Fraction) -> float:
    """1 − (1 − R²) · (n − 3)/(n − k − 1) · ₂F₁(1, 1; c; 1 − R²), where c = (n − k + 1)/2."""
    c = (n - k + 1) / 2
    r2 = float(1 - unexplained)
    if r2 == 0:
        hypergeometric = (c - 1) / (c - 2)  # Gauss's sum.
    elif r2 < 0.5 and c < _QUICK_SERIES_FROM:
        hypergeometric = _by_recurrence(c, r2)
    else:
        hypergeometric = _by_series(c, float(unexplained))
    return 1 - float(unexplained) * (n - 3) / (n - k - 1) * hypergeometric


def _by_series(c: float, z: float) -> float:
    """₂F₁(1, 1; c; z) = 1 + z/c + 2z²/(c(c + 1)) + …, until a term no longer changes the sum."""
    total = 0.0
    term = 1.0
    for m in count():
        if total + term == total:
            break
        total += term
        term *= z * (m + 1) / (c + m)
    return total


def _by_recurrence(c: float, r2: float) -> float:
    """₂F₁(1, 1; c; 1 − R²), for a small R² and a small c, where the series would crawl.

    It has closed forms at c = 3/2 and c = 2. Each step from there adds 1 to c, and multiplies any
    rounding error by about R² / (1 − R²), so errors die away as long as R² is below a half.
    """
    z = 1 - r2
    if c.is_integer():
        reached = 2.0
        value = -log(r2) / z
    else:
        reached = 1.5
        value = atan2(sqrt(z), sqrt(r2)) / sqrt(z * r2)
    while reached < c:
        value = reached / (reached - 1) * (1 - r2 * value) / z
        reached += 1
    return value
