"""What an explorer is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from adjr2 import format_number

# Where each slider stands, or which of a set of choices is made, in the order of the template.
Positions = tuple[int, ...]

# The finished text of each field of the template. A field named `at_…` is a place along a track.
State = dict[str, str]


@dataclass(frozen=True)
class Sliders:
    """Every state is computed at build time, so that the script has only to look one up."""

    states: Callable[[], dict[Positions, State]]
    start: Positions


@dataclass(frozen=True)
class Explorer:
    """A figure that a reader moves.

    Attributes:
        name: That of its module, its template and its own page, and of any drawing in stand_ins.py.
        title: The heading of its own page. It should ask a question, and not give the answer.
    """

    name: str
    title: str
    template_values: Callable[[], dict[str, Any]]
    sliders: Sliders | None = None


@dataclass(frozen=True)
class Track:
    """The range of values that a gauge or a small chart stands for."""

    low: float
    high: float
    # How many of its own lengths a value may lie beyond either end. A chart needs such room, so
    # that a line which leaves it still has the right slope.
    overshoot: float = 0

    def percent(self, value: float) -> str:
        """How far along the track a value lies."""
        share = (value - self.low) / (self.high - self.low)
        share = max(share, -self.overshoot)
        share = min(share, 1 + self.overshoot)
        return format_number(100 * share, 1)
