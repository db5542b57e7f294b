"""Carries a reader's choices over: to cells that they have edited, and from an older format."""

import re
from collections.abc import Hashable, Sequence

from _tooling.apps.your_data.reading.choices import Choices, Meaning, meaning_key
from _tooling.apps.your_data.reading.grid import Cell, Grid, Unclear, as_text
from _tooling.apps.your_data.reading.header import Pattern, find_header

_KEY_OF_A_COLUMN = re.compile(r"(role|means|strays|decimal|spellings|in|block) (\d+)( .*)?", re.S)
_KEY_OF_A_ROW = re.compile(r"row (\d+)")
_NAMES_A_COLUMN = ("response", "plot", "columns")


def after_edit(choices: Choices, old: Grid, new: Grid) -> dict[str, str]:
    """Each choice follows its row or its column, and is forgotten if that has gone."""
    rows = _moves(list(map(tuple, old.rows)), list(map(tuple, new.rows)), first=1)
    header = _header_row(old, choices)
    old_names = _row(old, header)
    new_names = _row(new, int(rows.get(str(header), header)))
    columns = _moves(old_names, new_names, first=0)
    carried = {}
    for key, value in choices.items():
        new_key = _moved_key(key, rows, columns)
        new_value: str | None = value
        if key == "first row":
            new_value = rows.get(value, value)
        elif key == "last row":
            new_value = _last_row(value, rows, old, new)
        elif key in _NAMES_A_COLUMN and value != "all":
            new_value = columns.get(value)
        if new_key and new_value:
            carried[new_key] = new_value
    return carried


def _moved_key(key: str, rows: dict[str, str], columns: dict[str, str]) -> str | None:
    of_row = _KEY_OF_A_ROW.fullmatch(key)
    if of_row:
        return f"row {rows[of_row[1]]}" if of_row[1] in rows else None
    of_column = _KEY_OF_A_COLUMN.fullmatch(key)
    if of_column:
        subject, column, rest = of_column.groups(default="")
        return f"{subject} {columns[column]}{rest}" if column in columns else None
    return key


def _last_row(typed: str, rows: dict[str, str], old: Grid, new: Grid) -> str:
    """Whatever was cut off stays cut off. If nothing was, rows that are added are taken in."""
    if not typed.isdecimal():
        return typed
    cut_off = [str(number) for number in old.filled_rows() if number > int(typed)]
    still_there = [int(rows[number]) for number in cut_off if number in rows]
    return str(min(still_there) - 1 if still_there else len(new.rows))


def _moves(old: Sequence[Hashable], new: Sequence[Hashable], first: int) -> dict[str, str]:
    """Where each old item is now. One that was retyped is still in its place."""
    places = {item: at for at, item in enumerate(new)}
    known = set(old)
    # If most are new, this is another table and not a mended one.
    mended = len(old) == len(new) and 2 * sum(item not in known for item in new) <= len(new)
    moves = {}
    for at, item in enumerate(old):
        unmoved = at < len(new) and new[at] == item
        retyped = mended and new[at] not in known
        if unmoved or retyped:
            moves[at] = at
        elif item in places:
            moves[at] = places[item]
    return {str(first + before): str(first + after) for before, after in moves.items()}


def _header_row(grid: Grid, choices: Choices) -> int:
    if choices.get("first row", "").isdecimal():
        return int(choices["first row"])
    rows = grid.filled_rows()
    try:
        return find_header(Pattern(rows)) if rows else 1
    except Unclear:
        return min(rows)


def _row(grid: Grid, number: int) -> list[Cell]:
    return grid.rows[number - 1] if 0 < number <= len(grid.rows) else []


def from_version_1(choices: Choices, grid: Grid) -> dict[str, str]:
    """There every predictor began ticked, and a mark for a gap held for the whole table."""
    upgraded = {"in all": "true"} if choices.get("response") else {}
    for key, value in choices.items():
        subject, _, rest = key.partition(" ")
        if key == "header":
            upgraded["first row"] = str(int(value) + 1) if "unnamed" in choices else value
        elif key == "unnamed":
            upgraded["names"] = "false"
        elif subject == "missing":
            for column in _columns_holding(rest, grid):
                upgraded[meaning_key(column, rest)] = Meaning.MISSING
        elif subject == "NA":
            meaning = Meaning.VALUE if value == "NA" else Meaning.MISSING
            upgraded[meaning_key(int(rest), "NA")] = meaning
        elif value == "summary":
            upgraded[key] = "skip"
        else:
            upgraded[key] = value
    return upgraded


def _columns_holding(text: str, grid: Grid) -> set[int]:
    cells = ((at, cell) for row in grid.rows for at, cell in enumerate(row))
    return {at for at, cell in cells if as_text(cell) == text}
