"""What the explorers' states have in common."""

from collections.abc import Iterator

from _tooling.browser.notation import show

# Each is keyed by the sliders' positions, and gives the text of each field.
States = Iterator[tuple[str, dict[str, str]]]


def position(value: float, low: float, high: float) -> str:
    """A percentage of the way along a track."""
    return show(100 * min(max((value - low) / (high - low), 0), 1), 1)
