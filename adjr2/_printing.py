"""How results are written: in plain text, narrow enough for a phone."""

from collections.abc import Sequence
from textwrap import TextWrapper
from typing import TYPE_CHECKING

from adjr2.formatting import TRUSTED_FIGURES, format_number

if TYPE_CHECKING:
    from adjr2.results import Comparison, Fit

# Outside these sizes, four decimal places would show too few figures or too many.
_SMALLEST_FIXED = 1e-3
_LARGEST_FIXED = 1e12
_SMALLEST_P = 1e-4

_WRAPPER = TextWrapper(
    width=44,  # The characters that fit across a phone.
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


def wrap(text: str) -> list[str]:
    """The text as lines that fit a phone."""
    return _WRAPPER.wrap(text)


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
        lines.append("  ".join(cells).rstrip())
    return lines


def notes(results: "Sequence[Comparison | Fit]", others: str = "earlier") -> list[str]:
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
        lines.append(f"{name} is collinear with {others} columns")
    return lines
