"""Asks about a first row that passes for numbers, but may be the second row of a header."""

import re

from _tooling.apps.your_data.reading.cells import Cells, is_number
from _tooling.apps.your_data.reading.grid import as_text, is_filled, quoted
from _tooling.apps.your_data.reading.messages import Unclear, keep, leave_out, start_at

_YEAR = re.compile(r"(19|20)\d\d")
_IN_THOUSANDS = re.compile(r"\D+000\D*|000\D+")  # A unit such as $000 or '000s.
_SAMPLE_ROWS = 50


def ask_about_first_row(numeric_columns: list[Cells], row: int) -> None:
    """Raise `Unclear` if the first row, which has this number, holds units or years."""
    _ask_about_units(numeric_columns, row)
    _ask_about_years(numeric_columns, row)


def _ask_about_units(columns: list[Cells], row: int) -> None:
    headings = [as_text(cells.raw[0]) for cells in columns if _starts_with_a_heading(cells)]
    if not headings:
        return
    # Brackets may mark a negative number, so they count only in most columns.
    if "000" in headings[0] or len(headings) > len(columns) / 2:
        raise Unclear(
            f"Row {row} has {quoted(headings[0])}, unlike the rows below. Is it a row of units?",
            leave_out(row),
            keep("It is an observation", row),
        )


def _starts_with_a_heading(cells: Cells) -> bool:
    """Say whether the first cell is a heading that passes for a number, as $000 and (1) do."""
    first = as_text(cells.raw[0])
    if not is_number(first):
        return False
    if _IN_THOUSANDS.fullmatch(first):
        return True
    return first.startswith("(") and not any("(" in text for text in _texts_below(cells))


def _ask_about_years(columns: list[Cells], row: int) -> None:
    filled = [cells for cells in columns if is_filled(cells.raw[0])]
    if len(filled) > 1 and all(map(_has_a_year_over_other_numbers, filled)):
        raise Unclear(
            f"Row {row} has only years, such as {quoted(filled[0].raw[0])}, unlike the rows below. "
            "Is it a row of names?",
            start_at("It has the names", row),
            leave_out(row),
            keep("It is an observation", row),
        )


def _has_a_year_over_other_numbers(cells: Cells) -> bool:
    if not _YEAR.fullmatch(as_text(cells.raw[0])):
        return False
    below = _texts_below(cells)
    years = list(filter(_YEAR.fullmatch, below))
    return len(years) <= len(below) / 2


def _texts_below(cells: Cells) -> list[str]:
    return list(map(as_text, cells.raw[1:_SAMPLE_ROWS]))
