"""The first and last rows as they were read, and the controls that say where the table is.

It shows as much as is known: the values, or else the table's cells, or else the file's.
"""

from collections.abc import Callable, Sequence

from _tooling.apps.your_data.controls import (
    button,
    checkbox,
    headed_table,
    labelled_number,
    labelled_select,
)
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Grid,
    Note,
    as_text,
    column_letters,
    counted,
    shortened,
)
from _tooling.apps.your_data.reading.layout import Layout
from _tooling.apps.your_data.reading.table import Table
from _tooling.apps.your_data.reading.text import SEPARATORS
from _tooling.common.markup import Html, joined, tag

_FIRST_ROWS = 4
_LAST_ROWS = 3
_WIDEST = 200


def excerpt(grid: Grid, layout: Layout | None, table: Table | None, choices: Choices) -> Html:
    notes = list(grid.notes)
    if layout:
        notes += layout.notes
    if table:
        notes += table.notes
        size = f"{counted(len(table.numbers), 'row')} and {counted(len(table.columns), 'column')}."
        rows = _values(table)
    elif layout:
        size = f"The table’s {counted(len(layout.names), 'column')}, as they stand in the file."
        rows = _written(list(layout.names.values()), layout.rows)
    else:
        size = "The file, as it was split into cells."
        rows = _whole_file(grid)
    frame = tag("div.as-read", rows, tabindex=0, role="region", aria_label="The table as read")
    return joined(
        tag("h2", "How it was read"),
        tag("p", size),
        frame,
        map(_note, notes),
        _settings(grid, layout, choices),
    )


def _note(note: Note) -> Html:
    remedy = tag("span.buttons", button(note.remedy)) if note.remedy else None
    return tag("p.caution", note.words, " ", remedy)


def _settings(grid: Grid, layout: Layout | None, choices: Choices) -> Html:
    first_row: object = choices.get("first row", "")
    last_row: object = choices.get("last row", "")
    blocks = None
    if layout:
        rectangle = layout.rectangle
        first_row = rectangle.first_row
        last_row = rectangle.last_row
        if rectangle.blocks:
            blocks = labelled_select("Columns", "columns", rectangle.blocks, rectangle.chosen_block)
    separator = None
    if grid.separator:
        separator = labelled_select("Separator", "separator", SEPARATORS, grid.separator)
    named = choices.get("names") != "false"
    return tag(
        "div.settings",
        separator,
        labelled_number("Header row" if named else "First row", "first row", first_row),
        labelled_number("Last row", "last row", last_row),
        blocks,
        tag("p.tick", checkbox("names", "The table has a header", named)),
    )


def _ends(heads: Sequence[str], numbers: Sequence[int], cells: Callable[[int], list[Html]]) -> Html:
    """`cells` writes the row at a given place among the `numbers`."""

    def row(at: int) -> Html:
        return tag("tr", tag("th", numbers[at], scope="row"), cells(at))

    places = range(len(numbers))
    between = len(numbers) - _FIRST_ROWS - _LAST_ROWS
    if between < 2:
        rows = list(map(row, places))
    else:
        gap = tag("tr.between", tag("td", f"{between:,} more rows", colspan=len(heads) + 1))
        rows = [*map(row, places[:_FIRST_ROWS]), gap, *map(row, places[-_LAST_ROWS:])]
    return headed_table("rows", ["Row", *(shortened(head, 24) for head in heads)], rows)


def _values(table: Table) -> Html:
    names = [column.name for column in table.columns]
    return _ends(names, table.numbers, lambda at: [_value(x, at) for x in table.columns])


def _value(column: Column, at: int) -> Html:
    if column.role == "out":
        return tag("td.unused", _short(column.cells[at]))
    value = column.values[at]
    if value is None or value != value:
        return tag("td.unused", tag("i", "missing"))
    if column.role == "factor":
        return tag("td", _short(value))
    return tag("td", f"{value:.15g}".replace("-", "−"))


def _whole_file(grid: Grid) -> Html:
    rows = grid.filled_rows()
    shown = list(rows.values())
    width = max(map(len, shown[: _FIRST_ROWS + 1] + shown[-_LAST_ROWS:]), default=0)
    letters = [column_letters(grid.margin + at) for at in range(min(width, _WIDEST))]
    return _written(letters, rows)


def _written(heads: list[str], rows: dict[int, list[Cell]]) -> Html:
    numbers = list(rows)

    def cells(at: int) -> list[Html]:
        return [tag("td", _short(cell)) for cell in rows[numbers[at]][: len(heads)]]

    return _ends(heads, numbers, cells)


def _short(cell: Cell) -> str:
    return shortened(as_text(cell), 24)
