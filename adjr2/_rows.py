"""The rows of a model's matrix, handed out a block at a time so that memory stays small."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from adjr2._columns import Array, Column, read_column
from adjr2._layout import Layout, ProductColumn, lay_out, refuse_too_wide
from adjr2._table import Names, complete_rows, is_name, look_up
from adjr2.errors import InputError, impossible
from adjr2.terms import Product, plain_among, products_among, refuse_repeated_product

BLOCK_ROWS = 8192  # Enough to hide Python's cost for each block, and few enough to stay in cache.


@dataclass(frozen=True)
class Rows:
    """The rows of a model's matrix. A row's *position* is its place in the caller's table.

    A block of rows is transposed, so that each column is contiguous in memory: `block[0]` is the
    intercept's ones, and `block[1:]` are the layout's columns. It is a new array, which the caller
    may change.

    Attributes:
        table: The named columns of the table, as read.
        layout: The columns of the matrix.
        complete: A mask, as long as the table, of the rows to use.
    """

    table: dict[str, Column]
    layout: Layout
    complete: Array
    _saved_blocks: list[Array] = field(default_factory=list, init=False)

    def blocks(self) -> Iterable[Array]:
        """The complete rows, in order, some at a time."""
        if len(self.complete) > BLOCK_ROWS:
            return self._new_blocks()
        if not self._saved_blocks:  # A second pass over a small table can reuse the first.
            self._saved_blocks.extend(self._new_blocks())
        return [block.copy() for block in self._saved_blocks]

    def _new_blocks(self) -> Iterator[Array]:
        for start in range(0, len(self.complete), BLOCK_ROWS):
            span = slice(start, start + BLOCK_ROWS)
            complete = self.complete[span]
            count = np.count_nonzero(complete)
            if count == len(complete):
                yield self.block(span)
            elif count:
                yield self.block(start + np.flatnonzero(complete))

    def block(self, positions: slice | Array) -> Array:
        """The rows at these positions."""
        origins = self.layout.origins
        block = np.empty((1 + len(self.layout.columns), len(self.complete[positions])))
        block[0] = 1
        columns = block[1:]
        for place, column in enumerate(self.layout.columns):
            if isinstance(column, ProductColumn):
                columns[place] = columns[list(column.multiplies)].prod(axis=0)
            elif column.level is None:
                columns[place] = column.source.values[positions]
            else:
                columns[place] = column.source.values[positions] == column.level
            if place in origins:
                columns[place] -= origins[place]
        return block

    def without(self, positions: Array) -> "Rows":
        """The same matrix, less the rows at these positions."""
        complete = self.complete.copy()
        complete[positions] = False
        return Rows(self.table, self.layout, complete)

    def padded(self, values: Array) -> Array:
        """A value for each complete row, set in an array as long as the table. The rest are NaN."""
        if len(values) == len(self.complete):
            return values
        whole = np.full(len(self.complete), np.nan)
        whole[self.complete] = values
        return whole


def read_rows(data: Any, response: str, predictors: Names) -> Rows:
    """The rows of `data` that are complete in the response and all the predictors.

    The parts of any product must be among the predictors.
    """
    if not is_name(response):
        kind = type(response).__name__
        raise InputError("response", f"response must be the name of one column, not a {kind}")
    if isinstance(response, Product):
        raise impossible("response", repr(response), "must be a column, not a product")
    refuse_too_wide(len(predictors))  # Each makes a column at least, so there is no need to read.
    products = products_among(predictors)
    if products:
        refuse_repeated_product((response, *predictors))
    plain = plain_among(predictors)

    sources = look_up(data, (response, *plain))
    table = {name: read_column(name, source) for name, source in sources.items()}
    complete = complete_rows(table)
    if table[response].levels is not None:
        raise impossible("response", repr(response), "must hold numbers, not categories")
    n = int(np.count_nonzero(complete))
    if n < 2:
        raise InputError("data", too_few_rows(n, len(complete) - n, "a model"))
    return Rows(table, lay_out(table, complete, plain, products, response), complete)


def too_few_rows(n: int, rows_dropped: int, model: str) -> str:
    """The message for a `model` that has no residual degree of freedom."""
    dropped = f" after dropping {rows_dropped} with missing values" if rows_dropped else ""
    return f"too few rows: n={n}{dropped} leaves {model} no residual degree of freedom"
