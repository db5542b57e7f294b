"""From a text file, or cells that were pasted, to a grid."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from _tooling.apps.your_data.reading.cells import is_number
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.grid import Grid, require_size
from _tooling.apps.your_data.reading.messages import Note, Remedy, Unclear
from _tooling.common.bridge import progress

# Where two split a file equally well, the earlier is taken.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
# What spreadsheets save in. Offered every encoding that it knows, chardet guesses worse.
_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp932",
    "gb18030",
    "cp949",
    "mac-roman",
]
_NOT_TEXT = (
    "This is not a text file, or it holds control characters such as NUL. "
    "Save it as CSV or as .xlsx, or paste its cells."
)
_BATCH_ROWS = 5000  # The size is checked, and progress is shown, after each batch.

# How much of a file's start is used to choose its separator.
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 100
_ROWS_SEARCHED_FOR_NUMBERS = 40
_COLUMNS_SEARCHED_FOR_NUMBERS = 50
# A separator is considered if it splits this share as many rows evenly as the best one does.
_NEARLY_AS_EVEN = 0.7


class _Trial(NamedTuple):
    """How well one separator splits the start of a file."""

    even_rows: int  # Those that it splits into the usual number of cells.
    numbers: int  # The cells that are then numbers.


def read_file(raw: bytes, choices: Choices) -> Grid:
    """Return the grid of a text file, whose encoding has to be guessed."""
    import chardet  # A download of its own, which pasted cells and workbooks do without.

    # The whole file is examined, since its first accented letter may be in its last row.
    detected = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS)
    if detected["encoding"] is None:
        raise Unclear(_NOT_TEXT)
    encoding = detected["encoding"].lower()
    try:
        text = raw.decode(encoding)
    except (LookupError, UnicodeDecodeError):
        raise Unclear(_NOT_TEXT) from None
    grid = read_text(text, choices)
    if grid.software_agrees and text.encode() != raw:
        grid.software_agrees = False  # It expects UTF-8, without a byte order mark.
    if not text.isascii() and not encoding.startswith("utf"):
        words = f"The encoding seems to be {encoding}. If names look odd, save as UTF-8."
        grid.notes.append(Note(words))
    return grid


def read_text(text: str, choices: Choices) -> Grid:
    separator = choices.get("separator")
    if not separator:
        separator = _likeliest_separator(text[:_SAMPLE_CHARACTERS])
    quotes = choices.get("quotes")
    rows = _all_rows(text, separator, quotes_are_ordinary=quotes == "plain")
    if not quotes and '"' in text:
        _ask_about_swallowed_rows(rows, separator)
    # Spaces after a separator are dropped here, but other software would keep them.
    has_spaces = separator == " " or f"{separator} " in text
    return Grid(rows, separator, software_agrees=not has_spaces and not quotes)


def _csv_reader(text: str, separator: str, quotes_are_ordinary: bool = False) -> Any:
    """Return a `csv.reader` of the text. Ordinary quotation marks do not enclose a cell."""
    # A cell whose quotation mark is never closed is known by the line break that it takes in.
    # So the last line needs one too.
    if not text.endswith(("\n", "\r")):
        text += "\n"
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    if quotes_are_ordinary:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _all_rows(text: str, separator: str, quotes_are_ordinary: bool) -> list[list[Any]]:
    """Read in batches, so that a table past the limits is refused before it has all been read."""
    reader = _csv_reader(text, separator, quotes_are_ordinary)
    lines = max(text.count("\n"), text.count("\r")) + 1
    rows: list[list[Any]] = []
    cells = 0
    while True:
        rows_before = len(rows)
        try:
            rows.extend(islice(reader, _BATCH_ROWS))
        except csv.Error:  # A cell is too long for the csv module, as after an unclosed quote.
            raise _open_quote(len(rows) + 1) from None
        widths = list(map(len, rows[rows_before:]))
        if not widths:
            return rows
        empty_lines = widths.count(0)  # Each takes as much memory as a cell.
        cells += sum(widths) + empty_lines
        require_size(cells, _usual_width(widths))
        progress("Reading the file", reader.line_num / lines)


def _usual_width(widths: list[int]) -> int:
    """Return the commonest width of the rows that were split at all."""
    counts = Counter(width for width in widths if width > 1)
    return max(counts, key=counts.__getitem__, default=1)


def _likeliest_separator(sample: str) -> str:
    """Of the marks that split most rows evenly, return the one that leaves most numbers whole."""
    trials = {mark: _try_separator(sample, mark) for mark in SEPARATORS}
    spaces = trials.pop(" ")
    most_even = max(trial.even_rows for trial in trials.values())
    likely = [mark for mark in trials if trials[mark].even_rows >= _NEARLY_AS_EVEN * most_even]
    if most_even > 1 and "\t" in likely:
        return "\t"  # Nobody types a tab within a cell.
    best = max(likely, key=lambda mark: trials[mark].numbers)
    # Any text may hold spaces, so they must split more rows and leave as many numbers whole.
    if spaces.even_rows > most_even and spaces.numbers >= trials[best].numbers:
        return " "
    return best


def _try_separator(sample: str, separator: str) -> _Trial:
    rows: list[list[str]] = []
    with suppress(csv.Error):  # The rows before the error are enough to judge by.
        rows.extend(islice(_csv_reader(sample, separator), _SAMPLE_ROWS))
    widths = list(map(len, rows))
    usual_width = _usual_width(widths)
    even_rows = widths.count(usual_width) if usual_width > 1 else 0
    numbers = 0
    for row in rows[:_ROWS_SEARCHED_FOR_NUMBERS]:
        numbers += sum(map(is_number, row[:_COLUMNS_SEARCHED_FOR_NUMBERS]))
    return _Trial(even_rows, numbers)


def _ask_about_swallowed_rows(rows: list[list[str]], separator: str) -> None:
    """Ask about a quotation mark that seems to have taken the rows after it into one cell.

    A quoted cell may rightly hold line breaks, but seldom a whole row's cells or the file's end.
    """
    width = _usual_width(list(map(len, rows)))
    for number, row in enumerate(rows, 1):
        if "\n" not in "".join(row):
            continue
        file_ends_in_cell = number == len(rows) and row[-1].endswith("\n")
        if file_ends_in_cell or any(_holds_a_row(cell, separator, width) for cell in row):
            one_cell = Remedy("It is one cell, of several lines", {"quotes": "enclose"})
            raise _open_quote(number, one_cell)


def _holds_a_row(cell: str, separator: str, width: int) -> bool:
    """Say whether a cell has a line break, and as many separators as a row, around a number."""
    if "\n" not in cell or cell.count(separator) < max(width - 1, 1):
        return False
    pieces = cell.replace("\n", separator).split(separator)
    return any(map(is_number, pieces))


def _open_quote(row: int, *other_remedies: Remedy) -> Unclear:
    """Return the question about a quotation mark that is not closed."""
    return Unclear(
        f'Row {row} opens a quotation mark (") that it does not close, so what follows it '
        "would become part of one cell. It may be a ditto mark, or a slip.",
        Remedy("Read quotation marks as ordinary characters", {"quotes": "plain"}),
        *other_remedies,
    )
