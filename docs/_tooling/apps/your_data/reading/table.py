"""From the table's rectangle, and the reader's choices, to usable columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from _tooling.apps.your_data.phrases import shortened
from _tooling.apps.your_data.reading import marks
from _tooling.apps.your_data.reading.cells import Cells, is_number
from _tooling.apps.your_data.reading.choices import Choices, Meaning, meanings_in, row_key
from _tooling.apps.your_data.reading.columns import Column, Context, UntypedColumn
from _tooling.apps.your_data.reading.decimals import usual_mark
from _tooling.apps.your_data.reading.first_row import ask_about_first_row
from _tooling.apps.your_data.reading.grid import Cell, Grid, Rows, as_text
from _tooling.apps.your_data.reading.layout import Layout, default_name
from _tooling.apps.your_data.reading.messages import Note, keep
from _tooling.apps.your_data.reading.roles import type_column
from _tooling.apps.your_data.reading.totals import find_total
from _tooling.common.bridge import progress


@dataclass(eq=False)
class Table:
    columns: list[Column]
    numbers: list[int]  # Of the rows, in the file.
    skipped: list[int]  # Of the rows among or below those that were not read as observations.
    notes: list[Note]
    separator: str  # Empty unless other software would find the same rows and names in the file.

    def numbers_where(self, is_wanted: np.typing.NDArray[np.bool_]) -> list[int]:
        return [self.numbers[position] for position in np.flatnonzero(is_wanted).tolist()]

    def row_name(self, position: int) -> str:
        """Return "row 4", or "row 4 (flat: C)" if a column says which observation that is."""
        name = f"row {self.numbers[position]}"
        if not self._labels:
            return name
        label = shortened(as_text(self._labels.cells[position]))
        if not label:
            return name
        if self._labels.name == default_name(self._labels.index):
            return f"{name} (“{label}”)"
        return f"{name} ({shortened(self._labels.name)}: {label})"

    @cached_property
    def _labels(self) -> Column | None:
        return next((column for column in self.columns if column.labels_the_rows), None)


@dataclass(frozen=True)
class _Gathered:
    """One column's cells, with its marks replaced by what they stand for."""

    index: int
    cells: Cells
    meanings: dict[str, Meaning]
    # These two describe the file, whatever the reader has called missing since.
    has_blanks: bool
    says_na: bool


def read_table(grid: Grid, layout: Layout, choices: Choices) -> Table:
    rows = layout.rows
    gathered = _gather(rows, layout, choices)
    all_cells = [column.cells for column in gathered]
    total = find_total(all_cells, usual_mark(all_cells, grid.separator), list(rows), choices)
    notes = []
    skipped = layout.skipped
    if total is not None:
        skipped = sorted([*skipped, total])
        words = f"Skipped row {total}, which holds the totals or averages."
        notes.append(Note(words, keep("It is an observation", total)))
        rows = {number: row for number, row in rows.items() if number != total}
        gathered = _gather(rows, layout, choices)

    row_numbers = list(rows)
    if row_key(row_numbers[0]) not in choices:
        ask_about_first_row(_numeric(gathered), row_numbers[0])
    context = _context(gathered, layout, row_numbers, grid.separator, choices)
    columns = _type_all(gathered, layout, context)
    software_agrees = total is None and _software_finds_same_rows(grid, layout, all_cells)
    return Table(columns, row_numbers, skipped, notes, grid.separator if software_agrees else "")


def _gather(rows: Rows, layout: Layout, choices: Choices) -> list[_Gathered]:
    gathered: list[_Gathered] = []
    columns = zip(*rows.values(), strict=True)
    for index, written in zip(layout.names, columns, strict=True):
        progress("Reading the columns", len(gathered) / len(layout.names))
        gathered.append(_gather_one(index, written, choices))
    return gathered


def _gather_one(index: int, written: Sequence[Cell], choices: Choices) -> _Gathered:
    cells = Cells(written)
    gaps = {shape.strip() for shape in cells.gaps}
    meanings = _accounting_zeros(cells) | meanings_in(index, choices)
    if meanings:
        kept = [text for text in meanings if meanings[text] is Meaning.VALUE]
        cells = Cells(marks.with_meanings(written, meanings), kept)
    has_blanks = "" in gaps and cells.filled > 0
    return _Gathered(index, cells, meanings, has_blanks, says_na="NA" in gaps)


def _accounting_zeros(cells: Cells) -> dict[str, Meaning]:
    shapes = set(filter(marks.is_accounting_zero, cells.shapes))
    zeros = {cells.raw[position] for position in cells.where(shapes)}
    return {as_text(cell): Meaning.ZERO for cell in zeros}


def _numeric(gathered: list[_Gathered]) -> list[Cells]:
    return [column.cells for column in gathered if column.cells.mostly_numbers]


def _context(
    gathered: list[_Gathered],
    layout: Layout,
    row_numbers: list[int],
    separator: str,
    choices: Choices,
) -> Context:
    numeric = _numeric(gathered)
    unnamed = _unnamed_columns(layout)
    filled = [column.index for column in gathered if column.cells.filled > 0]
    # A file that is split at commas is taken to have decimal points.
    shows_decimal_mark = separator == "," or any(cells.decimal_marks for cells in numeric)
    starting_with_a_number = sum(is_number(cells.raw[0]) for cells in numeric)
    return Context(
        row_numbers=row_numbers,
        choices=choices,
        usual_decimal_mark=usual_mark(numeric, separator),
        decimal_mark_in_doubt=not shows_decimal_mark,
        unnamed_columns=unnamed,
        first_column=min(filled, default=0),
        starts_with_words=starting_with_a_number <= len(numeric) / 2,
        columns_with_blank_gaps=_columns_with_blank_gaps(gathered, unnamed),
    )


def _unnamed_columns(layout: Layout) -> set[int]:
    if not layout.rectangle.named:
        return set()
    headings = zip(layout.names, layout.header, strict=True)
    return {index for index, heading in headings if not as_text(heading)}


def _columns_with_blank_gaps(gathered: list[_Gathered], unnamed: set[int]) -> set[int]:
    """Return the columns that have blanks, or all if blanks are the habit of the whole file."""
    with_blanks = {column.index for column in gathered if column.has_blanks}
    # Among numbers NA can only be a gap, so there it shows that the file marks gaps that way.
    marks_gaps_na = any(column.says_na and column.cells.mostly_numbers for column in gathered)
    if with_blanks - unnamed and not marks_gaps_na:
        return {column.index for column in gathered}
    return with_blanks


def _type_all(gathered: list[_Gathered], layout: Layout, context: Context) -> list[Column]:
    columns = []
    for done, column in enumerate(gathered):
        progress("Checking the columns", done / len(gathered))
        name = layout.names[column.index]
        untyped = UntypedColumn(column.index, name, column.cells, column.meanings, context)
        typed = type_column(untyped)
        is_blank = column.cells.filled == 0 and not typed.marks
        if is_blank and name == default_name(column.index):
            continue  # It is only a margin.
        columns.append(typed)
    return columns


def _software_finds_same_rows(grid: Grid, layout: Layout, columns: list[Cells]) -> bool:
    """Say whether the file is its header and its rows, as they stand, and nothing else."""
    rectangle = layout.rectangle
    if not grid.software_agrees or not rectangle.named or rectangle.first_row != 1:
        return False
    names = list(layout.names.values())
    lines = [row for row in grid.rows if row]
    if lines != [names, *layout.rows.values()]:
        return False
    # Programs differ in how they read a quotation mark within a cell.
    if '"' in "".join(names):
        return False
    return not any('"' in "".join(cells.shapes) for cells in columns)
