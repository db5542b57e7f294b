"""Where values lie in an SVG that is 320 units wide. `templates/plot.html` draws its axes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from _tooling.common.numbers import show_figures

# The height that the numbers and the title of the horizontal axis take up.
_BOTTOM_MARGIN = 36

# Ticks are one of these multiples of a power of ten apart.
_ROUND_STEPS = (1, 2, 5, 10, 20)

# What an exponent can do without: "1e+06" is written 1e6, and "1e-05" is written 1e-5.
_PADDED_EXPONENT = re.compile(r"e \+? (?P<minus>−?) 0?", re.VERBOSE)


@dataclass(frozen=True)
class Tick:
    """A number on an axis, and where along that axis of the SVG it is written."""

    label: str
    position: float


@dataclass(frozen=True)
class Plot:
    """A rectangle of an SVG, and the range of values that each of its sides stands for.

    `across` and `up` are the least and greatest values, in the data's units. `height` is that of
    the whole SVG, and the rest are edges of the rectangle, in the SVG's units.
    """

    across: tuple[float, float]
    up: tuple[float, float]
    height: int
    left: int = 24
    right: int = 314
    top: int = 24

    @property
    def bottom(self) -> int:
        return self.height - _BOTTOM_MARGIN

    def x(self, value: float) -> float:
        """How far from the left of the SVG a value of the horizontal axis lies."""
        return _position(value, self.across, self.left, self.right)

    def y(self, value: float) -> float:
        """How far from the top of the SVG a value of the vertical axis lies."""
        return _position(value, self.up, self.bottom, self.top)

    def x_ticks(self, values: Sequence[float]) -> list[Tick]:
        return [Tick(_tick_label(value), self.x(value)) for value in values]

    def y_ticks(self, values: Sequence[float]) -> list[Tick]:
        return [Tick(_tick_label(value), self.y(value)) for value in values]


def ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Round values from `low` to `high`, which divide that range into `most` steps or fewer."""
    span = high - low
    power_of_ten = 10.0 ** floor(log10(span / most))
    steps = [power_of_ten * multiple for multiple in _ROUND_STEPS]
    step = min(step for step in steps if span / step <= most)
    first = ceil(low / step)
    last = floor(high / step)
    return [step * count for count in range(first, last + 1)]


def _tick_label(value: float) -> str:
    return _PADDED_EXPONENT.sub(r"e\g<minus>", show_figures(value, 6))


def _position(value: float, limits: tuple[float, float], start: int, end: int) -> float:
    """Where a value lies on a line from `start` to `end`, whose ends stand for the two limits."""
    low, high = limits
    return round(start + (end - start) * (value - low) / (high - low), 1)
