"""Small marks that many drawings share."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from _tooling.figures.palette import INK, MUTED

Point = tuple[float, float]


def label(axes: Axes, text: str, at: Point, offset: Point = (0, 0), **style: Any) -> None:
    """Write `text` so many points right of `at` and above it, aligned to lead away from it."""
    right, up = offset
    style.setdefault("ha", _alignment(right, if_positive="left", if_negative="right"))
    style.setdefault("va", _alignment(up, if_positive="bottom", if_negative="top"))
    axes.annotate(text, at, offset, textcoords="offset points", annotation_clip=False, **style)


def _alignment(offset: float, if_positive: str, if_negative: str) -> str:
    if offset > 0:
        return if_positive
    if offset < 0:
        return if_negative
    return "center"


def dot(axes: Axes, text: str, at: Point, offset: Point, color: str = INK) -> None:
    """Draw one point, with a label."""
    axes.plot(*at, "o", color=color, clip_on=False, zorder=5)
    label(axes, text, at, offset, color=color)


def points(axes: Axes, x: ArrayLike, y: ArrayLike) -> None:
    """Draw the observations, above any lines."""
    axes.plot(x, y, "o", color=INK, markersize=4, zorder=5)


def segment(axes: Axes, start: Point, end: Point, **style: Any) -> None:
    """Draw a straight line between two points."""
    start_x, start_y = start
    end_x, end_y = end
    axes.plot([start_x, end_x], [start_y, end_y], **style)


def residual_lines(axes: Axes, x: ArrayLike, y: ArrayLike, fitted: ArrayLike) -> None:
    """Join each observation to its fitted value."""
    axes.vlines(x, fitted, y, color=MUTED, linewidth=0.9)


def panels(
    axes: Axes,
    inches: float,
    columns: int = 1,
    rows: int = 1,
    *,
    sharex: bool = False,
    sharey: bool = False,
) -> list[Axes]:
    """Put a grid of this height in the place of `axes`, and return its panels row by row."""
    set_height(axes, inches)
    figure = axes.figure
    axes.remove()
    grid = figure.subplots(rows, columns, squeeze=False, sharex=sharex, sharey=sharey)
    return list(grid.flat)


def hide_y_axis(axes: Axes) -> None:
    axes.spines["left"].set_visible(False)
    axes.set_yticks([])


def set_height(axes: Axes, inches: float) -> None:
    assert isinstance(axes.figure, Figure)
    axes.figure.set_figheight(inches)
