"""A table is one rectangle of the grid. This finds its edges, unless the reader has set them.

What lies beside it past an empty column, or under a title or a header that follows a gap, is no
part of it. The reader is told of that and, if it is large enough to be data, asked.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from _tooling.apps.your_data.reading.cells import is_number, is_word
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Note,
    Remedy,
    Rows,
    Unclear,
    column_letters,
    count_filled,
    end_at,
    has_more_than,
    is_filled,
    rows_named,
)
from _tooling.apps.your_data.reading.header import Pattern, find_header

SUMMARY_ROWS = 8  # A block of summaries under a table has at most so many rows.


@dataclass
class Rectangle:
    rows: Rows  # From the first to the last, without the empty ones, and cut to the table's width.
    first_row: int = 0
    last_row: int = 0
    named: bool = True  # The first row holds the names.
    first_column: int = 0
    blocks: dict[str, str] = field(default_factory=dict)  # For each choice of columns, its label.
    chosen_block: str = "all"
    notes: list[Note] = field(default_factory=list)


def find_rectangle(
    rows: Rows, skipped: Collection[int], margin: int, choices: Choices
) -> Rectangle:
    """`rows` lacks the empty rows, and those that the reader has `skipped`."""
    found = Rectangle(rows)
    _set_columns(found, skipped, margin, choices)
    if not any(has_more_than(1, row) for row in found.rows.values()):
        between = "Put a comma, a semicolon or a tab between the columns."
        raise Unclear(f"There is only one column here, and a model needs two. {between}")
    _set_first_row(found, choices)
    _set_last_row(found, skipped, choices)
    return found


def _after_gaps(rows: Rows, skipped: Collection[int]) -> list[int]:
    """The rows that follow an empty one. Where most do, the file is only double-spaced."""
    found = [
        number
        for above, number in pairwise(rows)
        if number > above + 1 and number - 1 not in skipped
    ]
    return found if 2 * len(found) < len(rows) else []


def _set_columns(found: Rectangle, skipped: Collection[int], margin: int, choices: Choices) -> None:
    blocks = _blocks(_down_to_the_longest_run(found.rows, skipped))
    if len(blocks) < 2:
        return
    names = {block: _columns_named(block, margin) for block in blocks}
    found.blocks = {str(block.start): names[block] for block in blocks} | {"all": "all of them"}
    if choices.get("columns") in found.blocks:
        found.chosen_block = choices["columns"]
    else:
        found.chosen_block = str(_main_block(found.rows, names).start)
    if found.chosen_block == "all":
        return
    (chosen,) = (block for block in blocks if str(block.start) == found.chosen_block)
    # The last block keeps any excess cells, so that a row which is too long still shows.
    stop = None if chosen == blocks[-1] else chosen.stop
    cut = {number: row[chosen.start : stop] for number, row in found.rows.items()}
    found.rows = {number: row for number, row in cut.items() if has_more_than(0, row)}
    found.first_column = chosen.start
    include = Remedy("Include them", {"columns": "all"})
    words = f"The table is in {names[chosen]}. Skipped the cells beside it, past an empty column."
    found.notes.append(Note(words, include))


def _down_to_the_longest_run(rows: Rows, skipped: Collection[int]) -> list[list[Cell]]:
    """A title, or another table further down, may cross the empty column. So both are left out."""
    if not rows:
        return []
    edges = [min(rows), *_after_gaps(rows, skipped), max(rows) + 1]
    longest = max((range(*ends) for ends in pairwise(edges)), key=len)
    return [row for number, row in rows.items() if number < longest.stop and has_more_than(1, row)]


def _blocks(rows: list[list[Cell]]) -> list[range]:
    """The runs of columns that have no empty column within them."""
    blocks: list[range] = []
    for column in range(max(map(len, rows), default=0)):
        if not any(column < len(row) and is_filled(row[column]) for row in rows):
            continue
        if blocks and blocks[-1].stop == column:
            blocks[-1] = range(blocks[-1].start, column + 1)
        else:
            blocks.append(range(column, column + 1))
    return blocks


def _main_block(rows: Rows, names: dict[range, str]) -> range:
    heights = {
        block: sum(has_more_than(0, row[block.start : block.stop]) for row in rows.values())
        for block in names
    }
    tallest = max(heights, key=heights.__getitem__)
    tall = [block for block in names if 2 * heights[block] >= heights[tallest]]
    if len(tall) == 1:
        return tallest
    alone = [
        Remedy(f"The table is in {names[block]}", {"columns": str(block.start)})
        for block in tall
        if len(block) > 1
    ]
    raise Unclear(
        f"An empty column divides {names[tall[0]]} from {names[tall[1]]}. "
        "Is this one table, with each row one observation right across?",
        Remedy("It is one table", {"columns": "all"}),
        *alone[:5],
    )


def _columns_named(block: range, margin: int) -> str:
    first = column_letters(margin + block[0])
    last = column_letters(margin + block[-1])
    return f"column {first}" if first == last else f"columns {first} to {last}"


def _chosen_row(key: str, rows: Rows, choices: Choices) -> int:
    """The row that the reader typed, which may be an empty one."""
    typed = choices[key]
    if not (typed.isdecimal() and len(typed) < 10 and int(typed) > 0):
        raise Unclear(f"The {key} must be a whole number from 1 to {max(rows)}.")
    return int(typed)


def _set_first_row(found: Rectangle, choices: Choices) -> None:
    found.named = choices.get("names") != "false"
    if "first row" in choices:
        start = _chosen_row("first row", found.rows, choices)
    else:
        start = find_header(Pattern(found.rows))
    if start > max(found.rows):
        raise Unclear(f"The first row cannot be {start}: the cells end at row {max(found.rows)}.")
    above = [number for number in found.rows if number < start]
    if above:
        found.rows = {number: row for number, row in found.rows.items() if number >= start}
        found.notes.append(Note(f"Skipped {rows_named(above)}, above the table."))
    found.first_row = min(found.rows)


def _set_last_row(found: Rectangle, skipped: Collection[int], choices: Choices) -> None:
    if "last row" in choices:
        end = _chosen_row("last row", found.rows, choices)
        why = "as you chose"
    else:
        end = _find_end(found.rows, skipped)
        why = "set apart from the table by a gap"
    if end < found.first_row:
        raise Unclear(f"The last row, {end}, comes before the first, {found.first_row}.")
    below = {number: row for number, row in found.rows.items() if number > end}
    if below:
        found.rows = {number: row for number, row in found.rows.items() if number <= end}
        include = end_at("Include them", max(below)) if _rows_of_numbers(below) else None
        found.notes.append(Note(f"Skipped {rows_named(list(below))}, {why}.", include))
    found.last_row = max(found.rows)


def _find_end(rows: Rows, skipped: Collection[int]) -> int:
    after_gaps = _after_gaps(rows, skipped)
    if not after_gaps:
        return max(rows)
    pattern = Pattern(rows)
    first_data = next((number for number, row in rows.items() if pattern.is_data(row)), min(rows))
    after_gaps = [number for number in after_gaps if number > first_data]
    header = rows[min(rows)]
    titles = (number for number in after_gaps if _is_heading(rows[number], header, pattern))
    title = next(titles, max(rows) + 1)
    table = {number: row for number, row in rows.items() if number < title}
    below = {number: row for number, row in rows.items() if number >= title}
    if below and 2 * _rows_of_numbers(below) >= len(table):
        raise _question_second_table(table, below)
    if after_gaps and after_gaps[0] < title:
        _question_short_tail(table, after_gaps[0])
    return max(table)


def _is_heading(row: list[Cell], header: list[Cell], pattern: Pattern) -> bool:
    """A title, a footnote, or names for the columns again."""
    if row == header:
        return True
    if count_filled(row) == 1 and pattern.width > 2:
        return True
    over_numbers = pattern.over_numbers(row)
    if any(map(is_number, over_numbers)):
        return False
    return any(map(is_word, over_numbers if pattern.is_wide(row) else row))


def _rows_of_numbers(rows: Rows) -> int:
    return sum(has_more_than(1, row) and any(map(is_number, row)) for row in rows.values())


def _question_second_table(table: Rows, below: Rows) -> Unclear:
    remedies = [
        end_at(f"The table ends at row {max(table)}", max(table)),
        end_at("It is all one table", max(below)),
    ]
    try:
        header = find_header(Pattern(below))
        remedies.append(Remedy(f"The table starts at row {header}", {"first row": str(header)}))
    except Unclear:
        pass  # With no names of its own, what is below cannot stand alone.
    return Unclear(
        f"Row {min(below)} follows a gap, and looks like the title or the header of a second "
        "table. Which rows hold your data?",
        *remedies,
    )


def _question_short_tail(table: Rows, start: int) -> None:
    tail = [number for number in table if number >= start]
    if len(tail) <= SUMMARY_ROWS and 3 * len(tail) < len(table):
        end = max(number for number in table if number < start)
        raise Unclear(
            f"Row {start} follows a gap near the end of the table, as totals and averages often "
            "do. A summary must not be fitted as an observation.",
            end_at(f"Leave out {rows_named(tail)}", end),
            end_at("The observations go on past the gap", max(table)),
        )
