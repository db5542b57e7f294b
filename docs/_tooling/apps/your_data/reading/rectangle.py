"""A table is one rectangle of the grid. This finds its edges, unless the reader has set them.

Three things are left out: cells beside the table, past an empty column; rows above its header; and
rows below it, from a title or a second header that follows a gap. The reader is told what was left
out, or is asked first if it is large enough to be data.

Here a *gap* is one or more empty rows, and a *block* is a run of columns of which none is empty.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from _tooling.apps.your_data.phrases import column_letters, rows_named
from _tooling.apps.your_data.reading.cells import is_number, is_word
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Rows,
    any_filled,
    count_filled,
    is_filled,
    several_filled,
)
from _tooling.apps.your_data.reading.header import RowPattern, find_header
from _tooling.apps.your_data.reading.messages import Note, Remedy, Unclear, end_at, start_at

SUMMARY_ROWS = 8  # The summaries under a table take at most so many rows.
_MOST_BLOCKS_OFFERED = 5  # Each is a button under the question.
_MOST_DIGITS_IN_A_ROW_NUMBER = 9  # More than any table needs, and `int` refuses a huge text.


@dataclass
class Rectangle:
    """Where the table is. Rows count from 1, as in the file, and columns from 0."""

    rows: Rows  # From the first to the last, without the empty ones, and cut to the table's width.
    first_row: int = 0
    last_row: int = 0
    named: bool = True  # The first row holds the names.
    first_column: int = 0
    # The page's menu of blocks, such as {"0": "columns A to D", ..., "all": "all of them"}.
    blocks: dict[str, str] = field(default_factory=dict)
    chosen_block: str = "all"
    notes: list[Note] = field(default_factory=list)


def find_rectangle(
    rows: Rows, skipped: Collection[int], margin: int, choices: Choices
) -> Rectangle:
    """Start from all the rows, and trim the sides, the top and the bottom in turn.

    `rows` lacks the empty rows, and those that the reader has `skipped`. `margin` counts a sheet's
    empty columns to the left of the grid, so that a message can give a column its own letter.
    """
    rectangle = Rectangle(rows)
    _trim_sides(rectangle, skipped, margin, choices)
    if not any(several_filled(row) for row in rectangle.rows.values()):
        raise Unclear(
            "There is only one column here, and a model needs two. "
            "Put a comma, a semicolon or a tab between the columns."
        )
    _trim_top(rectangle, choices)
    _trim_bottom(rectangle, skipped, choices)
    return rectangle


def _rows_after_gaps(rows: Rows, skipped: Collection[int]) -> list[int]:
    """Return the number of each row that follows a gap. A row that was skipped makes no gap."""
    after_gaps = [
        number
        for above, number in pairwise(rows)
        if number > above + 1 and number - 1 not in skipped
    ]
    # Where every other line is empty, a gap divides nothing.
    double_spaced = len(after_gaps) >= len(rows) / 2
    return [] if double_spaced else after_gaps


def _split_before(rows: Rows, start: int) -> tuple[Rows, Rows]:
    """Return the rows above row `start`, and the rest."""
    above = {number: row for number, row in rows.items() if number < start}
    rest = {number: row for number, row in rows.items() if number >= start}
    return above, rest


# The sides.


def _trim_sides(
    rectangle: Rectangle, skipped: Collection[int], margin: int, choices: Choices
) -> None:
    """If empty columns divide the grid, keep the block that was chosen, or else the main one."""
    blocks = _blocks(_rows_that_show_the_blocks(rectangle.rows, skipped))
    if len(blocks) < 2:
        return
    names = {block: _block_name(block, margin) for block in blocks}
    block_of_choice = {str(block.start): block for block in blocks}
    rectangle.blocks = {choice: names[block] for choice, block in block_of_choice.items()}
    rectangle.blocks["all"] = "all of them"
    choice = choices.get("columns", "")
    if choice == "all":
        return
    chosen = block_of_choice.get(choice)
    if chosen is None:
        chosen = _main_block(rectangle.rows, names)

    # The last block keeps any excess cells, so that a row which is too long still shows.
    stop = None if chosen == blocks[-1] else chosen.stop
    rectangle.rows = _cut(rectangle.rows, slice(chosen.start, stop))
    rectangle.chosen_block = str(chosen.start)
    rectangle.first_column = chosen.start
    words = f"The table is in {names[chosen]}. Skipped the cells beside it, past an empty column."
    rectangle.notes.append(Note(words, Remedy("Include them", {"columns": "all"})))


def _cut(rows: Rows, columns: slice) -> Rows:
    """Return the rows that have something in these columns, cut to them."""
    cut = {number: row[columns] for number, row in rows.items()}
    return {number: row for number, row in cut.items() if any_filled(row)}


def _rows_that_show_the_blocks(rows: Rows, skipped: Collection[int]) -> list[list[Cell]]:
    """Return the rows down to the end of the longest run between gaps, without any titles.

    A title, or another table further down, may cross the empty column.
    """
    if not rows:
        return []
    edges = [min(rows), *_rows_after_gaps(rows, skipped), max(rows) + 1]
    runs = [range(start, stop) for start, stop in pairwise(edges)]
    end = max(runs, key=len).stop
    return [row for number, row in rows.items() if number < end and several_filled(row)]


def _blocks(rows: list[list[Cell]]) -> list[range]:
    """Return the columns of each block, from left to right."""
    blocks: list[range] = []
    width = max(map(len, rows), default=0)
    for column in range(width):
        if not any(column < len(row) and is_filled(row[column]) for row in rows):
            continue
        if blocks and blocks[-1].stop == column:
            blocks[-1] = range(blocks[-1].start, column + 1)
        else:
            blocks.append(range(column, column + 1))
    return blocks


def _main_block(rows: Rows, names: dict[range, str]) -> range:
    """Return the block that is over twice as tall as any other, or else ask."""
    heights = {block: _height(rows, block) for block in names}
    tallest = max(heights.values())
    tall = [block for block in names if heights[block] >= tallest / 2]
    if len(tall) == 1:
        return tall[0]
    choose_a_block = [
        Remedy(f"The table is in {names[block]}", {"columns": str(block.start)})
        for block in tall
        if len(block) > 1  # A model needs two columns.
    ]
    raise Unclear(
        f"An empty column divides {names[tall[0]]} from {names[tall[1]]}. "
        "Is this one table, with each row one observation right across?",
        Remedy("It is one table", {"columns": "all"}),
        *choose_a_block[:_MOST_BLOCKS_OFFERED],
    )


def _height(rows: Rows, block: range) -> int:
    return sum(any_filled(row[block.start : block.stop]) for row in rows.values())


def _block_name(block: range, margin: int) -> str:
    first = column_letters(margin + block[0])
    last = column_letters(margin + block[-1])
    return f"column {first}" if first == last else f"columns {first} to {last}"


# The top and the bottom.


def _typed_row(key: str, rows: Rows, choices: Choices) -> int:
    """Return the "first row" or "last row" that the reader typed. It may be an empty row."""
    typed = choices[key]
    if typed.isdecimal() and len(typed) <= _MOST_DIGITS_IN_A_ROW_NUMBER and int(typed) > 0:
        return int(typed)
    raise Unclear(f"The {key} must be a whole number from 1 to {max(rows)}.")


def _trim_top(rectangle: Rectangle, choices: Choices) -> None:
    rows = rectangle.rows
    if "first row" in choices:
        start = _typed_row("first row", rows, choices)
    else:
        start = find_header(RowPattern(rows))
    if start > max(rows):
        raise Unclear(f"The first row cannot be {start}: the cells end at row {max(rows)}.")
    if start > min(rows):
        above, rectangle.rows = _split_before(rows, start)
        rectangle.notes.append(Note(f"Skipped {rows_named(list(above))}, above the table."))
    rectangle.first_row = min(rectangle.rows)
    rectangle.named = choices.get("names") != "false"


def _trim_bottom(rectangle: Rectangle, skipped: Collection[int], choices: Choices) -> None:
    rows = rectangle.rows
    if "last row" in choices:
        end = _typed_row("last row", rows, choices)
        why = "as you chose"
    else:
        end = _find_end(rows, skipped)
        why = "set apart from the table by a gap"
    if end < rectangle.first_row:
        raise Unclear(f"The last row, {end}, comes before the first, {rectangle.first_row}.")
    if end < max(rows):
        rectangle.rows, below = _split_before(rows, end + 1)
        include = end_at("Include them", max(below)) if _count_rows_of_numbers(below) else None
        rectangle.notes.append(Note(f"Skipped {rows_named(list(below))}, {why}.", include))
    rectangle.last_row = max(rectangle.rows)


def _find_end(rows: Rows, skipped: Collection[int]) -> int:
    """Return the last row before a heading that follows a gap, or else the last of all.

    The reader is asked if what follows a gap may be a second table, or a few rows of summaries.
    """
    after_gaps = _rows_after_gaps(rows, skipped)
    if not after_gaps:
        return max(rows)
    pattern = RowPattern(rows)
    first_data = _first_row_of_data(rows, pattern)
    after_gaps = [number for number in after_gaps if number > first_data]
    table, below = _split_at_a_heading(rows, after_gaps, pattern)
    if below and _count_rows_of_numbers(below) >= len(table) / 2:
        raise _second_table(table, below)
    if after_gaps and after_gaps[0] in table:
        _ask_about_short_tail(table, after_gaps[0])
    return max(table)


def _first_row_of_data(rows: Rows, pattern: RowPattern) -> int:
    for number, row in rows.items():
        if pattern.is_data(row):
            return number
    return min(rows)


def _split_at_a_heading(
    rows: Rows, after_gaps: list[int], pattern: RowPattern
) -> tuple[Rows, Rows]:
    """Return the rows above the first heading that follows a gap, and the rest, if any."""
    header = rows[min(rows)]
    for number in after_gaps:
        if rows[number] == header or _is_heading(rows[number], pattern):
            return _split_before(rows, number)
    return rows, {}


def _is_heading(row: list[Cell], pattern: RowPattern) -> bool:
    """Say whether the row is a title, a footnote, or other names for the columns."""
    # In a table of two columns, a lone cell may well be an observation with a missing value.
    if count_filled(row) == 1 and pattern.width > 2:
        return True
    in_numeric_columns = pattern.in_numeric_columns(row)
    if any(map(is_number, in_numeric_columns)):
        return False
    if pattern.is_wide(row):
        return any(map(is_word, in_numeric_columns))
    return any(map(is_word, row))


def _count_rows_of_numbers(rows: Rows) -> int:
    return sum(several_filled(row) and any(map(is_number, row)) for row in rows.values())


def _second_table(table: Rows, below: Rows) -> Unclear:
    """Return the question of whether the data are `table`, what is `below` it, or both."""
    remedies = [
        end_at(f"The table ends at row {max(table)}", max(table)),
        end_at("It is all one table", max(below)),
    ]
    try:
        header = find_header(RowPattern(below))
        remedies.append(start_at(f"The table starts at row {header}", header))
    except Unclear:
        pass  # With no names of its own, what is below cannot stand alone.
    return Unclear(
        f"Row {min(below)} follows a gap, and looks like the title or the header of a second "
        "table. Which rows hold your data?",
        *remedies,
    )


def _ask_about_short_tail(table: Rows, start: int) -> None:
    """Ask whether the rows from `start` on are summaries, if they are few enough to be."""
    body, tail = _split_before(table, start)
    if len(tail) <= SUMMARY_ROWS and len(tail) < len(body) / 2:
        raise Unclear(
            f"Row {start} follows a gap near the end of the table, as totals and averages often "
            "do. A summary must not be fitted as an observation.",
            end_at(f"Leave out {rows_named(list(tail))}", max(body)),
            end_at("The observations go on past the gap", max(table)),
        )
