"""Applies a fit's coefficients to rows that it may never have seen.

The fit decides which columns are factors. A few new rows are too few to tell labels from numbers,
so a factor's cells are only matched with the levels that the fit knows.
"""

from numbers import Integral
from typing import Any

import numpy as np

from adjr2._columns import Array, Column, bad_column, is_missing, read_column
from adjr2._rows import INTERCEPT, indicator_label
from adjr2._table import Names, complete_rows, count_rows, look_up
from adjr2.labels import tidy
from adjr2.results import Fit


def predict(fit: Fit, data: Any) -> Array:
    """The fitted value of each row of `data`, or NaN if one of its predictors is missing."""
    intercept = _estimate(fit, INTERCEPT)
    if not fit.predictors:
        return np.full(count_rows(data), intercept)

    columns = {}
    for name, source in look_up(data, fit.predictors).items():
        if name in fit.levels:
            columns[name] = _read_factor(name, source, fit.levels[name])
        else:
            columns[name] = _read_numbers(name, source)
    complete = complete_rows(columns, allow_all_missing=True)

    predictions = np.full(len(complete), np.nan)
    predictions[complete] = intercept
    for name, column in columns.items():
        values = column.values[complete]
        if column.levels is None:
            predictions[complete] += _estimate(fit, str(name)) * values.astype(float)
        else:
            predictions[complete] += _effects(fit, name)[values.astype(int)]
    return predictions


def _estimate(fit: Fit, label: str) -> float:
    """A coefficient. A redundant column was left out of the fit, so it counts for nothing."""
    coefficient = fit.coefficients[label]
    return 0.0 if coefficient is None else coefficient


def _effects(fit: Fit, factor: str) -> Array:
    """What each level of a factor adds to a prediction. The first is the baseline, and adds 0."""
    effects = [0.0]
    for level in fit.levels[factor][1:]:
        effects.append(_estimate(fit, indicator_label(factor, level)))
    return np.array(effects)


def _read_numbers(name: str, source: Any) -> Column:
    column = read_column(name, source)
    if column.levels:
        fault = f"has the label {column.levels[0]!r}, but it held numbers when the model was fitted"
        raise bad_column(name, fault)
    return Column(column.values)


def _read_factor(name: str, source: Any, levels: Names) -> Column:
    cells = _cells(name, source)
    try:
        distinct = dict.fromkeys(cells)
    except TypeError as error:
        raise bad_column(name, f"has a cell that is no label: {error}") from None
    codes = {cell: _code(name, cell, levels) for cell in distinct}
    return Column(np.array([codes[cell] for cell in cells], float), levels)


def _cells(name: str, source: Any) -> list[Any]:
    if isinstance(source, (list, tuple)):
        return list(source)
    if hasattr(source, "to_pylist"):  # numpy would lose the nulls of an Arrow dictionary.
        return list(source.to_pylist())
    values = np.asanyarray(source)
    if values.ndim != 1:
        raise bad_column(name, "must be one sequence of values. Pass it as a list.")
    return list(values.tolist())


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
