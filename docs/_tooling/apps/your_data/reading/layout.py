"""From a grid to the table's names, and rows of observations that all have one width."""

from collections import Counter
from dataclasses import dataclass

from _tooling.apps.your_data.phrases import counted, rows_named, shortened
from _tooling.apps.your_data.reading.cells import is_word
from _tooling.apps.your_data.reading.choices import Choices, skipped_rows
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Grid,
    Rows,
    any_filled,
    as_text,
    count_filled,
    require_size,
    several_filled,
)
from _tooling.apps.your_data.reading.messages import Note, Remedy, Unclear, keep, leave_out
from _tooling.apps.your_data.reading.rectangle import Rectangle, find_rectangle
from _tooling.apps.your_data.reading.text import SEPARATORS

_FOOTNOTE_OPENINGS = ("Source:", "Sources:", "Note:", "Notes:")
_LONGEST_NAME = 500  # In characters, which is enough for a survey's question. A longer one is cut.


@dataclass(eq=False)
class Layout:
    """The table's names and its rows of observations, whose cells are still as written."""

    rectangle: Rectangle
    header: list[Cell]  # As it was written, with a blank for a column that has no name.
    names: dict[int, str]  # All different, by the index of their column in the grid.
    rows: Rows
    notes: list[Note]
    skipped: list[int]  # The rows that hold something and are not read, from the first row on.


def find_table(grid: Grid, choices: Choices) -> Layout:
    """Return the table that the grid holds, or raise `Unclear` with a question about it."""
    rows = grid.filled_rows()
    if not rows:
        raise Unclear("There is nothing here: every cell is empty.")
    filled = list(rows)
    skipped, notes_on_skipping = _remove_skipped(rows, grid.hidden_rows, choices)
    rectangle = find_rectangle(rows, skipped, grid.margin, choices)

    rows = dict(rectangle.rows)
    header = rows.pop(rectangle.first_row) if rectangle.named else []
    notes = rectangle.notes + notes_on_skipping + _remove_remarks(rows, header)
    if not rows:
        first = rectangle.first_row
        raise Unclear(f"Row {first} has the names of the columns, but no data follow it.")
    if not header:
        header = [""] * max(map(len, rows.values()))
    elif "labelled rows" in choices:
        header = ["", *header]  # R writes no name above its row names.
    require_size(len(rows) * len(header), len(header))
    _make_even(rows, header, grid.separator, choices)
    names = _unique_names(header, rectangle.first_column)
    not_read = [number for number in filled if number > rectangle.first_row and number not in rows]
    return Layout(rectangle, header, names, rows, notes, not_read)


def default_name(index: int) -> str:
    return f"column {index + 1}"


def _remove_skipped(
    rows: Rows, hidden_rows: list[int], choices: Choices
) -> tuple[set[int], list[Note]]:
    """Take out of `rows` those that the reader has chosen to skip.

    Return their numbers, and the notes that say so.
    """
    unwanted = [number for number in skipped_rows(choices) if number in rows]
    hidden = [number for number in hidden_rows if number in rows]
    skip_hidden = choices.get("hidden rows") == "skip"
    skipped = set(unwanted)
    if skip_hidden:
        skipped.update(hidden)
    for number in skipped:
        del rows[number]

    notes = []
    if unwanted:
        put_back = keep(f"Put {rows_named(unwanted)} back", *unwanted)
        notes.append(Note(f"Skipped {rows_named(unwanted)}, as you chose.", put_back))
    if hidden:
        notes.append(_note_on_hidden_rows(hidden, skip_hidden))
    return skipped, notes


def _note_on_hidden_rows(hidden: list[int], are_skipped: bool) -> Note:
    words = f"The sheet hides {rows_named(hidden)}, by a filter or by hand."
    if are_skipped:
        include = Remedy("Include hidden rows", {"hidden rows": "keep"})
        return Note(f"{words} Hidden rows are left out.", include)
    skip = Remedy("Leave out hidden rows", {"hidden rows": "skip"})
    return Note(f"{words} Hidden rows are read like any others.", skip)


