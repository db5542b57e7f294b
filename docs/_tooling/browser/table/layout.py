"""Finds the table in a grid: its header, and the rows that are neither titles nor notes."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from .cells import is_number, is_word
from .grid import (
    Cell,
    Choices,
    Grid,
    Unclear,
    as_text,
    counted,
    leave_out,
    quoted,
    require_size,
    rows_named,
    shortened,
)

_SAMPLE = 200
Rows = dict[int, list[Cell]]  # By their numbers in the file.


@dataclass
class Layout:
    names: list[str]
    rows: Rows
    notes: list[str]


def find_table(grid: Grid, choices: Choices) -> Layout:
    unwanted = [
        int(key[4:]) for key in choices if key.startswith("row ") and choices[key] != "keep"
    ]
    rows = {number: row for number, row in enumerate(grid.rows, 1) if _has_more_than(0, row)}
    if not rows:
        raise Unclear("There is nothing here: every cell is empty.")
    for number in unwanted:
        rows.pop(number, None)
    if not any(_has_more_than(1, row) for row in rows.values()):
        between = "Put a comma, a semicolon or a tab between the columns."
        raise Unclear(f"There is only one column here, and a model needs two. {between}")
    header = int(choices["header"]) if "header" in choices else _header(rows)
    names = [] if "unnamed" in choices else rows.get(header, [])
    titles = [number for number in rows if number < header + (not names)]
    rows = {x: row for x, row in rows.items() if x > header}
    remarks = [number for number, row in rows.items() if _is_remark(row)]
    repeats = [number for number, row in rows.items() if row == names]
    for number in {*remarks, *repeats}:
        del rows[number]
    if not rows:
        raise Unclear(f"Row {header} has the names of the columns, but no data follow it.")
    # R writes its row numbers with no name above them.
    numbered = all(
        len(row) == len(names) + 1 and row[0] == str(at) for at, row in enumerate(rows.values(), 1)
    )
    if not names:
        names = [""] * max(map(len, rows.values()))
    elif numbered or "labelled rows" in choices:
        names = ["", *names]
    require_size(len(rows) * len(names), len(names))
    skipped = {
        "above the names of the columns": titles,
        "with only a word or a note": remarks,
        "where the names of the columns are repeated": repeats,
        "as you chose": sorted(unwanted),
    }
    notes = [f"Skipped {rows_named(found)}, {why}." for why, found in skipped.items() if found]
    return Layout(_unique(names), _squared(rows, names, grid.separator, choices), notes)


def _has_more_than(count: int, row: list[Cell]) -> bool:
    """Cells that are not blank. It stops early, since it is asked of every row."""
    for cell in row:
        if (not isinstance(cell, str) or cell.strip()) and (count := count - 1) < 0:
            return True
    return False


def _is_remark(row: list[Cell]) -> bool:
    """A row with one word in it could be in no model, whatever it was meant as."""
    if isinstance(row[0], str) and row[0].startswith(("Source:", "Sources:", "Note:", "Notes:")):
        return True
    return not _has_more_than(1, row) and any(map(is_word, row))


def _filled(row: list[Cell]) -> int:
    return sum(bool(as_text(cell)) for cell in row)


def _header(rows: Rows) -> int:
    """Of the rows above the first one of data, the one with most words over columns of numbers."""
    top = dict(islice(rows.items(), _SAMPLE))
    balance, width = Counter[int](), max(map(_filled, top.values()))
    wide = [row for row in top.values() if 2 * _filled(row) > width]
    for row in wide[len(wide) // 4 :]:
        balance.update({at: is_number(cell) - is_word(cell) for at, cell in enumerate(row)})
    numeric, scores = [at for at in balance if balance[at] > 0], dict[int, tuple[int, ...]]()
    if not numeric:
        return next(number for number, row in top.items() if row is wide[0])
    for number, row in top.items():
        cells = [row[at] for at in numeric if at < len(row)]
        # A name may be a code such as 5HT, which is why it must be a bare number to count as data.
        bare = sum(is_number(cell) and not as_text(cell)[-1].isalpha() for cell in cells)
        like_data = 2 * _filled(row) > width and 2 * sum(map(is_number, cells)) > len(numeric)
        if like_data and (bare or scores):
            break
        if 2 * _filled(row) >= width and (words := len(cells) - bare - cells.count("")):
            scores[number] = (words, _filled(row), -number)
    best = max(scores, key=scores.__getitem__, default=0)
    if best and any(map(is_word, top[best])):
        return best
    raise Unclear(
        f"Row {number} has numbers where the names of the columns should be. "
        f"It starts {', '.join([quoted(cell) for cell in row if as_text(cell)][:3])}.",
        ("It is data: the columns have no names", {"header": str(number - 1), "unnamed": "true"}),
        ("Those are the names", {"header": str(number)}),
        leave_out(number),
    )


def _squared(rows: Rows, names: list[Cell], separator: str, choices: Choices) -> Rows:
    """Blank cells at the end of a row may come and go. Any other difference shifts the columns."""
    width = len(names)
    named = max((at + 1 for at, name in enumerate(names) if as_text(name)), default=width)
    widths = Counter(map(len, rows.values()))
    usual = max(width, widths.most_common(1)[0][0])
    for number, row in [(number, row) for number, row in rows.items() if len(row) != width]:
        size = f"Row {number} has {counted(len(row), 'cell')}, but the header has {named}."
        if len(row) < named and "short rows" not in choices:
            raise Unclear(
                f"{size} A cell is missing, and those after it may have moved left.",
                leave_out(number),
                ("Short rows lack only their last cells", {"short rows": "true"}),
            )
        if _has_more_than(0, row[named:]) or (len(row) > usual and "long rows" not in choices):
            mark = {",": "comma", ";": "semicolon", "\t": "tab", " ": "space"}.get(separator, "bar")
            cause = f"a number or a text holds a {mark}, without quotes around it"
            if not _has_more_than(0, row[named:]):
                padding = ("Long rows only end in blanks", {"long rows": "true"})
                raise Unclear(f"{size} Perhaps {cause}.", leave_out(number), padding)
            if list(widths) != [width + 1]:
                raise Unclear(f"{size} Perhaps {cause}.", leave_out(number))
            raise Unclear(
                f"{size} So has every row. Either the first column holds row names, as R writes "
                f"them, or {cause}: then save the file again.",
                ("The first column holds row names", {"labelled rows": "true"}),
            )
        rows[number] = (row + [""] * width)[:width]
    return rows


def _unique(header: list[Cell]) -> list[str]:
    names: list[str] = []
    for at, cell in enumerate(header, 1):
        name = shortened(as_text(cell), 80) or f"column {at}"
        while name in names:
            name = f"{name} (column {at})"
        names.append(name)
    return names
