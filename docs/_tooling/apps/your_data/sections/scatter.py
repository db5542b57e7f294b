"""A scatter plot of the rows, as it lies in an SVG. points.js names the row of each point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from _tooling.apps.your_data.reading.table import Table
from _tooling.common.added_variable import Array
from _tooling.common.plot import Plot, ticks

# Up to so many rows, each point is large enough to be told from its neighbours.
_FEW_ROWS = 60
# Beyond so many rows, points that would overlap are drawn once, or a phone could not keep up.
_MANY_ROWS = 2000
_GRID = 2  # In the SVG's units, how near such points are.


@dataclass(frozen=True)
class Points:
    """Each list has an entry for each point that is drawn. Places are in the SVG's units."""

    x: list[float]
    y: list[float]
    rows: list[int]  # As the file numbers them.
    names: list[str]  # Such as "row 4 (flat: C)".


@dataclass(frozen=True)
class Scatter:
    plot: Plot
    x_ticks: list[float]
    y_ticks: list[float]
    points: Points
    point_size: int
    is_thinned: bool
    line: str  # An SVG path, which is empty if there is no line.

    @property
    def dots(self) -> str:
        """An SVG path with a line of no length at each point, whose round ends make a dot."""
        return "".join(f"M{x} {y}h0" for x, y in zip(self.points.x, self.points.y, strict=True))


def lay_out(
    x: Array, y: Array, positions: NDArray[np.intp], table: Table, slope: float | None = None
) -> Scatter:
    """Place the rows at these `positions` of the table, and any line through the origin."""
    plot = Plot(across=_limits(x), up=_limits(y), height=270, left=44)
    from_left = np.interp(x, plot.across, (plot.left, plot.right))
    from_top = np.interp(y, plot.up, (plot.bottom, plot.top))
    is_thinned = len(positions) > _MANY_ROWS
    drawn = _one_in_each_cell(from_left, from_top) if is_thinned else np.arange(len(positions))
    drawn_positions = positions[drawn].tolist()
    points = Points(
        x=from_left[drawn].round(1).tolist(),
        y=from_top[drawn].round(1).tolist(),
        rows=[table.numbers[position] for position in drawn_positions],
        names=[table.row_name(position) for position in drawn_positions],
    )
    return Scatter(
        plot=plot,
        x_ticks=ticks(*plot.across, most=5),
        y_ticks=ticks(*plot.up),
        points=points,
        point_size=_point_size(len(positions)),
        is_thinned=is_thinned,
        line="" if slope is None else _line(x, slope, plot),
    )


def _limits(values: Array) -> tuple[float, float]:
    """The ends of an axis: the least and the greatest value, with a margin."""
    low = float(values.min())
    high = float(values.max())
    margin = (high - low) / 20
    if margin == 0:
        margin = max(1, abs(high) / 20)
    return low - margin, high + margin


def _one_in_each_cell(from_left: Array, from_top: Array) -> NDArray[np.intp]:
    """Return the index of the first point in each cell of a grid."""
    grid_x = np.round(from_left / _GRID).astype(int)
    grid_y = np.round(from_top / _GRID).astype(int)
    # Numbering the cells is much quicker than sorting a million pairs.
    cell_numbers = np.ravel_multi_index((grid_x, grid_y), (grid_x.max() + 1, grid_y.max() + 1))
    _, first_in_each = np.unique(cell_numbers, return_index=True)
    return first_in_each


def _point_size(rows: int) -> int:
    if rows <= _FEW_ROWS:
        return 7
    if rows <= _MANY_ROWS:
        return 4
    return 2


def _line(x: Array, slope: float, plot: Plot) -> str:
    """The line from the first point to the last, cut off where it would leave the plot."""
    ends = np.array([x.min(), x.max()])
    if slope != 0:
        leaves_at = np.divide(plot.up, slope)
        ends = ends.clip(leaves_at.min(), leaves_at.max())
    return "M" + " ".join(f"{plot.x(end)} {plot.y(slope * end)}" for end in ends)
