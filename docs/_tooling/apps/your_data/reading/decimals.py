"""Whether 1,200 is twelve hundred or a little over one, as far as the evidence shows."""

from statistics import median

import numpy as np

from _tooling.apps.your_data.reading.cells import Cells, Floats

# Read as fractions, numbers in the thousands would be this many times smaller than the others.
_SUSPICIOUS_RATIO = 10


def usual_mark(columns: list[Cells], separator: str) -> str:
    """Return the decimal mark that the file shows, or else the one that goes with its separator."""
    marks: set[str] = set()
    for cells in columns:
        if cells.mostly_numbers:
            marks |= cells.decimal_marks
    if len(marks) == 1:
        return marks.pop()
    return "," if separator == ";" else "."


def mark_of(cells: Cells, usual: str, usual_in_doubt: bool) -> str | None:
    """Return the decimal mark of one column, or None if it leaves real doubt."""
    if not cells.ambiguous:
        return usual
    if cells.decimal_marks:
        return _the_only(cells.decimal_marks)
    written = _the_only({"," if "," in shape else "." for shape in cells.ambiguous})
    if written is None:
        return None
    return usual if _bears_out(cells, written, usual, usual_in_doubt) else None


def _the_only(marks: set[str]) -> str | None:
    return min(marks) if len(marks) == 1 else None


def _bears_out(cells: Cells, written: str, usual: str, usual_in_doubt: bool) -> bool:
    """Say whether the values fit the `usual` decimal mark.

    `written` is the mark that the ambiguous cells hold: the comma, if they are like 1,200.
    """
    read_as_thousands = written != usual
    positions = cells.where(cells.ambiguous)
    sizes = abs(cells.numbers(written))  # Here 1,200 is a little over one.
    others = np.delete(sizes, positions)
    others = others[others > 0]
    if len(others) > 0:
        return _look_like_thousands(sizes[positions], others) == read_as_thousands
    if not read_as_thousands:
        return True
    # Every value looks like 1,213, so only a unit or the rest of the file can show thousands.
    return bool(cells.unit) or not usual_in_doubt


def _look_like_thousands(as_fractions: Floats, others: Floats) -> bool:
    # Whoever writes 950, and not 950.000, would not write 1.200 for 1.2.
    last_digits = np.round(as_fractions * 1000) % 10
    if (last_digits == 0).any():
        return True
    return bool(median(others.tolist()) > _SUSPICIOUS_RATIO * median(as_fractions.tolist()))
