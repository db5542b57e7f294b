"""What the right method gives when steps on the way are rounded, as they are by hand.

A route is a way to work a value out, with `r` round each step that a person might write down.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache
from math import exp, log, sqrt

from adjr2 import Comparison, format_number

Rounder = Callable[[float], float]
Route = Callable[[Rounder], float]


def results(routes: Iterable[Route], figures: int) -> list[float]:
    """With each step kept or rounded to `figures`; at three, to a few decimals as well."""
    rounders = [lambda step: _round(step, figures - 1 - Decimal(step).adjusted())]
    rounders += [_to_places(places) for places in range(1, 5) if figures == 3]
    found = {value for route in routes for r in rounders for value in _branches(route, r, ())}
    return sorted({float(f"{value:.8g}") for value in found})


def of_f(c: Comparison) -> list[Route]:
    df, q, f = c.df_full, c.q, c.f or 0
    if c.sse_reduced is not None and c.sse_full is not None:
        old, new = c.sse_reduced, c.sse_full
    elif c.r2_reduced is not None and c.r2_full is not None:
        old, new = 1 - c.r2_reduced, 1 - c.r2_full
    else:
        return [lambda r: r(sqrt(f)) ** 2]
    routes: list[Route] = [
        lambda r: r((old - new) / q) / r(new / df),
        lambda r: r((old - new) / new) * r(df / q),
    ]
    before, after = old / c.df_reduced, new / df
    if all(abs(round(sqrt(mse), 3) ** 2 / mse - 1) < 1e-9 for mse in (before, after)):
        # The question gave standard errors, so the sums of squares are steps too.
        routes.append(lambda r: (r(r(before) * (df + q)) - r((s2 := r(after)) * df)) / q / s2)
        routes.append(lambda r: (r(old) - (left := r(new))) / q / r(left / df))
    return routes


def of_adjusted(n: int, k: int, sse: float, sst: float) -> list[Route]:
    df, left = n - k - 1, sse / sst
    return [
        lambda r: 1 - r(r(sse / df) / r(sst / (n - 1))),
        lambda r: 1 - r(r(left) * r((n - 1) / df)),
        lambda r: 1 - r((1 - r(1 - left)) * r((n - 1) / df)),
        lambda r: 1 - r(r(r(left) * (n - 1)) / df),
        lambda r: 1 - r(r(r(left) / df) * (n - 1)),
        lambda r: r(1 - left) - r(r(left) * r(k / df)),
    ]


def of_break_even(c: Comparison, sse: float) -> list[Route]:
    return [
        lambda r: r(sse / c.df_reduced) * c.df_full,
        lambda r: sse * r(c.df_full / c.df_reduced),
        lambda r: sse / r(c.df_reduced / c.df_full),
    ]


def of_bic(n: int, k: int, q: int) -> list[Route]:
    return [lambda r: (n - k - q - 1) / q * (r(exp(r(r(log(n)) * q / n))) - 1)]


def _branches(route: Route, rounder: Rounder, rounded: tuple[bool, ...]) -> list[float]:
    """The route's results, given which of its first steps are `rounded`."""
    choices = iter(rounded)
    try:
        return [route(lambda step: rounder(step) if next(choices) else step)]
    except StopIteration:
        return [v for more in (False, True) for v in _branches(route, rounder, (*rounded, more))]


def _to_places(places: int) -> Rounder:
    """Nobody rounds a step so far that it moves by more than a hundredth or so."""
    return lambda step: near if abs((near := _round(step, places)) - step) < 0.012 * step else step


@cache
def _round(step: float, places: int) -> float:
    return float(Decimal(format_number(Decimal(f"{step:.12g}").scaleb(places), 0)).scaleb(-places))
