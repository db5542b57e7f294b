"""From a grid, and the reader's choices, to a table of usable columns."""

import re
from dataclasses import dataclass

from ..bridge import progress
from .cells import Cells, is_number
from .columns import Column, Reader, Setting
from .decimals import usual_mark
from .grid import Choices, Grid, Unclear, as_text, leave_out, quoted, rows_named
from .layout import Layout, find_table
from .totals import totals


@dataclass(eq=False)
class Table:
    columns: list[Column]
    rows: int
    notes: list[str]
    separator: str  # Empty unless other software would find the same rows in the file.


def read_table(grid: Grid, choices: Choices) -> Table:
    layout = find_table(grid, choices)
    cells = _cells(layout, choices)
    mark = usual_mark(cells, grid.separator)
    if summaries := totals(cells, mark, list(layout.rows), choices):
        layout.notes.append(f"Skipped {rows_named(summaries)}, which holds the totals or averages.")
        layout.rows = {x: row for x, row in layout.rows.items() if x not in summaries}
        cells = _cells(layout, choices)
    columns, numbers = [], list(layout.rows)
    first = next((at for at, column in enumerate(cells) if column.filled), 0)
    setting = Setting(numbers, choices, mark, first, _starts_with_words(cells, numbers[0], choices))
    for index, name in enumerate(layout.names):
        progress("Checking the columns", index / len(cells))
        column = Reader(index, name, cells[index], setting).read()
        if column.why != "empty" or name != f"column {index + 1}":
            columns.append(column)
    whole = len(numbers) + 1 == sum(map(bool, grid.rows)) and numbers[0] == 2
    even = len({len(row) for row in grid.rows if row}) == 1
    quotes = any('"' in shape for column in cells for shape in column.shapes)
    plain = grid.plain and whole and even and not quotes
    return Table(columns, len(numbers), grid.notes + layout.notes, grid.separator * plain)


def _starts_with_words(columns: list[Cells], row: int, choices: Choices) -> bool:
    """A heading can also pass for a number, as $000 and (1) do. Then the reader is asked."""
    numeric = [cells for cells in columns if cells.mostly_numbers]
    odd = []
    for first, *below in ([as_text(cell) for cell in cells.raw[:50]] for cells in numeric):
        bracketed = first.startswith("(") and not any("(" in cell for cell in below)
        if is_number(first) and (bracketed or re.fullmatch(r"\D+000\D*|000\D+", first)):
            odd.append(first)
    if odd and (2 * len(odd) > len(numeric) or "000" in odd[0]) and f"row {row}" not in choices:
        raise Unclear(
            f"Row {row} has {quoted(odd[0])}, unlike the rows below. Is it a row of units?",
            leave_out(row),
            ("It is an observation", {f"row {row}": "keep"}),
        )
    return 2 * sum(is_number(cells.raw[0]) for cells in numeric) <= len(numeric)


def _cells(layout: Layout, choices: Choices) -> list[Cells]:
    missing = {key.removeprefix("missing ") for key in choices if key.startswith("missing ")}
    found = []
    for index, cells in enumerate(zip(*layout.rows.values(), strict=True)):
        progress("Reading the columns", index / len(layout.names))
        found.append(Cells(cells, missing))
    return found
