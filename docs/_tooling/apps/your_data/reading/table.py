"""From the table's rectangle, and the reader's choices, to usable columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from _tooling.apps.your_data.reading import marks
from _tooling.apps.your_data.reading.cells import Cells, is_number
from _tooling.apps.your_data.reading.choices import Choices, Meaning, meanings_in
from _tooling.apps.your_data.reading.columns import Column, Reader, Setting
from _tooling.apps.your_data.reading.decimals import usual_mark
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Grid,
    Note,
    Remedy,
    Rows,
    Unclear,
    as_text,
    is_filled,
    keep,
    leave_out,
    quoted,
)
from _tooling.apps.your_data.reading.layout import Layout
from _tooling.apps.your_data.reading.totals import find_total
from _tooling.common.bridge import progress

_YEAR = re.compile(r"(19|20)\d\d")
_THOUSANDS = re.compile(r"\D+000\D*|000\D+")  # A unit such as $000 or '000s.


@dataclass(eq=False)
class Table:
    columns: list[Column]
    numbers: list[int]  # Of the rows, in the file.
    notes: list[Note]
    separator: str  # Empty unless other software would find the same rows and names in the file.


class _Found(NamedTuple):
    """One column, before anything is decided about it."""

    cells: Cells
    meanings: dict[str, Meaning]
    has_blanks: bool  # In the file, whatever the reader has called missing since.
    says_na: bool


def read_table(grid: Grid, layout: Layout, choices: Choices) -> Table:
    rows = layout.rows
    notes = []
    found = _gather(rows, layout, choices)
    cells = [column.cells for column in found.values()]
    mark = usual_mark(cells, grid.separator)
    total = find_total(cells, mark, list(rows), choices)
    if total:
        words = f"Skipped row {total}, which holds the totals or averages."
        notes.append(Note(words, keep("It is an observation", total)))
        rows = {number: row for number, row in rows.items() if number != total}
        found = _gather(rows, layout, choices)
    first_row = min(rows)
    if f"row {first_row}" not in choices:
        numeric = [column.cells for column in found.values() if column.cells.mostly_numbers]
        _question_row_of_units(numeric, first_row)
        _question_row_of_years(numeric, first_row)
    setting = _setting(found, layout, list(rows), grid.separator, choices)
    columns = []
    for done, (index, name) in enumerate(layout.names.items()):
        progress("Checking the columns", done / len(found))
        column = Reader(index, name, found[index].cells, found[index].meanings, setting).read()
        if column.why != "empty" or column.marks or name != f"column {index + 1}":
            columns.append(column)
    plain = not total and _is_plain(grid, layout, cells)
    return Table(columns, list(rows), notes, grid.separator if plain else "")


def _gather(rows: Rows, layout: Layout, choices: Choices) -> dict[int, _Found]:
    found: dict[int, _Found] = {}
    for index, written in zip(layout.names, zip(*rows.values(), strict=True), strict=True):
        progress("Reading the columns", len(found) / len(layout.names))
        found[index] = _one_column(written, meanings_in(index, choices))
    return found


def _one_column(written: Sequence[Cell], chosen: dict[str, Meaning]) -> _Found:
    cells = Cells(written)
    gaps = {text.strip() for text in cells.gaps}
    dashes = set(filter(marks.is_accounting_zero, cells.shapes))
    zeros = map(as_text, {written[at] for at in cells.where(dashes)})
    meanings = dict.fromkeys(zeros, Meaning.ZERO) | chosen
    if meanings:
        kept = [text for text in meanings if meanings[text] is Meaning.VALUE]
        cells = Cells(marks.with_meanings(written, meanings), kept)
    has_blanks = "" in gaps and bool(cells.filled)
    return _Found(cells, meanings, has_blanks, says_na="NA" in gaps)


def _setting(
    found: dict[int, _Found], layout: Layout, numbers: list[int], separator: str, choices: Choices
) -> Setting:
    header = dict(zip(layout.names, layout.header, strict=True))
    unnamed = {index for index in header if layout.rectangle.named and not as_text(header[index])}
    numeric = [column for column in found.values() if column.cells.mostly_numbers]
    with_blanks = {index for index, column in found.items() if column.has_blanks}
    # Among numbers NA can only be a gap, and that shows the habit of the whole file.
    if with_blanks - unnamed and not any(column.says_na for column in numeric):
        with_blanks = set(found)
    numeric_cells = [column.cells for column in numeric]
    return Setting(
        numbers=numbers,
        choices=choices,
        usual_mark=usual_mark(numeric_cells, separator),
        doubts_thousands=separator != "," and not any(cells.marks for cells in numeric_cells),
        unnamed=unnamed,
        first=next((index for index in found if found[index].cells.filled), 0),
        wordy_start=2 * sum(is_number(cells.raw[0]) for cells in numeric_cells) <= len(numeric),
        blanks_mark_gaps=with_blanks,
    )


def _question_row_of_units(numeric: list[Cells], row: int) -> None:
    """A heading can also pass for a number, as $000 and (1) do."""
    odd = []
    for cells in numeric:
        first, *below = map(as_text, cells.raw[:50])
        bracketed = first.startswith("(") and not any("(" in cell for cell in below)
        if is_number(first) and (bracketed or _THOUSANDS.fullmatch(first)):
            odd.append(first)
    if odd and (2 * len(odd) > len(numeric) or "000" in odd[0]):
        raise Unclear(
            f"Row {row} has {quoted(odd[0])}, unlike the rows below. Is it a row of units?",
            leave_out(row),
            keep("It is an observation", row),
        )


def _question_row_of_years(numeric: list[Cells], row: int) -> None:
    """Years over columns that do not hold years, as in the second row of a header."""
    filled = [cells for cells in numeric if is_filled(cells.raw[0])]
    for cells in filled:
        first, *below = (bool(_YEAR.fullmatch(as_text(cell))) for cell in cells.raw[:50])
        if not first or 2 * sum(below) > len(below):
            return
    if len(filled) > 1:
        raise Unclear(
            f"Row {row} has only years, such as {quoted(filled[0].raw[0])}, unlike the rows below. "
            "Is it a row of names?",
            Remedy("It has the names", {"first row": str(row)}),
            leave_out(row),
            keep("It is an observation", row),
        )


def _is_plain(grid: Grid, layout: Layout, columns: list[Cells]) -> bool:
    """The file is its header and its rows, as they stand, and nothing else."""
    lines = [row for row in grid.rows if row]
    if not grid.plain or not layout.rectangle.named or layout.rectangle.first_row != 1:
        return False
    if lines[0] != list(layout.names.values()) or lines[1:] != list(layout.rows.values()):
        return False
    texts = [*layout.names.values(), *(shape for cells in columns for shape in cells.shapes)]
    return not any('"' in text for text in texts)
