"""Where values lie in an SVG that is 320 units wide, and its axes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from _tooling.common.markup import Html, tag


@dataclass(frozen=True)
class Plot:
    across: tuple[float, float]
    up: tuple[float, float]
    height: int
    left: int = 24
    right: int = 314
    top: int = 24

    @property
    def bottom(self) -> int:
        return self.height - 36

    def x(self, value: float) -> float:
        return _between(value, self.across, self.left, self.right)

    def y(self, value: float) -> float:
        return _between(value, self.up, self.bottom, self.top)

    def axes(
        self, title: str, across: str, xticks: Sequence[float], yticks: Sequence[float]
    ) -> Html:
        corner = f"M{self.left} {self.top if yticks else self.bottom}V{self.bottom}H{self.right}"
        return tag(
            "g.axes",
            tag("text.start", title, x=0, y=11),
            tag("path", d=corner),
            [tag("text", _label(at), x=self.x(at), y=self.bottom + 15) for at in xticks],
            [tag("text.end", _label(at), x=self.left - 5, y=self.y(at) + 4) for at in yticks],
            tag("text", across, x=(self.left + self.right) / 2, y=self.height - 5),
            aria_hidden="true",
        )

    def svg(self, described: str, *parts: object) -> Html:
        box = f"0 0 320 {self.height}"
        return tag("svg.plot", parts, viewBox=box, role="img", aria_label=described)


def ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Round values between two ends."""
    unit = 10.0 ** floor(log10((high - low) / most))
    step = next(unit * size for size in (1, 2, 5, 10, 20) if (high - low) / (unit * size) <= most)
    return [step * count for count in range(ceil(low / step), floor(high / step) + 1)]


def _label(value: float) -> str:
    return re.sub(r"e\+?(-?)0?", r"e\1", f"{value:g}").replace("-", "−")


def _between(value: float, ends: tuple[float, float], first: int, last: int) -> float:
    return round(first + (last - first) * (value - ends[0]) / (ends[1] - ends[0]), 1)
