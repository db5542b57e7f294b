"""What every step of reading shares: the cells, the limits, and the ways to tell and to ask."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from _tooling.apps.your_data.limits import MAX_CELLS, MAX_COLUMNS
from _tooling.apps.your_data.reading.choices import Choices, row_key
from adjr2.labels import tidy

Cell = str | float  # A workbook knows which of its cells are numbers.
Rows = dict[int, list[Cell]]  # By their numbers in the file.

# ASCII's control characters other than white space, and those that reverse the order of a text.
_CONTROL_CHARACTERS = re.compile("[\0-\x08\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069]")


class Remedy(NamedTuple):
    """A button, and the choices that pressing it makes."""

    label: str
    choices: Choices


class Note(NamedTuple):
    """Something that was done to the table, with any way to have it otherwise."""

    words: str
    remedy: Remedy | None = None


class Unclear(Exception):
    """A question or a refusal. The reader gets its cause, and any remedies as buttons."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies


@dataclass(eq=False)
class Grid:
    """All the cells of a file or a sheet. Empty rows keep their places, so row 1 is first."""

    rows: list[list[Cell]]
    separator: str = ""  # A workbook has none.
    notes: list[Note] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    margin: int = 0  # Empty columns of a sheet, to the left of the grid.
    plain: bool = False  # Other software would split the file in the same way.

    def filled_rows(self) -> Rows:
        return {number: row for number, row in enumerate(self.rows, 1) if has_more_than(0, row)}


def require_size(cells: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise Unclear(f"This table has {columns:,} columns. The limit is {MAX_COLUMNS}.")
    if cells > MAX_CELLS:
        raise Unclear(f"This table has more than {MAX_CELLS:,} cells, which is the limit.")


def is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def count_filled(row: Sequence[Cell]) -> int:
    return sum(map(is_filled, row))


def has_more_than(count: int, row: Sequence[Cell]) -> bool:
    """Say whether more than `count` cells are filled.

    This is asked of every row, so it stops early, and spells out `is_filled` to spare a call.
    """
    filled = 0
    for cell in row:
        if not isinstance(cell, str) or cell.strip():
            filled += 1
            if filled > count:
                return True
    return False


def as_text(cell: Cell) -> str:
    """Return a cell as tidy text, in which the number 2.0 is 2."""
    if isinstance(cell, str):
        return tidy(_CONTROL_CHARACTERS.sub("", cell))
    return repr(cell).removesuffix(".0")


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(cell: Cell) -> str:
    return f"“{shortened(as_text(cell))}”"


def listed(items: Iterable[object], most: int = 200) -> str:
    """Return "a, b and c", or "a, b and 7 more" if there are well over `most` items."""
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def rows_named(numbers: Sequence[int]) -> str:
    """Return "row 4", "rows 4 to 9" or "rows 4, 6 and 9", for numbers that are in order."""
    if len(numbers) == 1:
        return f"row {numbers[0]}"
    consecutive = numbers[-1] - numbers[0] == len(numbers) - 1
    if consecutive and len(numbers) > 2:
        return f"rows {numbers[0]} to {numbers[-1]}"
    return f"rows {listed(numbers, most=5)}"


def column_letters(index: int) -> str:
    """Return a spreadsheet's name for a column: 0 is A, and 26 is AA."""
    earlier, last = divmod(index, 26)
    start = column_letters(earlier - 1) if earlier else ""
    return start + chr(ord("A") + last)


def leave_out(*numbers: int) -> Remedy:
    choices = {row_key(number): "skip" for number in numbers}
    return Remedy(f"Leave out {rows_named(numbers)}", choices)


def keep(label: str, *numbers: int) -> Remedy:
    return Remedy(label, {row_key(number): "keep" for number in numbers})


def start_at(label: str, number: int) -> Remedy:
    return Remedy(label, {"first row": str(number)})


def end_at(label: str, number: int) -> Remedy:
    return Remedy(label, {"last row": str(number)})
