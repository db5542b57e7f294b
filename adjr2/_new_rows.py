"""Applies a fit's coefficients to rows that it may never have seen.

The fit decides which columns are factors. A few new rows are too few to tell labels from numbers,
so a factor's cells are only matched with the levels that the fit knows.
"""

from math import prod
from numbers import Integral
from typing import Any

import numpy as np

from adjr2._columns import Array, Column, bad_column, cells_of, encode, is_missing, read_column
from adjr2._layout import INTERCEPT, indicator_label
from adjr2._table import Names, complete_rows, count_rows, look_up
from adjr2.errors import InputError
from adjr2.labels import tidy
from adjr2.results import Fit, ProductEquation, Relation
from adjr2.terms import plain_among, variables_of

# A new row may be far larger than the old ones, and so miss a relation by this share of its size.
_NEGLIGIBLE_SHARE = 1e-6


class _Matrix:
    """The columns of a model on the complete new rows. Each is made when it is asked for."""

    def __init__(
        self, table: dict[str, Column], complete: Array, equation: ProductEquation
    ) -> None:
        self._multiplies = equation.multiplies
        self._plain: dict[str, Array] = {INTERCEPT: np.ones(np.count_nonzero(complete))}
        for name, column in table.items():
            values = column.values[complete].astype(float)
            if column.levels is None:
                self._plain[str(name)] = values - equation.origins.get(str(name), 0)
            else:
                for code, level in enumerate(column.levels):
                    self._plain[indicator_label(name, level)] = values == code

    def column(self, label: str) -> Array:
        if label in self._multiplies:
            parts = [self._plain[part] for part in self._multiplies[label]]
            return prod(parts, start=self._plain[INTERCEPT])
        return self._plain[label]

    def weighted_sum(self, weights: dict[str, float]) -> Array:
        total = np.zeros_like(self._plain[INTERCEPT])
        for label, weight in weights.items():
            total += weight * self.column(label)
        return total


def predict(fit: Fit, data: Any) -> Array:
    """The fitted value of each row of `data`, or NaN if one of its predictors is missing."""
    equation = _equation_of(fit)
    if not fit.predictors:
        return np.full(count_rows(data), equation.coefficients[INTERCEPT])

    table = {}
    for name, source in look_up(data, plain_among(fit.predictors)).items():
        if name in fit.levels:
            table[name] = _read_factor(name, source, fit.levels[name])
        else:
            table[name] = _read_numbers(name, source)
    complete = complete_rows(table, allow_all_missing=True)
    matrix = _Matrix(table, complete, equation)

    for relation in equation.relations:
        broken = _breaks(relation, matrix)
        if broken.any():
            raise _no_estimate(relation, table, position=np.flatnonzero(complete)[broken.argmax()])
    predictions = np.full(len(complete), np.nan)
    predictions[complete] = matrix.weighted_sum(equation.coefficients)
    return predictions


def _equation_of(fit: Fit) -> ProductEquation:
    """A fit without products has none of its own, and predicts from its public coefficients."""
    if fit._equation is not None:
        return fit._equation
    estimated = {label: value for label, value in fit.coefficients.items() if value is not None}
    return ProductEquation(estimated, origins={}, multiplies={}, relations=[])


def _breaks(relation: Relation, matrix: _Matrix) -> Array:
    """A mask of the rows whose prediction would depend on the coefficient that has no estimate."""
    actual = matrix.column(relation.label)
    gap = abs(actual - matrix.weighted_sum(relation.weights))
    broken: Array = gap > relation.tolerance + _NEGLIGIBLE_SHARE * abs(actual)
    return broken


def _no_estimate(relation: Relation, table: dict[str, Column], position: int) -> InputError:
    described = []
    for name in dict.fromkeys(variables_of(relation.term)):
        value = table[name].values[position]
        levels = table[name].levels
        shown = value if levels is None else repr(levels[int(value)])
        described.append(f"{name} = {shown}")
    fault = f"the row at position {position} has {' with '.join(described)}"
    cause = f"the fit saw no rows that tell it what {relation.label!r} does there"
    return InputError("data", f"{fault}, and cannot be predicted: {cause}")


def _read_numbers(name: str, source: Any) -> Column:
    column = read_column(name, source)
    if column.levels:
        fault = f"has the label {column.levels[0]!r}, but it held numbers when the model was fitted"
        raise bad_column(name, fault)
    return Column(column.values)


def _read_factor(name: str, source: Any, levels: Names) -> Column:
    distinct, codes = encode(name, cells_of(name, source))
    places = np.array([_code(name, cell, levels) for cell in distinct], float)
    return Column(places[codes], levels)


def _code(name: str, cell: Any, levels: Names) -> float:
    """The position of a cell among the levels, or NaN if it is missing."""
    if is_missing(cell):
        return np.nan
    for spelling in _spellings(cell):
        if spelling in levels:
            return levels.index(spelling)
    known = ", ".join(levels)
    raise bad_column(name, f"has the level {cell!r}, which the fit never saw; it knows {known}")


def _spellings(cell: Any) -> list[str]:
    """The ways in which a fit may have written this cell as a level."""
    spellings = [str(cell), tidy(str(cell))]
    # One missing value turns a column of whole numbers into floats, so 2 and 2.0 are one level.
    is_whole_float = isinstance(cell, (float, np.floating)) and float(cell).is_integer()
    if is_whole_float or isinstance(cell, Integral):
        spellings += [f"{int(cell)}", f"{int(cell)}.0"]
    return spellings
