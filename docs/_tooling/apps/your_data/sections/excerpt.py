"""The first and last rows as they were read, and the controls that say where the table is.

It shows as much as is known: the values, or else the table's cells, or else the file's.
"""

from dataclasses import dataclass
from math import isnan

from markupsafe import escape

from _tooling.apps.your_data.limits import MAX_COLUMNS
from _tooling.apps.your_data.phrases import column_letters, counted, shortened
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import Cell, Grid, Rows, as_text
from _tooling.apps.your_data.reading.layout import Layout
from _tooling.apps.your_data.reading.table import Table
from _tooling.apps.your_data.reading.text import SEPARATORS
from _tooling.common.numbers import show_figures
from _tooling.common.templates import render

_FIRST_ROWS = 4
_LAST_ROWS = 3
_LONGEST_TEXT = 24
# A float keeps this many figures of whatever was written, so a number is shown as the file has it.
_FIGURES = 15


@dataclass(frozen=True)
class Entry:
    """One cell, as it is shown."""

    text: str = ""
    is_missing: bool = False
    is_left_out: bool = False


@dataclass(frozen=True)
class Row:
    number: int  # As the file numbers it.
    entries: list[Entry]


@dataclass(frozen=True)
class Excerpt:
    description: str
    heads: list[str]
    rows: list[Row]  # Those that are shown.
    row_count: int  # Of all the rows, shown or not.


def parts(
    grid: Grid, layout: Layout | None, table: Table | None, choices: Choices
) -> dict[str, str]:
    """Return the section, a line for the title of its fold, and the notes, which are not folded."""
    notes = list(grid.notes)
    if layout:
        notes += layout.notes
    if table:
        notes += table.notes

    if table:
        excerpt = _values_as_read(table)
    elif layout:
        excerpt = _cells_of_the_table(layout)
    else:
        excerpt = _cells_of_the_file(grid)

    section = render(
        "apps/your_data/templates/excerpt.html",
        excerpt=excerpt,
        rows_before_gap=_FIRST_ROWS,
        rows_in_gap=excerpt.row_count - len(excerpt.rows),
        separators=SEPARATORS,
        separator=grid.separator,
        rectangle=layout.rectangle if layout else None,
        choices=choices,
    )
    return {
        "excerpt": section,
        "size": escape(excerpt.description),
        "notes": render("apps/your_data/templates/notes.html", notes=notes),
    }


def _values_as_read(table: Table) -> Excerpt:
    row_count = len(table.numbers)
    rows = []
    for position in _positions_to_show(row_count):
        entries = [_value(column, position) for column in table.columns]
        rows.append(Row(table.numbers[position], entries))
    description = f"{counted(row_count, 'row')} and {counted(len(table.columns), 'column')}."
    heads = [column.name for column in table.columns]
    return Excerpt(description, heads, rows, row_count)


def _value(column: Column, position: int) -> Entry:
    if column.role == "out":
        return Entry(_short_text(column.cells[position]), is_left_out=True)
    value = column.values[position]
    if column.role == "factor" and value is not None:
        return Entry(_short_text(value))
    if column.role == "number" and not isnan(value):
        return Entry(show_figures(value, _FIGURES))
    return Entry(is_missing=True)


def _cells_of_the_table(layout: Layout) -> Excerpt:
    heads = list(layout.names.values())
    description = f"The table’s {counted(len(heads), 'column')}, as they stand in the file."
    return _as_written(description, heads, layout.rows)


def _cells_of_the_file(grid: Grid) -> Excerpt:
    filled_rows = grid.filled_rows()
    rows = list(filled_rows.values())
    # One row more than the first few is shown if it is all that lies before the last few.
    near_the_ends = rows[: _FIRST_ROWS + 1] + rows[-_LAST_ROWS:]
    widest = max((len(row) for row in near_the_ends), default=0)
    heads = [column_letters(grid.margin + index) for index in range(min(widest, MAX_COLUMNS))]
    return _as_written("The file, as it was split into cells.", heads, filled_rows)


def _as_written(description: str, heads: list[str], all_rows: Rows) -> Excerpt:
    numbers = list(all_rows)
    rows = []
    for position in _positions_to_show(len(numbers)):
        number = numbers[position]
        cells = all_rows[number][: len(heads)]
        rows.append(Row(number, [Entry(_short_text(cell)) for cell in cells]))
    return Excerpt(description, heads, rows, len(numbers))


def _positions_to_show(row_count: int) -> list[int]:
    """Return the first few and the last few, or all if that would hide only one."""
    if row_count <= _FIRST_ROWS + 1 + _LAST_ROWS:
        return list(range(row_count))
    return [*range(_FIRST_ROWS), *range(row_count - _LAST_ROWS, row_count)]


def _short_text(cell: Cell) -> str:
    return shortened(as_text(cell), _LONGEST_TEXT)
