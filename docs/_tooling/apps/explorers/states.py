"""What the explorers' states have in common."""

from collections.abc import Iterator

from adjr2 import format_number

# Each is keyed by the sliders' positions, and gives the text of each field.
States = Iterator[tuple[str, dict[str, str]]]


def position(value: float, low: float, high: float, spill: float = 0) -> str:
    """A percentage of the way along a track. A plotted line may `spill` so many tracks past it."""
    return format_number(100 * min(max((value - low) / (high - low), -spill), 1 + spill), 1)
