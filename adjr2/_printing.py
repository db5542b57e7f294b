"""How results are written: in plain text, narrow enough for a phone."""

from collections.abc import Sequence
from itertools import chain
from textwrap import TextWrapper
from typing import Any

from adjr2._numbers import format_number, to_figures

wrap = TextWrapper(44, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False).wrap


class Printed:
    """Looks the same from `print`, at a prompt and as the last line of a notebook cell."""

    def lines(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(self.lines())


def show(value: float | None) -> str:
    if value is None:
        return "-"
    trusted = to_figures(value, 13)  # The last bits of a fit differ between machines.
    if trusted and not 1e-3 <= abs(trusted) < 1e12:
        return f"{to_figures(value, 4):.3e}"
    return format_number(value, 0 if trusted == int(trusted) else 4)


def show_f(f: float, usual: str = "") -> str:
    """F, with as many digits as it takes not to look like a tie when it is not one."""
    spellings = chain([usual or show(f)], (format_number(f, places) for places in range(4, 17)))
    return next(text for text in spellings if (float(text) == 1) == (f == 1))


def show_test(f: float | None, p: float | None) -> str:
    if f is None or p is None:
        return ""
    return f"F = {show_f(f)}, p {'< 0.0001' if p < 1e-4 else f'= {format_number(p)}'}"


def aligned(rows: Sequence[Sequence[str]], labels: int = 1) -> list[str]:
    """The first so many columns are `labels`, and go to the left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "  ".join(f"{{:{'<>'[at >= labels]}{width}}}" for at, width in enumerate(widths))
    return [layout.format(*row).rstrip() for row in rows]


def notes(results: Sequence[Any], others: str = "earlier") -> list[str]:
    """Of fits or comparisons on the same rows."""
    levels = {name: ", ".join(all_) for result in results for name, all_ in result.levels.items()}
    lines = [line for name in levels for line in wrap(f"levels of {name}: {levels[name]}")]
    if results[0].rows_dropped:
        lines.append(f"rows dropped (missing values): {results[0].rows_dropped}")
    redundant = dict.fromkeys(name for result in results for name in result.redundant)
    return lines + [f"{name} is collinear with {others} columns" for name in redundant]
