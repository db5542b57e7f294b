"""Decides what each column is: numbers, a factor, or something to leave out."""

from collections import Counter

from _tooling.apps.your_data.phrases import counted
from _tooling.apps.your_data.reading import identifiers
from _tooling.apps.your_data.reading.as_factor import labels_of, read_factor
from _tooling.apps.your_data.reading.as_numbers import read_numbers, read_numbers_as_factor
from _tooling.apps.your_data.reading.cells import Cells
from _tooling.apps.your_data.reading.choices import Meaning
from _tooling.apps.your_data.reading.columns import NAME_OR_ID, Column, UntypedColumn
from adjr2.labels import FEW_LEVELS, looks_like_date, objection

_LEAST_SHARE_FILLED = 0.25  # An emptier column would cost the model most of its rows.
_MOST_SHAPES_OF_DATES = 300  # Dates have few shapes, so the rarer ones need not be searched.


def type_column(column: UntypedColumn) -> Column:
    """Return the column as it is read, or raise `Unclear` with a question about it."""
    typed = _read(column)
    typed.roles = _possible_roles(column.cells)
    typed.marks = _marks(column)
    if column.meanings:
        typed.software_agrees = False  # It would not know what the marks stand for.
    return typed


def _read(column: UntypedColumn) -> Column:
    why = _reason_to_leave_out(column)
    if why:
        return column.left_out(why)
    if not _holds_numbers(column):
        return read_factor(column, labels_of(column))
    if column.chosen_role == "factor":
        return read_numbers_as_factor(column)
    return read_numbers(column)


def _possible_roles(cells: Cells) -> tuple[str, ...]:
    if cells.filled == 0:
        return ("out",)
    if cells.units.total() == 0:  # No cell is a number.
        return ("factor", "out")
    return ("number", "factor", "out")


def _marks(column: UntypedColumn) -> dict[str, Meaning]:
    """Return each mark that the column holds, with how it was read."""
    usual_marks = {shape.strip() for shape in column.cells.gaps} - {""}
    return dict.fromkeys(sorted(usual_marks), Meaning.MISSING) | column.meanings


def _reason_to_leave_out(column: UntypedColumn) -> str | None:
    """Return a reason that can be seen before the values are read."""
    cells = column.cells
    if cells.filled == 0:
        return "empty"
    if column.chosen_role == "out":
        return "your choice"
    if column.chosen_role:
        return None
    if cells.filled < _LEAST_SHARE_FILLED * len(cells.raw):
        return f"mostly empty, with {counted(cells.filled, 'value')}"
    if _mostly_dates(cells):
        return "a date or a time"
    if column.is_unnamed and cells.filled <= len(cells.raw) / 2:
        return "no name, and mostly empty"
    if _is_identifier_with_letters(column):
        return NAME_OR_ID
    return None


def _mostly_dates(cells: Cells) -> bool:
    commonest = cells.shapes.most_common(_MOST_SHAPES_OF_DATES)
    dates = sum(times for shape, times in commonest if looks_like_date(shape))
    return dates > cells.filled / 2


def _is_identifier_with_letters(column: UntypedColumn) -> bool:
    """Say whether it is like a column "ID" of 5, 9 and 2b, whose strays are not worth asking."""
    cells = column.cells
    if not cells.mostly_numbers or not cells.strays:
        return False
    return identifiers.may_be_an_identifier(column.name, cells)


def _holds_numbers(column: UntypedColumn) -> bool:
    if column.chosen_role == "number":
        return True
    if not column.cells.mostly_numbers:
        return False
    if not column.cells.strays:
        return True
    if column.chosen_role == "factor":
        return False  # The strays become levels like the others.
    return not _are_numbered_labels(column)


def _are_numbered_labels(column: UntypedColumn) -> bool:
    """Say whether the cells are like 1st, 2nd and 3rd, which only seem to differ in their unit."""
    has_bare_numbers = column.cells.units[""] > 0
    if has_bare_numbers or len(set(column.cells.texts)) > FEW_LEVELS:
        return False
    return objection(Counter(filter(None, labels_of(column)))) is None
