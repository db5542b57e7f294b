"""What every step of reading shares: the cells, the limits, and the way to ask the reader."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from adjr2._labels import tidy

from ..limits import MAX_CELLS, MAX_COLUMNS

Cell = str | float  # A workbook knows which of its cells are numbers.
# What the reader has decided, such as {"role 3": "factor", "row 14": "skip"}. Columns count from 0.
Choices = Mapping[str, str]
Remedy = tuple[str, Choices]


@dataclass
class Grid:
    """Row 1, as a spreadsheet would number it, is first. Empty rows keep their places."""

    rows: list[list[Cell]]
    separator: str = ""
    notes: list[str] = field(default_factory=list)
    plain: bool = False  # Other software would split the file in the same way.


class Unclear(Exception):
    """Nothing is guessed: the reader gets the cause, and any remedies as buttons."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies


def require_size(cells: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise Unclear(f"This table has {columns:,} columns. The limit is {MAX_COLUMNS}.")
    if cells > MAX_CELLS:
        raise Unclear(f"This table has more than {MAX_CELLS:,} cells, which is the limit.")


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return tidy(re.sub("[\0-\x08\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069]", "", cell))
    return repr(cell).removesuffix(".0")


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(cell: Cell) -> str:
    return f"“{shortened(as_text(cell))}”"


def listed(items: Iterable[object], most: int = 200) -> str:
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def rows_named(numbers: list[int]) -> str:
    return f"row{'s' * (len(numbers) > 1)} {listed(numbers, 5)}"


def leave_out(*numbers: int, cause: str = "skip") -> Remedy:
    return f"Leave out {rows_named(list(numbers))}", {f"row {x}": cause for x in numbers}
