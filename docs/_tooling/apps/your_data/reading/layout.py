"""From a grid to the table's names, and rows of observations that all have one width."""

from collections import Counter
from dataclasses import dataclass

from _tooling.apps.your_data.reading.cells import is_word
from _tooling.apps.your_data.reading.choices import Choices, skipped_rows
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Grid,
    Note,
    Remedy,
    Rows,
    Unclear,
    as_text,
    count_filled,
    counted,
    has_more_than,
    keep,
    leave_out,
    require_size,
    rows_named,
    shortened,
)
from _tooling.apps.your_data.reading.rectangle import Rectangle, find_rectangle
from _tooling.apps.your_data.reading.text import SEPARATORS

_FOOTNOTES = ("Source:", "Sources:", "Note:", "Notes:")


@dataclass(eq=False)
class Layout:
    rectangle: Rectangle
    header: list[Cell]  # As it was written, with a blank for a column that has no name.
    names: dict[int, str]  # For each column of the grid that is in the table.
    rows: Rows
    notes: list[Note]


def find_table(grid: Grid, choices: Choices) -> Layout:
    rows = grid.filled_rows()
    if not rows:
        raise Unclear("There is nothing here: every cell is empty.")
    unwanted = [number for number in skipped_rows(choices) if number in rows]
    hidden = [number for number in grid.hidden_rows if number in rows]
    skipped = set(unwanted)
    if choices.get("hidden rows") == "skip":
        skipped.update(hidden)
    for number in skipped:
        del rows[number]
    rectangle = find_rectangle(rows, skipped, grid.margin, choices)
    notes = rectangle.notes + _notes_on_choices(unwanted, hidden, choices)

    rows = dict(rectangle.rows)
    header = rows.pop(rectangle.first_row) if rectangle.named else []
    notes += _remove_remarks(rows, header)
    if not rows:
        first = rectangle.first_row
        raise Unclear(f"Row {first} has the names of the columns, but no data follow it.")
    if not header:
        header = [""] * max(map(len, rows.values()))
    elif "labelled rows" in choices:
        header = ["", *header]
    require_size(len(rows) * len(header), len(header))
    _make_even(rows, header, grid.separator, choices)
    return Layout(rectangle, header, _unique_names(header, rectangle.first_column), rows, notes)


def _notes_on_choices(unwanted: list[int], hidden: list[int], choices: Choices) -> list[Note]:
    notes = []
    if unwanted:
        put_back = keep(f"Put {rows_named(unwanted)} back", *unwanted)
        notes.append(Note(f"Skipped {rows_named(unwanted)}, as you chose.", put_back))
    if not hidden:
        return notes
    words = f"The sheet hides {rows_named(hidden)}, by a filter or by hand."
    if choices.get("hidden rows") == "skip":
        include = Remedy("Include hidden rows", {"hidden rows": "keep"})
        return [*notes, Note(f"{words} Hidden rows are left out.", include)]
    skip = Remedy("Leave out hidden rows", {"hidden rows": "skip"})
    return [*notes, Note(f"{words} Hidden rows are read like any others.", skip)]


def _remove_remarks(rows: Rows, header: list[Cell]) -> list[Note]:
    """Takes out of `rows` those that could be in no model, whatever they were meant as."""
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
    if isinstance(row[0], str) and row[0].startswith(_FOOTNOTES):
        return count_filled(row) == 1 or 2 * count_filled(row) <= len(row)
    return not has_more_than(1, row) and any(map(is_word, row))


def _make_even(rows: Rows, header: list[Cell], separator: str, choices: Choices) -> None:
    """Blank cells at the end of a row may come and go. Any other difference shifts the columns."""
    width = len(header)
    named = max((at + 1 for at, name in enumerate(header) if as_text(name)), default=width)
    widths = Counter(map(len, rows.values()))
    usual = max(width, widths.most_common(1)[0][0])
    for number in [number for number, row in rows.items() if len(row) != width]:
        row = rows[number]
        size = f"Row {number} has {counted(len(row), 'cell')}, but the header has {named}."
        if len(row) < named and "short rows" not in choices:
            raise Unclear(
                f"{size} A cell is missing, and those after it may have moved left.",
                leave_out(number),
                Remedy("Short rows lack only their last cells", {"short rows": "true"}),
            )
        if has_more_than(0, row[named:]):
            raise _question_long_row(number, size, separator, list(widths) == [width + 1])
        if len(row) > usual and "long rows" not in choices:
            raise Unclear(
                f"{size} Perhaps {_unquoted(separator)}.",
                leave_out(number),
                Remedy("Long rows only end in blanks", {"long rows": "true"}),
            )
        rows[number] = (row + [""] * width)[:width]


def _question_long_row(number: int, size: str, separator: str, all_alike: bool) -> Unclear:
    if not all_alike:
        return Unclear(f"{size} Perhaps {_unquoted(separator)}.", leave_out(number))
    return Unclear(
        f"{size} So has every row. Either the first column holds row names, as R writes "
        f"them, or {_unquoted(separator)}: then save the file again.",
        Remedy("The first column holds row names", {"labelled rows": "true"}),
    )


def _unquoted(separator: str) -> str:
    mark = SEPARATORS.get(separator, "separator")
    return f"a number or a text holds a {mark}, without quotes around it"


def _unique_names(header: list[Cell], first_column: int) -> dict[int, str]:
    names: dict[int, str] = {}
    for index, cell in enumerate(header, first_column):
        name = shortened(as_text(cell), 80) or f"column {index + 1}"
        while name in names.values():
            name = f"{name} (column {index + 1})"
        names[index] = name
    return names
