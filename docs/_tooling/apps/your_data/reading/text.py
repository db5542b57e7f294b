"""From a text file, or cells that were pasted, to a grid."""

import csv
import io
from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from _tooling.apps.your_data.reading.cells import is_number
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.grid import Grid, Note, Remedy, Unclear, require_size
from _tooling.common.bridge import progress

# Where two split a file equally well, the earlier is taken.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
# What spreadsheets save in. Offered every encoding that it knows, the library guesses worse.
_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32
cp1252 cp1250 cp1251 cp932 gb18030 cp949 mac-roman"""
_SAMPLE_LETTERS = 200_000
_BATCH_ROWS = 5000


class _Trial(NamedTuple):
    """How well one separator splits the start of a file."""

    even_rows: int
    numbers: int


def read_file(raw: bytes, choices: Choices) -> Grid:
    import chardet  # A download of its own, which pasted cells and workbooks do without.

    found = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS.split())
    encoding = (found["encoding"] or "unknown").lower()
    try:
        text = raw.decode(encoding)
    except (LookupError, UnicodeDecodeError):
        cause = "This is not a text file, or it holds control characters such as NUL."
        raise Unclear(f"{cause} Save it as CSV or as .xlsx, or paste its cells.") from None
    grid = read_text(text, choices)
    grid.plain = grid.plain and text.encode() == raw
    if not (text.isascii() or encoding.startswith("utf")):
        words = f"The encoding seems to be {encoding}. If names look odd, save as UTF-8."
        grid.notes.append(Note(words))
    return grid


def read_text(text: str, choices: Choices) -> Grid:
    separator = choices.get("separator") or _likeliest_separator(text[:_SAMPLE_LETTERS])
    quotes = choices.get("quotes")
    reader = _reader(text, separator, plain_quotes=quotes == "plain")
    rows = _all_rows(reader, lines=max(text.count("\n"), text.count("\r")) + 1)
    if not quotes and '"' in text:
        _question_swallowed_rows(rows, separator)
    plain = separator != " " and f"{separator} " not in text and not quotes
    return Grid(rows, separator, plain=plain)


def _reader(text: str, separator: str, plain_quotes: bool = False) -> Any:
    # The last line ends like the others, so that a quotation left open on it shows too.
    ending = "" if text.endswith(("\n", "\r")) else "\n"
    lines: Any = io.StringIO(text + ending, newline=None)
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    if plain_quotes:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _all_rows(reader: Any, lines: int) -> list[list[Any]]:
    """In batches, so that a table past the limits is refused before it has all been read."""
    rows: list[list[Any]] = []
    cells = 0
    while True:
        before = len(rows)
        try:
            rows.extend(islice(reader, _BATCH_ROWS))
        except csv.Error:
            raise _open_quote(len(rows) + 1) from None
        widths = list(map(len, rows[before:]))
        if not widths:
            return rows
        cells += sum(widths) + widths.count(0)
        require_size(cells, _usual_width(widths))
        progress("Reading the file", reader.line_num / lines)


def _usual_width(widths: list[int]) -> int:
    """The commonest width of the rows that were split at all."""
    counts = Counter(width for width in widths if width > 1)
    return max(counts, key=counts.__getitem__, default=1)


def _try_separator(sample: str, separator: str) -> _Trial:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(_reader(sample, separator), 100))
    widths = list(map(len, rows))
    usual = _usual_width(widths)
    numbers = sum(is_number(cell) for row in rows[:40] for cell in row[:50])
    return _Trial(even_rows=widths.count(usual) if usual > 1 else 0, numbers=numbers)


def _likeliest_separator(sample: str) -> str:
    """Of the marks that split most rows evenly, the one that leaves the most numbers whole."""
    trials = {mark: _try_separator(sample, mark) for mark in SEPARATORS}
    spaces = trials.pop(" ")
    most_even = max(trial.even_rows for trial in trials.values())
    likely = [mark for mark, trial in trials.items() if trial.even_rows >= 0.7 * most_even]
    if most_even > 1 and "\t" in likely:
        return "\t"
    best = max(likely, key=lambda mark: trials[mark].numbers)
    # Any text may hold spaces, so they must split more rows and leave as many numbers whole.
    if spaces.even_rows > most_even and spaces.numbers >= trials[best].numbers:
        return " "
    return best


def _question_swallowed_rows(rows: list[list[str]], separator: str) -> None:
    """A quoted cell may hold line breaks. If it holds a whole row's cells, it may be a slip."""
    separators_in_a_row = max(_usual_width(list(map(len, rows))) - 1, 1)
    one_cell = Remedy("It is one cell, of several lines", {"quotes": "enclose"})
    for number, row in enumerate(rows, 1):
        if "\n" not in "".join(row):
            continue
        for cell in row:
            if "\n" in cell and cell.count(separator) >= separators_in_a_row:
                pieces = cell.replace("\n", separator).split(separator)
                if any(map(is_number, pieces)):
                    raise _open_quote(number, one_cell)
        if number == len(rows) and row[-1].endswith("\n"):  # The file ended within the cell.
            raise _open_quote(number, one_cell)


def _open_quote(row: int, *other_remedies: Remedy) -> Unclear:
    return Unclear(
        f'Row {row} opens a quotation mark (") that it does not close, so what follows it '
        "would become part of one cell. It may be a ditto mark, or a slip.",
        Remedy("Read quotation marks as ordinary characters", {"quotes": "plain"}),
        *other_remedies,
    )
