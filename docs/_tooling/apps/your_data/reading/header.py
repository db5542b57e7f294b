"""Finds the row that names the columns: it has words where the rows below have numbers."""

from collections import Counter
from itertools import islice

from _tooling.apps.your_data.reading.cells import is_number, is_word
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Rows,
    as_text,
    count_filled,
    is_filled,
    quoted,
)
from _tooling.apps.your_data.reading.messages import Remedy, Unclear, leave_out
from adjr2.labels import may_mean_missing

_SAMPLE_ROWS = 200
_CELLS_QUOTED = 3


class RowPattern:
    """What a row of data looks like here, judging by the top of the table."""

    def __init__(self, rows: Rows) -> None:
        self.top = dict(islice(rows.items(), _SAMPLE_ROWS))
        self.width = max(map(count_filled, self.top.values()))  # Of the fullest row.
        wide_rows = [row for row in self.top.values() if self.is_wide(row)]
        first_quarter = len(wide_rows) // 4  # These may be headings.
        self.numeric_columns = _numeric_columns(wide_rows[first_quarter:])

    def is_wide(self, row: list[Cell]) -> bool:
        """Say whether the row fills most of the columns, as a title does not."""
        return count_filled(row) > self.width / 2

    def in_numeric_columns(self, row: list[Cell]) -> list[Cell]:
        """Return the row's filled cells in the columns of numbers."""
        cells = [row[column] for column in self.numeric_columns if column < len(row)]
        return list(filter(is_filled, cells))

    def is_data(self, row: list[Cell]) -> bool:
        numbers = sum(map(_is_bare_number, self.in_numeric_columns(row)))
        return self.is_wide(row) and numbers > len(self.numeric_columns) / 2

    def could_be_names(self, row: list[Cell]) -> bool:
        """Say whether the row has words where data have numbers. A mark such as NA is no word."""
        if count_filled(row) < self.width / 2:
            return False
        cells = self.in_numeric_columns(row)
        if not cells:  # As in R's header, which is one cell short and so ends early.
            return len(row) == self.width - 1 and all(map(is_word, row))
        names = sum(map(_could_be_a_name, cells))
        return names >= len(cells) / 2 and any(map(is_word, row))

    def names_every_number(self, row: list[Cell]) -> bool:
        names = sum(map(_could_be_a_name, self.in_numeric_columns(row)))
        return names == len(self.numeric_columns)

    def columns_named(self, number: int) -> int:
        """Count the columns that a row would name. The first often has no name, but is counted."""
        row = self.top[number]
        count = count_filled(row)
        if not is_filled(row[0]) or self._is_as_r_writes(number):
            count += 1
        return min(count, self.width)

    def _is_as_r_writes(self, number: int) -> bool:
        """R leaves the cell above its row names out of the header, which is then one cell short."""
        row = self.top[number]
        one_short = len(row) == self.width - 1
        directly_above_a_row = number + 1 in self.top
        return one_short and len(row) > 1 and all(map(is_filled, row)) and directly_above_a_row


def find_header(pattern: RowPattern) -> int:
    """Return the number of the fullest row of words above the data.

    Of several that are as full it is the first, so that no data are lost.
    """
    first_wide = next(number for number, row in pattern.top.items() if pattern.is_wide(row))
    if not pattern.numeric_columns:
        return first_wide
    candidates = []
    for number, row in pattern.top.items():
        if pattern.is_data(row):
            break
        if pattern.could_be_names(row):
            candidates.append(number)
    if not candidates:
        raise _no_names(first_wide, pattern.top[first_wide])
    fullest = max(candidates, key=pattern.columns_named)
    # A header may leave a column of remarks unnamed, and so be less full than its first row.
    above = fullest - 1
    if above in candidates and pattern.names_every_number(pattern.top[above]):
        return above
    return fullest


def _numeric_columns(rows: list[list[Cell]]) -> list[int]:
    """Return the columns that hold more numbers than words."""
    numbers: Counter[int] = Counter()
    words: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row):
            if is_number(cell):
                numbers[column] += 1
            elif is_word(cell):
                words[column] += 1
    return [column for column in numbers if numbers[column] > words[column]]


def _could_be_a_name(cell: Cell) -> bool:
    if is_number(cell):
        return not _is_bare_number(cell)
    return not may_mean_missing(as_text(cell))


def _is_bare_number(cell: Cell) -> bool:
    """A number that ends in a letter does not count, since it may be a name, such as 5HT."""
    return is_number(cell) and not as_text(cell)[-1].isalpha()


def _no_names(number: int, row: list[Cell]) -> Unclear:
    cells = [quoted(cell) for cell in row if is_filled(cell)]
    first_row = {"first row": str(number)}
    return Unclear(
        f"Row {number} has numbers where the names of the columns should be. "
        f"It starts {', '.join(cells[:_CELLS_QUOTED])}.",
        Remedy("It is data: the columns have no names", first_row | {"names": "false"}),
        Remedy("Those are the names", first_row | {"names": "true"}),
        leave_out(number),
    )
