"""Finds the row that names the columns."""

from collections import Counter
from itertools import islice

from _tooling.apps.your_data.reading.cells import is_number, is_word
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Remedy,
    Rows,
    Unclear,
    as_text,
    count_filled,
    is_filled,
    leave_out,
    quoted,
)
from adjr2.labels import may_mean_missing

_SAMPLE_ROWS = 200


class Pattern:
    """What a row of data looks like here, judging by the top of the table."""

    def __init__(self, rows: Rows) -> None:
        self.top = dict(islice(rows.items(), _SAMPLE_ROWS))
        self.width = max(map(count_filled, self.top.values()))
        wide_rows = [row for row in self.top.values() if self.is_wide(row)]
        numbers: Counter[int] = Counter()
        words: Counter[int] = Counter()
        for row in wide_rows[len(wide_rows) // 4 :]:  # The first may be headings.
            numbers.update(at for at, cell in enumerate(row) if is_number(cell))
            words.update(at for at, cell in enumerate(row) if is_word(cell))
        self.numeric_columns = [at for at in numbers if numbers[at] > words[at]]

    def is_wide(self, row: list[Cell]) -> bool:
        return 2 * count_filled(row) > self.width

    def over_numbers(self, row: list[Cell]) -> list[Cell]:
        """The row's filled cells in the columns of numbers."""
        return [row[at] for at in self.numeric_columns if at < len(row) and is_filled(row[at])]

    def is_data(self, row: list[Cell]) -> bool:
        numbers = sum(map(_is_bare_number, self.over_numbers(row)))
        return self.is_wide(row) and 2 * numbers > len(self.numeric_columns)

    def could_be_names(self, row: list[Cell]) -> bool:
        """It has words where data have numbers. A mark such as NA is not a word."""
        cells = self.over_numbers(row)
        if not cells:  # As in R's header, which is one cell short and so ends early.
            return len(row) == self.width - 1 and all(map(is_word, row))
        names = sum(map(_could_be_a_name, cells))
        return 2 * names >= len(cells) and any(map(is_word, row))

    def fullness(self, number: int) -> int:
        """The first column often has no name, so that is not held against a row."""
        row = self.top[number]
        count = count_filled(row)
        as_r_writes = count == len(row) == self.width - 1 > 1 and number + 1 in self.top
        if as_r_writes or not is_filled(row[0]):
            count += 1
        return min(count, self.width)

    def names_every_number(self, row: list[Cell]) -> bool:
        return sum(map(_could_be_a_name, self.over_numbers(row))) == len(self.numeric_columns)


def find_header(pattern: Pattern) -> int:
    """The fullest row of words above the data. Of several the first, so that no data are lost."""
    wide = [number for number, row in pattern.top.items() if pattern.is_wide(row)]
    if not pattern.numeric_columns:
        return wide[0]
    fullness = {}
    for number, row in pattern.top.items():
        if pattern.is_data(row):
            break
        if 2 * count_filled(row) >= pattern.width and pattern.could_be_names(row):
            fullness[number] = pattern.fullness(number)
    if not fullness:
        raise _question(wide[0], pattern.top[wide[0]])
    best = max(fullness, key=fullness.__getitem__)
    # A header may leave a column of remarks unnamed, and so be less full than its first row.
    if best - 1 in fullness and pattern.names_every_number(pattern.top[best - 1]):
        return best - 1
    return best


def _could_be_a_name(cell: Cell) -> bool:
    """A name may also be a code that starts with digits, such as 5HT."""
    if is_number(cell):
        return not _is_bare_number(cell)
    return is_word(cell) and not may_mean_missing(as_text(cell))


def _is_bare_number(cell: Cell) -> bool:
    return is_number(cell) and not as_text(cell)[-1].isalpha()


def _question(number: int, row: list[Cell]) -> Unclear:
    start = [quoted(cell) for cell in row if is_filled(cell)][:3]
    first_row = {"first row": str(number)}
    return Unclear(
        f"Row {number} has numbers where the names of the columns should be. "
        f"It starts {', '.join(start)}.",
        Remedy("It is data: the columns have no names", first_row | {"names": "false"}),
        Remedy("Those are the names", first_row | {"names": "true"}),
        leave_out(number),
    )
