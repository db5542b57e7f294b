"""One pass over the rows, leaving a small triangle from which any submodel can be fitted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, sqrt
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from adjr2._columns import EPSILON, Array, bad_column, read_column
from adjr2._numbers import impossible, refusal
from adjr2._table import Names, complete_rows, look_up

MAX_COLUMNS = 500
BLOCK_ROWS = 8192
NEGLIGIBLE = 1e-4  # Rounding is blamed for at most this share of a column's spread.
TILE_CELLS = 6000  # LAPACK is fastest on pieces that stay in the cache of one core.


class Rows(NamedTuple):
    """The predictors' columns, factors spelled out, and last the response."""

    labels: list[str]
    columns_of: dict[str, range]
    levels: dict[str, Names]
    sources: list[tuple[Array, int | None, float]]  # Values, the level to indicate, precision.
    complete: Array

    def blocks(self) -> Iterator[Array]:
        """The complete rows, some at a time: a line of ones, and a line for each column."""
        for start in range(0, len(self.complete), BLOCK_ROWS):
            part = slice(start, start + BLOCK_ROWS)
            block = np.empty((len(self.sources) + 1, len(wanted := self.complete[part])))
            block[0] = 1
            for at, (values, code, _) in enumerate(self.sources, 1):
                block[at] = values[part] if code is None else values[part] == code
            if count := np.count_nonzero(wanted):
                yield block if count == len(wanted) else block.compress(wanted, axis=1)


@dataclass(frozen=True)
class Design:
    """`triangle` is the R of the columns' QR factorisation after centring.

    `blur` is how far rounding may have moved each column. It follows the column's size before
    centring, which is what keeps ties and ranks the same under a change of units or offset. That
    is a worst case, so no more than its `trace`, a small share of its spread, is ever put down to
    rounding.
    """

    n: int
    rows_dropped: int
    labels: list[str]
    columns_of: dict[str, range]
    levels: dict[str, Names]
    means: Array
    triangle: Array
    spread: Array
    blur: Array
    trace: Array

    @cached_property
    def slack(self) -> Array:
        """How much of each column rounding may account for, when the rank is judged."""
        slack: Array = np.minimum(self.blur, self.trace)
        return slack

    @cached_property
    def roughness(self) -> float:
        """The columns' blurs as shares of their spreads, added up."""
        return float(np.sum((self.blur / np.maximum(self.spread, 1e-200))[self.trace < np.inf]))

    def columns(self, names: Names) -> list[int]:
        return [column for name in names for column in self.columns_of[name]]


def read_design(data: Any, response: str, predictors: Names) -> Design:
    return factorise(read_rows(data, response, predictors))


def read_rows(data: Any, response: str, predictors: Names) -> Rows:
    if not isinstance(response, str | Integral):
        kind = type(response).__name__
        raise refusal("response", f"response must be the name of one column, not a {kind}")
    _refuse_wide(len(predictors))
    sources = look_up(data, (response, *predictors))
    table = {name: read_column(name, source) for name, source in sources.items()}
    complete = complete_rows(table)
    outcome, *columns = table.values()
    if outcome.levels is not None:
        raise impossible("response", repr(response), "must hold numbers, not categories")
    if (n := np.count_nonzero(complete)) < 2:
        raise refusal("data", _too_few(int(n), int(len(complete) - n), "a model"))
    rows = Rows([], {}, {}, [], complete)
    for name, column in zip((*predictors, response), (*columns, outcome), strict=True):
        codes: dict[str, int | None] = {str(name): None}
        if column.levels is not None:
            used = np.bincount(column.values[complete].astype(int)).nonzero()[0].tolist()
            rows.levels[name] = tuple(column.levels[code] for code in used)
            # A lone level keeps its column, to be reported as collinear with the intercept.
            codes = {f"{name}[{column.levels[code]}]": code for code in used[1:] or used}
        rows.columns_of[name] = range(len(rows.labels), len(rows.labels) + len(codes))
        rows.labels.extend(codes)
        rows.sources.extend([(column.values, code, column.precision) for code in codes.values()])
    _refuse_wide(len(rows.labels) - 1)
    if len(set(terms := ["(intercept)", *rows.labels[:-1]])) < len(terms):
        label = Counter(terms).most_common(1)[0][0]
        raise refusal("data", f"two coefficients would be called {label!r}: rename that column")
    return rows


def factorise(rows: Rows, constant_response: bool = False) -> Design:
    """Folds in one block of rows at a time, so that memory does not grow with the data."""
    width, n = len(rows.labels) + 1, 0
    for block in rows.blocks():
        if not n:  # A rough centre removes any large offset exactly; the intercept does the rest.
            shift, triangle = block[1:].sum(axis=1) / block.shape[1], block[:, :0].T
        block[1:] -= shift[:, None]
        triangle, n = _fold(triangle, block.T), n + block.shape[1]
    if n < width:
        triangle = np.pad(triangle, [(0, width - n), (0, 0)])
    means, triangle = shift + triangle[0, 1:] / triangle[0, 0], triangle[1:, 1:]
    spread = np.hypot.reduce(triangle, axis=0)
    size, precision = np.hypot(spread, sqrt(n) * means), [source[2] for source in rows.sources]
    for label, length in zip(rows.labels, size.tolist(), strict=True):
        if length and not 1e-100 < length < 1e100:
            raise bad_column(label, "is too large or small to square: change its units")
    blur = size * precision + spread * (8 * EPSILON * sqrt(ceil(len(rows.complete) / BLOCK_ROWS)))
    trace = spread * max(NEGLIGIBLE, 8 * max(precision))
    trace[spread <= size * EPSILON] = np.inf
    if trace[-1] == np.inf and not constant_response:
        name = repr(list(rows.columns_of)[-1])
        raise impossible("response", name, "is constant on the rows used, so it has no R²")
    return Design(n, len(rows.complete) - n, *rows[:3], means, triangle, spread, blur, trace)


def triangulate(columns: Array) -> Array:
    """The R of a QR factorisation: the same lengths and angles, in fewer rows."""
    packed: Array = np.linalg.qr(columns, mode="raw")[0].mT[..., : columns.shape[-1], :]
    return np.multiply(packed, lower_ones(packed.shape[-1]).T[: packed.shape[-2]])


@lru_cache(32)
def lower_ones(size: int) -> Array:
    return np.tri(size)


def _fold(triangle: Array, rows: Array) -> Array:
    width = rows.shape[1]
    height = max(TILE_CELLS // width, 8 * width)
    while (count := len(rows) // height) > 1:
        tiles = rows[: count * height].reshape(count, height, width)
        rows = np.concatenate([triangulate(tiles).reshape(-1, width), rows[count * height :]])
    return triangulate(np.concatenate([triangle, rows]) if len(triangle) else rows)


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
