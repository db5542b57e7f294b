"""Reads a column as numbers, and asks about any cell that could be misread."""

import math

import numpy as np

from _tooling.apps.your_data.reading import codes, dates, decimals, identifiers, marks, questions
from _tooling.apps.your_data.reading.as_factor import read_factor
from _tooling.apps.your_data.reading.cells import Floats
from _tooling.apps.your_data.reading.choices import Meaning
from _tooling.apps.your_data.reading.columns import IDENTIFIER, Column, UntypedColumn
from _tooling.apps.your_data.reading.grid import as_text

_LARGEST_MEASUREMENT = 1e100  # Sums of squares of much larger numbers would overflow.


def read_numbers(column: UntypedColumn) -> Column:
    """Return the column as numbers, or as left out if it is a constant or holds dates.

    Once the reader has chosen its role, it is not suspected of being dates or an identifier.
    """
    values = _values(column)
    present = values[~np.isnan(values)]
    if len(present) == 0 or present.min() == present.max():
        return column.left_out("a constant")
    if not column.chosen_role and dates.are_dates(column.name, present):
        return column.left_out("a date or a time")

    typed = column.with_role("number", values)
    typed.unit = column.cells.unit
    typed.software_agrees = _software_would_agree(column)
    if not column.chosen_role:
        typed.looks_like = _looks_like(column, present)
    if not typed.looks_like:
        _ask_about_codes(column, values, present)
    return typed


def read_numbers_as_factor(column: UntypedColumn) -> Column:
    """Make a level of each value, so that 2 and 2.0 are one level, and 10 comes after 2."""
    labels = [None if math.isnan(value) else as_text(value) for value in _values(column).tolist()]
    typed = read_factor(column, labels)
    typed.levels.sort(key=float)
    typed.is_coded = True
    return typed


def _values(column: UntypedColumn) -> Floats:
    """Return a float for each row, with NaN where it is missing."""
    cells = column.cells
    if cells.strays and column.choice("strays") != "gaps":
        raise questions.strays(column)
    values = cells.numbers(_decimal_mark(column))
    missing_codes = marks.numbers_meaning(Meaning.MISSING, column.meanings)
    if missing_codes:
        values = np.where(np.isin(values, missing_codes), np.nan, values)
    too_large = np.flatnonzero(abs(values) > _LARGEST_MEASUREMENT)
    if len(too_large) > 0:
        raise questions.too_large(column, position=int(too_large[0]))
    return values


def _decimal_mark(column: UntypedColumn) -> str:
    """Return the mark that the reader chose or that the cells show, or else ask."""
    chosen = column.choice("decimal")
    if chosen:
        return chosen
    context = column.context
    mark = decimals.mark_of(column.cells, context.usual_decimal_mark, context.decimal_mark_in_doubt)
    if mark is None:
        raise questions.decimal_mark(column)
    return mark


def _software_would_agree(column: UntypedColumn) -> bool:
    """Say whether pandas and R, which take a point to be decimal, would read the same values."""
    if not column.cells.as_software_writes:
        return False
    return not column.cells.ambiguous or _decimal_mark(column) == "."


def _looks_like(column: UntypedColumn, present: Floats) -> str:
    """Return "an identifier" or "dates" if the column may be one, and otherwise ""."""
    unnamed_and_first = column.is_unnamed and column.index == column.context.first_column
    if identifiers.numbers_the_rows(column.name, present, unnamed_and_first):
        return IDENTIFIER
    if not column.cells.unit and dates.could_be_dates(present):
        return "dates"
    return ""


def _ask_about_codes(column: UntypedColumn, values: Floats, present: Floats) -> None:
    """Ask about numbers such as −999, unless the reader has said that they are real values."""
    accepted = marks.numbers_meaning(Meaning.VALUE, column.meanings)
    suspected = [code for code in codes.suspected_codes(present) if code not in accepted]
    if suspected:
        first_position = int(np.flatnonzero(values == suspected[0])[0])
        raise questions.codes_for_missing(column, first_position, suspected)
