"""One pass over the rows, leaving a small triangle from which any submodel can be fitted."""

from collections import Counter
from dataclasses import dataclass
from math import ceil, sqrt
from numbers import Integral
from typing import Any, cast

import numpy as np

from adjr2._columns import EPSILON, Array
from adjr2._numbers import refusal
from adjr2._table import read_table

MAX_COLUMNS = 500
BLOCK_ROWS = 8192
NEGLIGIBLE = 1e-4  # Rounding is blamed for at most this share of a column's spread.
TILE_CELLS = 6000  # LAPACK is fastest on pieces that stay in the cache of one core.


@dataclass(frozen=True)
class Design:
    """The predictors' columns, factors spelled out, and last the response.

    `triangle` is the R of their QR factorisation after centring. `blur` is how far rounding
    may have moved each column. It follows the column's size before centring, which is what
    keeps ties and ranks the same under a change of units or offset. That is a worst case,
    so what is left of a column counts as nothing only if it is also within its `trace`.
    """

    n: int
    rows_dropped: int
    labels: list[str]
    columns_of: dict[str, range]
    means: Array
    triangle: Array
    blur: Array
    trace: Array
    levels: dict[str, tuple[str, ...]]


def read_design(data: Any, response: str, predictors: tuple[str, ...]) -> Design:
    if not isinstance(response, str | Integral):
        raise refusal(
            "response", f"response must be the name of one column, not a {type(response).__name__}"
        )
    _refuse_wide(len(predictors))
    (outcome, *columns), complete = read_table(data, (response, *predictors))
    if outcome.levels is not None:
        raise refusal("response", f"response={response!r} must hold numbers, not categories")
    rows = len(outcome.values)
    n = rows if complete is None else int(complete.sum())
    if n < 2:
        raise refusal("data", _too_few(n, rows - n, "a model"))

    labels: list[str] = []
    sources: list[tuple[Array, int | None]] = []
    precision: list[float] = []
    columns_of, levels = {}, {}
    for name, column in zip((*predictors, response), (*columns, outcome), strict=True):
        codes: dict[str, int | None] = {str(name): None}
        if column.levels is not None:
            used = np.unique(column.values if complete is None else column.values[complete])
            levels[name] = tuple(column.levels[int(code)] for code in used)
            # A lone level keeps its column, to be reported as collinear with the intercept.
            dummies = [int(code) for code in used[1:]] or [int(used[0])]
            codes = {f"{name}[{column.levels[code]}]": code for code in dummies}
        columns_of[name] = range(len(labels), len(labels) + len(codes))
        labels += codes
        sources += [(column.values, code) for code in codes.values()]
        precision += [column.precision] * len(codes)
    _refuse_wide(len(labels) - 1)
    label, count = Counter(["(intercept)", *labels[:-1]]).most_common(1)[0]
    if count > 1:
        raise refusal("data", f"two coefficients would be called {label!r}: rename that column")

    means, triangle = _factorise(sources, complete)
    spread = np.hypot.reduce(triangle, axis=0)
    size = np.hypot(spread, sqrt(n) * means)
    for label, length in zip(labels, size.tolist(), strict=True):
        if length and not 1e-100 < length < 1e100:
            raise refusal(
                "data", f"column {label!r} is too large or small to square: change its units"
            )
    blur = size * precision + spread * (8 * EPSILON * sqrt(ceil(rows / BLOCK_ROWS)))
    constant = spread <= size * EPSILON
    trace = np.where(constant, np.inf, spread * max(NEGLIGIBLE, 8 * max(precision)))
    if constant[-1]:
        raise refusal(
            "response", f"response={response!r} is constant on the rows used, so it has no R²"
        )
    return Design(n, rows - n, labels, columns_of, means, triangle, blur, trace, levels)


def triangulate(columns: Array) -> Array:
    """The R of a QR factorisation: the same lengths and angles, in fewer rows."""
    return cast(Array, np.linalg.qr(columns, mode="r"))


def _triangulate_tall(rows: Array) -> Array:
    width = rows.shape[1]
    height = max(TILE_CELLS // width, 8 * width)
    while (count := len(rows) // height) > 1:
        tiles = rows[: count * height].reshape(count, height, width)
        rows = np.concatenate([triangulate(tiles).reshape(-1, width), rows[count * height :]])
    return triangulate(rows)


def require_rows(design: Design, slopes: int) -> None:
    if design.n < slopes + 2:
        name, columns = max(design.columns_of.items(), key=lambda item: len(item[1]))
        factor = f"; {name!r} has {len(columns) + 1} levels" if len(columns) > 1 else ""
        raise refusal("data", _too_few(design.n, design.rows_dropped, "this model") + factor)


def _too_few(n: int, rows_dropped: int, model: str) -> str:
    dropped = f" after dropping {rows_dropped} with missing values" if rows_dropped else ""
    return f"too few rows: n={n}{dropped} leaves {model} no residual degree of freedom"


def _refuse_wide(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise refusal("data", f"the predictors make {columns} columns; the limit is {MAX_COLUMNS}")


def _factorise(
    sources: list[tuple[Array, int | None]], complete: Array | None
) -> tuple[Array, Array]:
    """The columns' means and centred triangle, folding in one block of rows at a time."""
    width, rows = len(sources) + 1, len(sources[0][0])
    triangle, shift = np.zeros((width, width)), None
    for start in range(0, rows, BLOCK_ROWS):
        part = slice(start, start + BLOCK_ROWS)
        stack = np.empty((width, width + min(BLOCK_ROWS, rows - start)))
        stack[:, :width], stack[0, width:] = triangle.T, 1
        for target, (values, code) in zip(stack[1:, width:], sources, strict=True):
            target[:] = values[part] if code is None else values[part] == code
        if complete is not None:
            stack = stack[:, np.concatenate([np.ones(width, bool), complete[part]])]
        if stack.shape[1] > width:
            # A rough centre removes any large offset exactly; the intercept does the rest.
            shift = stack[1:, width:].mean(axis=1) if shift is None else shift
            stack[1:, width:] -= shift[:, None]
            triangle = _triangulate_tall(stack.T)
    return shift + triangle[0, 1:] / triangle[0, 0], triangle[1:, 1:]
