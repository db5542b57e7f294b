"""The added-variable plot: what a model leaves of the response, against what it leaves of a new
predictor. The slope of its line is that predictor's coefficient in the full model.

`added_variable` finds its numbers, `lay_out` places them in an SVG, and
`templates/added_variable.html` draws that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import adjr2
from _tooling.common.plot import Plot, ticks

Array = NDArray[np.float64]

# Up to so many rows, each point is large enough to be told from its neighbours.
_FEW_ROWS = 60
# Beyond so many rows, points that would overlap are drawn once, or a phone could not keep up.
_MANY_ROWS = 2000
# In the SVG's units, the spacing of the grid on which points are drawn: for many rows, and for few.
_COARSE_GRID = 2
_FINE_GRID = 0.1


@dataclass(frozen=True)
class AddedVariable:
    """The points of the plot, and their least-squares line, which passes through the origin."""

    x: Array  # The new predictor's residuals on the reduced model's predictors.
    y: Array  # The response's residuals on the same predictors.
    slope: float  # Zero if nothing is left of the new predictor.


@dataclass(frozen=True)
class Picture:
    """An added-variable plot as it lies in an SVG. `points` and `line` are SVG paths."""

    plot: Plot
    x_ticks: list[float]
    y_ticks: list[float]
    points: str
    point_size: int
    line: str


def added_variable(
    data: Mapping[str, Any],
    *,
    response: str,
    reduced: Sequence[str],
    added: str,
    is_factor: bool = False,
) -> AddedVariable:
    """The plot for adding the column `added` to the `reduced` predictors. No value may be missing.

    A factor has several columns, so its `x` is how far adding it moves each fitted value.
    """
    y = adjr2.residuals(data, response=response, predictors=reduced)
    if is_factor:
        x = y - adjr2.residuals(data, response=response, predictors=[*reduced, added])
    else:
        x = adjr2.residuals(data, response=added, predictors=reduced)
    line = adjr2.fit({"x": x, "y": y}, response="y", predictors=["x"])
    slope = line.coefficients["x"]
    if slope is None:
        slope = 0.0
    return AddedVariable(x=x, y=y, slope=slope)


def lay_out(added: AddedVariable) -> Picture:
    """Choose axes that hold every point, and place the points and the line on them."""
    plot = Plot(across=_limits(added.x), up=_limits(added.y), height=270, left=44)
    return Picture(
        plot=plot,
        x_ticks=ticks(*plot.across, most=5),
        y_ticks=ticks(*plot.up),
        points=_points(added, plot),
        point_size=_point_size(len(added.y)),
        line=_line(added, plot),
    )


def _limits(values: Array) -> tuple[float, float]:
    """The ends of an axis: the least and the greatest value, with a margin."""
    low = float(values.min())
    high = float(values.max())
    margin = (high - low) / 20
    if margin == 0:
        margin = 1
    return low - margin, high + margin


def _points(added: AddedVariable, plot: Plot) -> str:
    """A line of no length at each point, whose round ends make a dot.

    Points are moved to the nearest corner of a grid, and each corner is drawn once.
    """
    spacing = _COARSE_GRID if len(added.y) > _MANY_ROWS else _FINE_GRID
    from_left = np.interp(added.x, plot.across, (plot.left, plot.right))
    from_top = np.interp(added.y, plot.up, (plot.bottom, plot.top))
    grid_x = np.round(from_left / spacing).astype(int)
    grid_y = np.round(from_top / spacing).astype(int)
    # Numbering the corners is much quicker than sorting a million pairs.
    grid_shape = (grid_x.max() + 1, grid_y.max() + 1)
    corner_numbers = np.unique(np.ravel_multi_index((grid_x, grid_y), grid_shape))
    corners = np.transpose(np.unravel_index(corner_numbers, grid_shape)) * spacing
    return "".join(f"M{x:.1f} {y:.1f}h0" for x, y in corners.tolist())


def _point_size(rows: int) -> int:
    if rows <= _FEW_ROWS:
        return 7
    if rows <= _MANY_ROWS:
        return 4
    return 2


def _line(added: AddedVariable, plot: Plot) -> str:
    """The line from the first point to the last, cut off where it would leave the plot."""
    ends = np.array([added.x.min(), added.x.max()])
    if added.slope != 0:
        leaves_at = np.divide(plot.up, added.slope)
        ends = ends.clip(leaves_at.min(), leaves_at.max())
    return "M" + " ".join(f"{plot.x(x)} {plot.y(added.slope * x)}" for x in ends)
