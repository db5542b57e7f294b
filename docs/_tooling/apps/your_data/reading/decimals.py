"""Whether 1,200 is twelve hundred or a little over one: the evidence, or else a question."""

from collections.abc import Set
from statistics import median

import numpy as np

from _tooling.apps.your_data.reading.cells import Cells
from _tooling.apps.your_data.reading.grid import Remedy, Unclear, quoted


def usual_mark(columns: list[Cells], separator: str) -> str:
    """The decimal mark that the file shows or else the one that goes with its separator."""
    marks: Set[str] = {mark for cells in columns if cells.mostly_numbers for mark in cells.marks}
    return min(marks) if len(marks) == 1 else "," if separator == ";" else "."


def mark_of(cells: Cells, usual: str, doubts_thousands: bool) -> str | None:
    """None if the column leaves real doubt."""
    if not (shapes := cells.two_ways()):
        return usual
    if cells.marks:
        return min(cells.marks) if len(cells.marks) == 1 else None
    written = {"," if "," in shape else "." for shape in shapes}
    if len(written) > 1:
        return None
    doubtful, small = cells.where(shapes), cells.numbers(mark := min(written))
    others = np.delete(small, doubtful)
    others = abs(others[abs(others) > 0])
    if not len(others):
        # Where every value looks like 1,213, only a currency or the rest of the file can settle it.
        return None if doubts_thousands and mark != usual and not cells.unit else usual
    sizes = abs(small[doubtful])
    # Whoever writes 950, and not 950.000, would not write 1.200 for 1.2.
    padded = (np.round(sizes * 1000) % 10 == 0).any()
    thousands = padded or median(others.tolist()) > 10 * median(sizes.tolist())
    return usual if thousands == (mark != usual) else None


def question(cells: Cells, name: str, index: int, numbers: list[int]) -> Unclear:
    at = cells.where(cells.two_ways())[0]
    readings = {mark: f"{cells.numbers(mark)[at]:g}" for mark in ".,"}
    return Unclear(
        f"Row {numbers[at]} has {quoted(cells.raw[at])} in the column {quoted(name)}. That could "
        f"be {readings['.']} or {readings[',']}, and the other cells do not settle it.",
        *[Remedy(f"It is {value}", {f"decimal {index}": mark}) for mark, value in readings.items()],
    )
