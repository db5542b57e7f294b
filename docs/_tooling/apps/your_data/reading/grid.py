"""The cells of a file or a sheet, before anything is known of the table among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from _tooling.apps.your_data.limits import MAX_CELLS, MAX_COLUMNS
from _tooling.apps.your_data.phrases import shortened
from _tooling.apps.your_data.reading.messages import Note, Unclear
from adjr2.labels import tidy

Cell = str | float  # A workbook knows which of its cells are numbers.
Rows = dict[int, list[Cell]]  # By their numbers in the file.

# ASCII's control characters other than white space, and those that reverse the order of a text.
_CONTROL_CHARACTERS = re.compile("[\0-\x08\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069]")


@dataclass(eq=False)
class Grid:
    """All the cells of a file or a sheet. Empty rows keep their places, so row 1 is first."""

    rows: list[list[Cell]]
    separator: str = ""  # A workbook has none.
    notes: list[Note] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    margin: int = 0  # Empty columns of a sheet, to the left of the grid.
    software_agrees: bool = False  # pandas and R would split the file in the same way.

    def filled_rows(self) -> Rows:
        return {number: row for number, row in enumerate(self.rows, 1) if any_filled(row)}


def require_size(cells: int, columns: int) -> None:
    """Refuse a table that is past the page's limits."""
    if columns > MAX_COLUMNS:
        raise Unclear(f"This table has {columns:,} columns. The limit is {MAX_COLUMNS}.")
    if cells > MAX_CELLS:
        raise Unclear(f"This table has more than {MAX_CELLS:,} cells, which is the limit.")


def is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def count_filled(row: Sequence[Cell]) -> int:
    return sum(map(is_filled, row))


def any_filled(row: Sequence[Cell]) -> bool:
    return any(map(is_filled, row))


def several_filled(row: Sequence[Cell]) -> bool:
    """Say whether two cells or more are filled.

    This is asked of every row, so it stops early, and spells out `is_filled` to spare a call.
    """
    filled = 0
    for cell in row:
        if not isinstance(cell, str) or cell.strip():
            filled += 1
            if filled == 2:
                return True
    return False


def as_text(cell: Cell) -> str:
    """Return a cell as tidy text, in which the number 2.0 is 2."""
    if isinstance(cell, str):
        return tidy(_CONTROL_CHARACTERS.sub("", cell))
    return repr(cell).removesuffix(".0")


def quoted(cell: Cell) -> str:
    """Return a cell as a message quotes it."""
    return f"“{shortened(as_text(cell))}”"