def _remove_remarks(rows: Rows, header: list[Cell]) -> list[Note]:
    """Take remarks and repeats of the header out of `rows`, and return the notes that say so.

    No model could use such a row, so the reader is not asked.
    """
    remarks = [number for number, row in rows.items() if _is_remark(row)]
    repeats = [number for number, row in rows.items() if row == header]
    for number in {*remarks, *repeats}:
        del rows[number]
    notes = []
    if remarks:
        notes.append(Note(f"Skipped {rows_named(remarks)}, with only a word or a note."))
    if repeats:
        notes.append(Note(f"Skipped {rows_named(repeats)}, where the header is repeated."))
    return notes


def _is_remark(row: list[Cell]) -> bool:
    """Say whether the row is a lone word, or a footnote that leaves most of its cells blank."""
    if isinstance(row[0], str) and row[0].startswith(_FOOTNOTE_OPENINGS):
        filled = count_filled(row)
        return filled == 1 or filled <= len(row) / 2
    return not several_filled(row) and any(map(is_word, row))


def _make_even(rows: Rows, header: list[Cell], separator: str, choices: Choices) -> None:
    """Give every row the header's width, or ask about one whose cells may have shifted.

    Blank cells are added at the end of a row, or taken from it. A filled cell is never lost.
    """
    width = len(header)
    named_width = _named_width(header)
    widths = Counter(map(len, rows.values()))
    usual_width = max(widths, key=widths.__getitem__)
    uneven = {number: row for number, row in rows.items() if len(row) != width}
    all_one_longer = list(widths) == [width + 1]
    for number, row in uneven.items():
        if len(row) < named_width and "short rows" not in choices:
            raise _short_row(number, _mismatch(number, row, named_width))
        if any_filled(row[named_width:]):
            raise _long_row(number, _mismatch(number, row, named_width), separator, all_one_longer)
        if len(row) > max(width, usual_width) and "long rows" not in choices:
            raise _row_with_extra_blanks(number, _mismatch(number, row, named_width), separator)
        padded = row + [""] * width
        rows[number] = padded[:width]


def _named_width(header: list[Cell]) -> int:
    """Count the columns up to the last that has a name, or all if none has."""
    named = [count for count, name in enumerate(header, 1) if as_text(name)]
    return max(named, default=len(header))


def _mismatch(number: int, row: list[Cell], named_width: int) -> str:
    return f"Row {number} has {counted(len(row), 'cell')}, but the header has {named_width}."


def _short_row(number: int, mismatch: str) -> Unclear:
    return Unclear(
        f"{mismatch} A cell is missing, and those after it may have moved left.",
        leave_out(number),
        Remedy("Short rows lack only their last cells", {"short rows": "true"}),
    )


def _long_row(number: int, mismatch: str, separator: str, all_one_longer: bool) -> Unclear:
    """Return the question about a row that has a filled cell past the last name."""
    if not all_one_longer:
        return Unclear(f"{mismatch} Perhaps {_unquoted_separator(separator)}.", leave_out(number))
    return Unclear(
        f"{mismatch} So has every row. Either the first column holds row names, as R writes "
        f"them, or {_unquoted_separator(separator)}: then save the file again.",
        Remedy("The first column holds row names", {"labelled rows": "true"}),
    )


def _row_with_extra_blanks(number: int, mismatch: str, separator: str) -> Unclear:
    return Unclear(
        f"{mismatch} Perhaps {_unquoted_separator(separator)}.",
        leave_out(number),
        Remedy("Long rows only end in blanks", {"long rows": "true"}),
    )


def _unquoted_separator(separator: str) -> str:
    """Return the words for the usual cause of a row that is too long."""
    mark = SEPARATORS.get(separator, "separator")
    return f"a number or a text holds a {mark}, without quotes around it"


def _unique_names(header: list[Cell], first_column: int) -> dict[int, str]:
    """Name each column. A second "age", in the fourth column, is "age (column 4)"."""
    names: dict[int, str] = {}
    for index, cell in enumerate(header, first_column):
        name = shortened(as_text(cell), _LONGEST_NAME)
        if not name:
            name = default_name(index)
        while name in names.values():
            name = f"{name} ({default_name(index)})"
        names[index] = name
    return names
