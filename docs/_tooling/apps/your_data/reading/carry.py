"""Carries a reader's choices over: to cells that they have edited, and from an older format."""

import re
from collections.abc import Hashable, Sequence

from _tooling.apps.your_data.reading.choices import Choices, Meaning, meaning_key
from _tooling.apps.your_data.reading.grid import Cell, Grid, as_text
from _tooling.apps.your_data.reading.header import RowPattern, find_header
from _tooling.apps.your_data.reading.messages import Unclear

# From the old number of a row or a column to its new one. Both are text, as in the choices.
Moves = dict[str, str]

_KEY_OF_A_ROW = re.compile(r"(?P<subject>row|without) (?P<row>\d+)")
_KEY_OF_A_TERM = re.compile(r"(?P<subject>in|step) (?P<term>\d+( \d+)?)")  # Such as "in 3 5".
# Such as "role 3" or "means 3 NA".
_KEY_OF_A_COLUMN = re.compile(
    r"""
    (?P<subject> role | means | strays | decimal | spellings | form | positive )
    \ (?P<column> \d+ )
    (?P<rest> (?: \ .* )? )
    """,
    re.DOTALL | re.VERBOSE,
)
_KEYS_WHOSE_VALUE_MAY_BE_COLUMNS = ("response", "focus", "latest", "plot", "columns")


def after_edit(choices: Choices, old: Grid, new: Grid) -> dict[str, str]:
    """Make each choice follow its row or its column, and forget it if that has gone."""
    rows = _moves(list(map(tuple, old.rows)), list(map(tuple, new.rows)), count_from=1)
    old_header = _header_row(old, choices)
    new_header = int(rows.get(str(old_header), old_header))
    columns = _moves(_row(old, old_header), _row(new, new_header), count_from=0)
    carried = {}
    for key, value in choices.items():
        new_key = _moved_key(key, rows, columns)
        new_value: str | None = value
        if key == "first row":
            new_value = rows.get(value, value)
        elif key == "last row":
            new_value = _last_row(value, rows, old, new)
        elif key in _KEYS_WHOSE_VALUE_MAY_BE_COLUMNS and value[0].isdecimal():
            new_value = _moved_term(value, columns)
        if new_key and new_value:
            carried[new_key] = new_value
    return carried


def _moved_key(key: str, rows: Moves, columns: Moves) -> str | None:
    of_row = _KEY_OF_A_ROW.fullmatch(key)
    if of_row:
        row = rows.get(of_row["row"])
        return None if row is None else f"{of_row['subject']} {row}"
    of_term = _KEY_OF_A_TERM.fullmatch(key)
    if of_term:
        term = _moved_term(of_term["term"], columns)
        return None if term is None else f"{of_term['subject']} {term}"
    of_column = _KEY_OF_A_COLUMN.fullmatch(key)
    if of_column:
        column = columns.get(of_column["column"])
        return None if column is None else f"{of_column['subject']} {column}{of_column['rest']}"
    return key


def _moved_term(term: str, columns: Moves) -> str | None:
    """Return the new places of a column or two, in rising order, or None if one has gone."""
    old_places = term.split()
    if not all(place in columns for place in old_places):
        return None
    return " ".join(sorted((columns[place] for place in old_places), key=int))


def _last_row(typed: str, rows: Moves, old: Grid, new: Grid) -> str:
    """Keep out whatever was cut off. If nothing was, take in any rows that were added."""
    if not typed.isdecimal():
        return typed
    cut_off = [str(number) for number in old.filled_rows() if number > int(typed)]
    still_there = [int(rows[number]) for number in cut_off if number in rows]
    if still_there:
        return str(min(still_there) - 1)
    return str(len(new.rows))


def _moves(old: Sequence[Hashable], new: Sequence[Hashable], count_from: int) -> Moves:
    """Find where each old item has gone. One that was retyped is still in its place."""
    new_positions = {item: position for position, item in enumerate(new)}
    retyped = _retyped_positions(old, new)
    moves = {}
    for position, item in enumerate(old):
        unchanged = position < len(new) and new[position] == item
        if unchanged or position in retyped:
            moves[str(count_from + position)] = str(count_from + position)
        elif item in new_positions:
            moves[str(count_from + position)] = str(count_from + new_positions[item])
    return moves


def _retyped_positions(old: Sequence[Hashable], new: Sequence[Hashable]) -> set[int]:
    if len(old) != len(new):
        return set()
    known = set(old)
    changed = {position for position, item in enumerate(new) if item not in known}
    if len(changed) > len(new) / 2:
        return set()  # This is another table, and not a corrected one.
    return changed


def _header_row(grid: Grid, choices: Choices) -> int:
    if choices.get("first row", "").isdecimal():
        return int(choices["first row"])
    rows = grid.filled_rows()
    if not rows:
        return 1
    try:
        return find_header(RowPattern(rows))
    except Unclear:
        return min(rows)


def _row(grid: Grid, number: int) -> list[Cell]:
    return grid.rows[number - 1] if 0 < number <= len(grid.rows) else []


def from_version(version: int, choices: Choices, grid: Grid) -> dict[str, str]:
    """Translate choices that were stored in an older version of the format."""
    if version == 1:
        choices = _from_version_1(choices, grid)
    return _from_version_2(choices)


def _from_version_2(choices: Choices) -> dict[str, str]:
    """There a predictor could be put in a block, to be tested against the others.

    That block is now a second step, and the reader is asking about it. Without one, they are asking
    about the predictor that they had plotted.
    """
    upgraded = {}
    if "plot" in choices:
        upgraded["focus"] = choices["plot"]
    for key, value in choices.items():
        subject, _, column = key.partition(" ")
        if subject != "block":
            upgraded[key] = value
        elif value == "true":
            upgraded[f"step {column}"] = "2"
            upgraded["focus"] = "last step"
    return upgraded


def _from_version_1(choices: Choices, grid: Grid) -> dict[str, str]:
    """Return the choices as version 2 has them.

    In version 1 every predictor begins ticked, and a mark for a gap holds for the whole table.
    """
    upgraded = {}
    if choices.get("response"):
        upgraded["in all"] = "true"
    for key, value in choices.items():
        upgraded |= _one_from_version_1(key, value, grid, has_names="unnamed" not in choices)
    return upgraded


def _one_from_version_1(key: str, value: str, grid: Grid, has_names: bool) -> Choices:
    subject, _, rest = key.partition(" ")
    if key == "header":  # In a table without names, this is the row above the first.
        return {"first row": value if has_names else str(int(value) + 1)}
    if key == "unnamed":
        return {"names": "false"}
    if subject == "missing":  # Such as "missing ?".
        columns = _columns_holding(rest, grid)
        return {meaning_key(column, rest): Meaning.MISSING for column in columns}
    if subject == "NA":  # Such as "NA 3", for column 3.
        meaning = Meaning.VALUE if value == "NA" else Meaning.MISSING
        return {meaning_key(int(rest), "NA"): meaning}
    if value == "summary":
        return {key: "skip"}
    return {key: value}


def _columns_holding(text: str, grid: Grid) -> set[int]:
    columns: set[int] = set()
    for row in grid.rows:
        columns.update(column for column, cell in enumerate(row) if as_text(cell) == text)
    return columns
