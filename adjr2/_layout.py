"""From a model's terms to the columns of its matrix.

A number makes one column, and a factor makes an indicator for each level after its first. A product
makes a column for each way of taking one column from each of its variables.
"""

import itertools
from math import prod
from typing import NamedTuple

import numpy as np

from adjr2._columns import LONGEST, Array, Column, bad_column
from adjr2._table import Names, most_repeated
from adjr2.errors import InputError
from adjr2.terms import Product

MAX_COLUMNS = 500
INTERCEPT = "(intercept)"


class TableColumn(NamedTuple):
    """A column of the matrix that is read from the table.

    Attributes:
        label: The name of its coefficient, such as `"age"` or `"region[west]"`.
        source: The column of the table that it comes from.
        level: For an indicator, the position of its level among the source's. Otherwise `None`.
    """

    label: str
    source: Column
    level: int | None = None


class ProductColumn(NamedTuple):
    """A column of the matrix that is worked out from earlier ones.

    Attributes:
        label: The name of its coefficient, such as `"age:region[west]"`.
        multiplies: The positions of those columns, in rising order. A square has one twice.
    """

    label: str
    multiplies: tuple[int, ...]


class Layout(NamedTuple):
    """The columns of a model's matrix, without the intercept.

    Attributes:
        columns: Those of the plain predictors, then those of the products, and last the response.
        columns_of: For each name, in the same order, its positions in `columns`.
        levels: Each factor's levels on the complete rows.
        origins: By position, the value that is subtracted from each number that a product
            multiplies. `_origins` says why.
    """

    columns: list[TableColumn | ProductColumn]
    columns_of: dict[str, range]
    levels: dict[str, Names]
    origins: dict[int, float]

    def multiplies(self) -> dict[int, tuple[int, ...]]:
        """For the position of each column of a product, the columns that it multiplies."""
        return {
            position: column.multiplies
            for position, column in enumerate(self.columns)
            if isinstance(column, ProductColumn)
        }


def lay_out(
    table: dict[str, Column], complete: Array, plain: Names, products: list[Product], response: str
) -> Layout:
    """The columns for these terms. Every variable of a product must be among the plain ones."""
    layout = Layout(columns=[], columns_of={}, levels={}, origins={})
    for name in plain:
        if table[name].levels is None:
            _append(layout, name, [TableColumn(str(name), table[name])])
        else:
            _append_factor(layout, name, table[name], complete)
    refuse_too_wide(len(layout.columns))
    for term in products:
        _append_product(layout, term)
        _refuse_overflow(term, table, complete)
        _choose_origins(layout, term, table, complete)
    _refuse_shared_label([INTERCEPT, *(column.label for column in layout.columns)])
    _append(layout, response, [TableColumn(str(response), table[response])])
    return layout


def indicator_label(name: str, level: str) -> str:
    """The name of the coefficient for one level of a factor."""
    return f"{name}[{level}]"


def refuse_too_wide(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            "data", f"the predictors make {columns} columns; the limit is {MAX_COLUMNS}"
        )


def _append(layout: Layout, name: str, columns: list[TableColumn] | list[ProductColumn]) -> None:
    start = len(layout.columns)
    layout.columns.extend(columns)
    layout.columns_of[name] = range(start, len(layout.columns))


def _append_factor(layout: Layout, name: str, source: Column, complete: Array) -> None:
    assert source.levels is not None
    counts = np.bincount(source.values[complete].astype(int))
    used = {level: source.levels[level] for level in np.flatnonzero(counts).tolist()}
    repeated = most_repeated(used.values())
    if repeated is not None:  # Categories such as 1 and "1".
        raise bad_column(name, f"has two categories that are both written {repeated!r}: use one")

    columns = [TableColumn(indicator_label(name, used[level]), source, level) for level in used]
    # The first level is the baseline. A lone one is kept, to be reported as collinear.
    if len(columns) > 1:
        columns = columns[1:]
    layout.levels[name] = tuple(used.values())
    _append(layout, name, columns)


def _append_product(layout: Layout, term: Product) -> None:
    repeated = most_repeated([name for name in term.variables if name in layout.levels])
    if repeated is not None:
        raise bad_column(repeated, f"is a factor, so it has no square: leave out {term!r}")
    choices = [layout.columns_of[name] for name in term.variables]
    refuse_too_wide(len(layout.columns) + prod(map(len, choices)))

    # The first variable's column changes fastest, as in R.
    combinations = sorted(itertools.product(*choices), key=lambda positions: positions[::-1])
    columns = []
    for positions in combinations:
        label = ":".join(layout.columns[position].label for position in positions)
        columns.append(ProductColumn(label, tuple(sorted(positions))))
    _append(layout, term, columns)


def _choose_origins(
    layout: Layout, term: Product, table: dict[str, Column], complete: Array
) -> None:
    """Measures each number in a product from its middle value, which no outlier can drag away."""
    for name in term.variables:
        position = layout.columns_of[name][0]
        if name not in layout.levels and position not in layout.origins:
            used = table[name].values[complete]
            middle = len(used) // 2
            layout.origins[position] = float(np.partition(used, middle)[middle])


def _refuse_overflow(term: Product, table: dict[str, Column], complete: Array) -> None:
    largest = 1.0
    for name in term.variables:
        if table[name].levels is None:
            used = table[name].values[complete]
            largest *= max(float(used.max()), -float(used.min()))
    if largest > LONGEST:
        raise InputError("data", f"the product {term!r} is too large: change its columns' units")


def _refuse_shared_label(labels: list[str]) -> None:
    repeated = most_repeated(labels)
    if repeated is not None:
        raise InputError(
            "data", f"two coefficients would be called {repeated!r}: rename that column"
        )
