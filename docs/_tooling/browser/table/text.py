"""From a text file, or cells that were pasted, to a grid."""

import csv
import io
from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any

from ..bridge import progress
from .cells import is_number
from .grid import Grid, Unclear, require_size

# What spreadsheets save in. Offered every encoding that it knows, the library guesses worse.
_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32
cp1252 cp1250 cp1251 cp932 gb18030 cp949 mac-roman"""
_SAMPLE_BYTES, _BATCH = 200_000, 5000


def read_file(raw: bytes) -> Grid:
    import chardet  # A download of its own, which pasted cells and workbooks do without.

    found = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS.split())
    try:
        text = raw.decode(encoding := (found["encoding"] or "unknown").lower())
    except (LookupError, UnicodeDecodeError):
        cause = "This is not a text file, or it holds control characters such as NUL."
        raise Unclear(f"{cause} Save it as CSV or as .xlsx, or paste its cells.") from None
    grid = read_text(text)
    grid.plain &= (text.isascii() and len(text) == len(raw)) or encoding.startswith("utf-8")
    if not (text.isascii() or encoding.startswith("utf")):
        grid.notes.append(f"The encoding seems to be {encoding}. If names look odd, save as UTF-8.")
    return grid


def read_text(text: str) -> Grid:
    separator, rows, cells = _separator(text[:_SAMPLE_BYTES]), list[list[Any]](), 0
    reader, lines = _reader(text, separator), max(text.count("\n"), text.count("\r"), 1)
    try:
        while True:
            before = len(rows)
            rows += islice(reader, _BATCH)
            if not (widths := list(map(len, rows[before:]))):
                break
            cells += sum(widths) + widths.count(0)
            require_size(cells, _usual(widths))
            progress("Reading the file", reader.line_num / lines)
    except csv.Error:
        raise _open_quote(len(rows) + 1) from None
    if reader.line_num > len(rows):
        _refuse_swallowed_rows(rows, separator)
    return Grid(rows, separator, plain=separator != " " and f"{separator} " not in text)


def _reader(text: str, separator: str) -> Any:
    lines = io.StringIO(text, newline=None)
    trimmed = (line.strip() + "\n" for line in lines) if separator == " " else lines
    return csv.reader(trimmed, delimiter=separator, skipinitialspace=True)


def _usual(widths: list[int]) -> int:
    """The commonest width of the rows that were split at all."""
    return max(counts := Counter(w for w in widths if w > 1), key=counts.__getitem__, default=1)


def _separator(sample: str) -> str:
    """Of the marks that split most rows evenly, the one that leaves the most numbers whole."""
    even, numbers = {}, {}
    for mark in "\t;|,":
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += islice(_reader(sample, mark), 100)
        width = _usual(widths := list(map(len, rows)))
        even[mark] = widths.count(width) * (width > 1)
        numbers[mark] = sum(is_number(cell) for row in rows[:40] for cell in row[:50])
    likely = [mark for mark in even if even[mark] >= max(2, 0.7 * max(even.values()))]
    if not likely:
        return max(even, key=even.__getitem__) if sample.strip().count("\n") < 2 else " "
    return "\t" if "\t" in likely else max(likely, key=numbers.__getitem__)


def _refuse_swallowed_rows(rows: list[list[str]], separator: str) -> None:
    """A cell may hold line breaks, but not lines that are rows."""
    marks = max(_usual(list(map(len, rows))) - 1, 1)
    for number, row in enumerate(rows, 1):
        if any("\n" in cell and cell.count(separator) >= marks for cell in row):
            later = [line for cell in row for line in cell.split("\n")[1:]]
            if any(is_number(part) for line in later for part in line.split(separator)):
                raise _open_quote(number)


def _open_quote(row: int) -> Unclear:
    return Unclear(
        f'Row {row} opens a quotation mark (") that it does not close, so the rows after it '
        "would become part of one cell. Remove the mark, or close it."
    )
