"""Applies a fit's coefficients to rows that it may never have seen.

The fit decides which columns are factors. A few new rows are too few to tell labels from numbers,
so a factor's cells are only matched with the levels that the fit knows.
"""

from itertools import product as all_choices
from numbers import Integral
from typing import Any

import numpy as np

from adjr2._columns import Array, Column, bad_column, cells_of, is_missing, read_column
from adjr2._layout import INTERCEPT, indicator_label
from adjr2._table import Names, complete_rows, count_rows, look_up
from adjr2.errors import InputError
from adjr2.labels import tidy
from adjr2.results import Fit, ProductEquation
from adjr2.terms import plain_among, variables_of


def predict(fit: Fit, data: Any) -> Array:
    """The fitted value of each row of `data`, or NaN if one of its predictors is missing."""
    equation = _equation_of(fit)
    intercept = equation.coefficients[INTERCEPT]
    if not fit.predictors:
        return np.full(count_rows(data), intercept)

    columns = {}
    for name, source in look_up(data, plain_among(fit.predictors)).items():
        if name in fit.levels:
            columns[name] = _read_factor(name, source, fit.levels[name])
        else:
            columns[name] = _read_numbers(name, source)
    complete = complete_rows(columns, allow_all_missing=True)

    # On the complete rows: a factor's codes, and a number as measured from its origin.
    values = {}
    for name, column in columns.items():
        if name in fit.levels:
            values[name] = column.values[complete].astype(int)
        else:
            origin = equation.origins.get(str(name), 0.0)
            values[name] = column.values[complete].astype(float) - origin

    total = np.full(np.count_nonzero(complete), intercept)
    for term in fit.predictors:
        _refuse_empty_cells(fit, term, equation.empty_cells.get(term, []), values)
        total += _effect(fit, term, equation.coefficients, values)
    predictions = np.full(len(complete), np.nan)
    predictions[complete] = total
    return predictions


def _equation_of(fit: Fit) -> ProductEquation:
    if fit._equation is not None:
        return fit._equation
    estimated = {label: value for label, value in fit.coefficients.items() if value is not None}
    return ProductEquation(estimated, origins={}, empty_cells={})


def _effect(fit: Fit, term: str, coefficients: dict[str, float], values: dict[str, Array]) -> Array:
    """What a term adds to each row: the coefficient for the row's levels, times its numbers."""
    variables = variables_of(term)
    labels_by_variable = []
    for name in variables:
        if name in fit.levels:
            labels_by_variable.append([indicator_label(name, level) for level in fit.levels[name]])
        else:
            labels_by_variable.append([str(name)])

    # An axis for each variable. A baseline or a redundant column has no coefficient, and adds 0.
    labels = [":".join(choice) for choice in all_choices(*labels_by_variable)]
    by_cell = np.array([coefficients.get(label, 0.0) for label in labels])
    by_cell = by_cell.reshape([len(choices) for choices in labels_by_variable])

    cells = tuple(values[name] if name in fit.levels else 0 for name in variables)
    effect: Array = by_cell[cells]
    for name in variables:
        if name not in fit.levels:
            effect = effect * values[name]
    return effect


def _refuse_empty_cells(
    fit: Fit, term: str, empty_cells: list[Names], values: dict[str, Array]
) -> None:
    factors = [name for name in variables_of(term) if name in fit.levels]
    for cell in empty_cells:
        levels = dict(zip(factors, cell, strict=True))
        matches = [values[name] == fit.levels[name].index(levels[name]) for name in factors]
        if np.all(matches, axis=0).any():
            together = " with ".join(f"{name} = {level!r}" for name, level in levels.items())
            cause = f"which the fit never saw, so {term!r} has no estimate for it"
            raise InputError("data", f"data has {together}, {cause}")


def _read_numbers(name: str, source: Any) -> Column:
    column = read_column(name, source)
    if column.levels:
        fault = f"has the label {column.levels[0]!r}, but it held numbers when the model was fitted"
        raise bad_column(name, fault)
    return Column(column.values)


def _read_factor(name: str, source: Any, levels: Names) -> Column:
    cells = cells_of(name, source)
    try:
        distinct = dict.fromkeys(cells)
    except TypeError as error:
        raise bad_column(name, f"has a cell that is no label: {error}") from None
    codes = {cell: _code(name, cell, levels) for cell in distinct}
    return Column(np.array([codes[cell] for cell in cells], float), levels)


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
