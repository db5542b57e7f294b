"""From the columns that a caller names to the rows of a model's matrix.

A number makes one column of the matrix, and a factor makes an indicator for each level after its
first. The matrix is never held whole: it is handed out a block of rows at a time.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from adjr2._columns import Array, Column, bad_column, read_column
from adjr2._table import Names, complete_rows, is_name, look_up, most_repeated
from adjr2.errors import InputError, impossible

MAX_COLUMNS = 500
BLOCK_ROWS = 8192  # Enough to hide Python's cost for each block, and few enough to stay in cache.
INTERCEPT = "(intercept)"


class ModelColumn(NamedTuple):
    """One column of the matrix.

    Attributes:
        label: The name of its coefficient, such as `"age"` or `"region[west]"`.
        source: The column of the table that it comes from.
        level: For an indicator, the position of its level among the source's. Otherwise `None`.
    """

    label: str
    source: Column
    level: int | None = None


class Rows(NamedTuple):
    """The rows of a model's matrix.

    Attributes:
        columns: The predictors' columns, and last the response.
        columns_of: For each name, the response's last, its positions in `columns`.
        levels: Each factor's levels on the complete rows.
        complete: A mask, as long as the table, of the rows to use.
    """

    columns: list[ModelColumn]
    columns_of: dict[str, range]
    levels: dict[str, Names]
    complete: Array

    def blocks(self) -> Iterator[Array]:
        """The complete rows, some at a time, in new arrays that the caller may change.

        A block is transposed, so that each column is contiguous in memory: `block[0]` is the
        intercept's ones, and `block[1:]` are the `columns`.
        """
        for start in range(0, len(self.complete), BLOCK_ROWS):
            span = slice(start, start + BLOCK_ROWS)
            complete = self.complete[span]
            count = np.count_nonzero(complete)
            if count == len(complete):
                yield self._block(span)
            elif count:
                yield self._block(span).compress(complete, axis=1)

    def _block(self, span: slice) -> Array:
        block = np.empty((1 + len(self.columns), len(self.complete[span])))
        block[0] = 1
        for position, column in enumerate(self.columns, 1):
            values = column.source.values[span]
            block[position] = values if column.level is None else values == column.level
        return block


def read_rows(data: Any, response: str, predictors: Names) -> Rows:
    """The rows of `data` that are complete in the response and all the predictors."""
    if not is_name(response):
        kind = type(response).__name__
        raise InputError("response", f"response must be the name of one column, not a {kind}")
    _refuse_too_wide(len(predictors))  # Each makes a column at least, so there is no need to read.

    sources = look_up(data, (response, *predictors))
    table = {name: read_column(name, source) for name, source in sources.items()}
    complete = complete_rows(table)
    if table[response].levels is not None:
        raise impossible("response", repr(response), "must hold numbers, not categories")
    n = int(np.count_nonzero(complete))
    if n < 2:
        raise InputError("data", too_few_rows(n, len(complete) - n, "a model"))

    rows = _expand_factors(table, (*predictors, response), complete)
    labels = [column.label for column in rows.columns[:-1]]
    _refuse_too_wide(len(labels))
    _refuse_shared_label([INTERCEPT, *labels])
    return rows


def indicator_label(name: str, level: str) -> str:
    """The name of the coefficient for one level of a factor."""
    return f"{name}[{level}]"


def too_few_rows(n: int, rows_dropped: int, model: str) -> str:
    """The message for a `model` that has no residual degree of freedom."""
    dropped = f" after dropping {rows_dropped} with missing values" if rows_dropped else ""
    return f"too few rows: n={n}{dropped} leaves {model} no residual degree of freedom"


def _expand_factors(table: dict[str, Column], names: Names, complete: Array) -> Rows:
    """The named columns in order, with each factor replaced by its indicators."""
    columns: list[ModelColumn] = []
    columns_of = {}
    levels = {}
    for name in names:
        source = table[name]
        start = len(columns)
        if source.levels is None:
            columns.append(ModelColumn(str(name), source))
        else:
            counts = np.bincount(source.values[complete].astype(int))
            used = {level: source.levels[level] for level in np.flatnonzero(counts).tolist()}
            levels[name] = tuple(used.values())
            columns += _indicators(name, source, used)
        columns_of[name] = range(start, len(columns))
    return Rows(columns, columns_of, levels, complete)


def _indicators(name: str, source: Column, used: dict[int, str]) -> list[ModelColumn]:
    """The columns of a factor, given the position and the name of each level that is used."""
    repeated = most_repeated(used.values())
    if repeated is not None:  # Categories such as 1 and "1".
        raise bad_column(name, f"has two categories that are both written {repeated!r}: use one")
    columns = [ModelColumn(indicator_label(name, used[level]), source, level) for level in used]
    if len(columns) == 1:
        return columns  # A lone level is kept, to be reported as collinear with the intercept.
    return columns[1:]  # The first level is the baseline.


def _refuse_too_wide(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            "data", f"the predictors make {columns} columns; the limit is {MAX_COLUMNS}"
        )


def _refuse_shared_label(labels: list[str]) -> None:
    repeated = most_repeated(labels)
    if repeated is not None:
        raise InputError(
            "data", f"two coefficients would be called {repeated!r}: rename that column"
        )
