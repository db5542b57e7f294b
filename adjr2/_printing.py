"""How results are written: in plain text, narrow enough for a phone."""

from collections.abc import Sequence
from math import floor, log10
from textwrap import TextWrapper
from typing import Protocol

from adjr2.formatting import TRUSTED_FIGURES, format_number

# Outside these sizes, four decimal places would show too few figures or too many.
_SMALLEST_FIXED = 1e-3
_LARGEST_FIXED = 1e12
_SMALLEST_P = 1e-4
# These keep the columns of a table narrow.
_LARGE_STATISTIC = 1e3  # From here on, F or t is written without decimals.
_HUGE = 1e7  # From here on, a number is written with a power of ten.
_SMALLEST_P_IN_A_TABLE = 1e-3  # A smaller p-value is written only as less than this.

PHONE_WIDTH = 44  # The characters that fit across a phone.
_GAP = "  "  # Between columns.
_WRAPPER = TextWrapper(
    width=PHONE_WIDTH,
    subsequent_indent="  ",
    break_long_words=False,
    break_on_hyphens=False,
)


class Printed:
    """A result that looks the same from `print`, at a prompt and at the end of a notebook cell."""

    def lines(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(self.lines())


class FromData(Protocol):
    """A result that says how its table was read."""

    @property
    def rows_dropped(self) -> int: ...
    @property
    def redundant(self) -> tuple[str, ...]: ...
    @property
    def levels(self) -> dict[str, tuple[str, ...]]: ...


def wrap(text: str) -> list[str]:
    """The text as lines that fit a phone."""
    lines = []
    for line in _WRAPPER.wrap(text):
        # A long product is one word, but it can be broken after a colon.
        while len(line) > PHONE_WIDTH and ":" in line[:PHONE_WIDTH]:
            end = line.rindex(":", 0, PHONE_WIDTH) + 1
            lines.append(line[:end])
            line = _WRAPPER.subsequent_indent + line[end:]
        lines.append(line)
    return lines


def show(value: float | None, *, is_f: bool = False) -> str:
    """A whole number as it is, a very large or small one as a power of ten, others to 4 places."""
    if value is None:
        return "-"
    trusted = float(format_number(value, figures=TRUSTED_FIGURES))
    if trusted != 0 and not _SMALLEST_FIXED <= abs(trusted) < _LARGEST_FIXED:
        return show_scientific(value, 4)
    places = 0 if trusted.is_integer() else 4
    return format_number(value, places, is_f=is_f)


def show_scientific(value: float, figures: int) -> str:
    """The value with a power of ten, as in 1.250e-07."""
    rounded = float(format_number(value, figures=figures))
    return f"{rounded:.{figures - 1}e}"


def show_figures(value: float | None, figures: int) -> str:
    """So many significant figures, but every digit before the point unless there are too many."""
    if value is None:
        return "-"
    rounded = float(format_number(value, figures=figures))
    if rounded == 0:
        return "0"
    if not _SMALLEST_FIXED <= abs(rounded) < _HUGE:
        return show_scientific(value, figures)
    first_digit = floor(log10(abs(rounded)))  # Its power of ten.
    return format_number(value, max(figures - 1 - first_digit, 0))


def show_statistic(value: float | None, *, is_f: bool = False) -> str:
    """An F or a t, for the cell of a table."""
    if value is None:
        return "-"
    if abs(value) < _LARGE_STATISTIC:
        return format_number(value, 2, is_f=is_f)
    if abs(value) < _HUGE:
        return format_number(value, 0)
    return show_scientific(value, 2)


def show_p(p_value: float | None) -> str:
    """A p-value, for the cell of a table."""
    if p_value is None:
        return "-"
    if p_value < _SMALLEST_P_IN_A_TABLE:
        return f"<{_SMALLEST_P_IN_A_TABLE}"
    return format_number(p_value, 3)


def show_test(f: float | None, p: float | None) -> str:
    """F and its p-value, or nothing if F is undefined."""
    if f is None or p is None:
        return ""
    statistic = show(f, is_f=True)
    if p < _SMALLEST_P:
        return f"F = {statistic}, p < {_SMALLEST_P}"
    return f"F = {statistic}, p = {format_number(p)}"


def aligned(rows: Sequence[Sequence[str]], labels: int = 1) -> list[str]:
    """A table as lines. Its first `labels` columns are set to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for column, cell in enumerate(row):
            if column < labels:
                cells.append(cell.ljust(widths[column]))
            else:
                cells.append(cell.rjust(widths[column]))
        lines.append(_GAP.join(cells).rstrip())
    return lines


def aligned_within_width(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table whose first column holds labels. One that would not fit gets a line of its own."""
    figures = aligned([row[1:] for row in rows], labels=0)
    figures_width = max(map(len, figures))
    label_width = max(len(row[0]) for row in rows)
    width = min(PHONE_WIDTH, label_width + len(_GAP) + figures_width)
    lines = []
    for (label, *_), cells in zip(rows, figures, strict=True):
        line = cells.ljust(figures_width).rjust(width)
        room = len(line) - len(line.lstrip())  # A label may run on under the first heading.
        if len(label) + len(_GAP) <= room:
            lines.append(label + line[len(label) :])
        else:
            lines += wrap(label)
            lines.append(line)
    return [line.rstrip() for line in lines if line.strip()]


def side_by_side(first: str, second: str) -> list[str]:
    """Two statements on one line, or on a line each if that would be too long."""
    line = f"{first}, {second}"
    if len(line) <= PHONE_WIDTH:
        return [line]
    return [first, second]


def notes(results: Sequence[FromData], others: str = "earlier") -> list[str]:
    """The lines under results on the same rows: levels, rows dropped and collinear columns.

    `others` is the word for the columns that a redundant one is collinear with.
    """
    factors: dict[str, tuple[str, ...]] = {}
    redundant: list[str] = []
    for result in results:
        factors.update(result.levels)
        redundant += [name for name in result.redundant if name not in redundant]

    lines = []
    for name, levels in factors.items():
        lines += wrap(f"levels of {name}: {', '.join(levels)}")
    if results[0].rows_dropped:
        lines.append(f"rows dropped (missing values): {results[0].rows_dropped}")
    for name in redundant:
        lines += wrap(f"{name} is collinear with {others} columns")
    return lines
