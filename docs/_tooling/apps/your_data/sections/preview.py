"""How each column was read, with the means to change it."""

from dataclasses import dataclass

import numpy as np

from _tooling.apps.your_data.phrases import listed
from _tooling.apps.your_data.reading import marks
from _tooling.apps.your_data.reading.choices import Meaning, meaning_key
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import quoted
from _tooling.apps.your_data.reading.table import Table
from _tooling.common.numbers import show_figures
from _tooling.common.templates import render

_ROLES = {"number": "Number", "factor": "Factor", "out": "Left out"}
_MOST_LEVELS_LISTED = 11


@dataclass(frozen=True)
class Mark:
    """A text such as NA or a dash, whose meaning in one column is for the reader to choose."""

    quoted_text: str
    choice: str
    meanings: dict[str, str]  # Those on offer, each with its label.
    meaning: Meaning


@dataclass(frozen=True)
class Row:
    column: Column
    roles: dict[str, str]  # Those on offer, each with its label.
    contents: str
    marks: list[Mark]


def section(table: Table) -> str:
    rows = [_row(column) for column in table.columns]
    return render("apps/your_data/templates/preview.html", rows=rows)


def _row(column: Column) -> Row:
    return Row(
        column=column,
        roles={role: _ROLES[role] for role in column.roles},
        contents=_contents(column),
        marks=[_mark(column, text) for text in sorted(column.marks)],
    )


def _mark(column: Column, text: str) -> Mark:
    meaning = column.marks[text]
    meanings: dict[str, str] = {Meaning.MISSING: "missing", Meaning.VALUE: "a value"}
    if column.role != "factor" or meaning is Meaning.ZERO:
        meanings[Meaning.ZERO] = "zero"
    if text in marks.DITTO_MARKS:
        meanings[Meaning.DITTO] = "a ditto"
    return Mark(quoted(text), meaning_key(column.index, text), meanings, meaning)


def _contents(column: Column) -> str:
    """Return, for example, "from 40.25 to 100.5, in m²; 3 missing"."""
    if column.role == "out":
        return f"left out: {column.why}"
    facts = [_range(column) if column.role == "number" else _levels(column)]
    missing = int(column.gaps.sum())
    if missing:
        facts.append(f"{missing:,} missing")
    if column.looks_like:
        facts.append(f"looks like {column.looks_like}")
    return "; ".join(facts)


def _range(column: Column) -> str:
    least = _show_end(np.nanmin(column.values))
    greatest = _show_end(np.nanmax(column.values))
    if column.unit:
        return f"from {least} to {greatest}, in {column.unit}"
    return f"from {least} to {greatest}"


def _show_end(value: float) -> str:
    """From a million up there are more figures, so that a large amount needs no exponent."""
    figures = 12 if abs(value) >= 1e6 else 7
    return show_figures(value, figures)


def _levels(column: Column) -> str:
    return f"{len(column.levels)} levels: {listed(column.levels, _MOST_LEVELS_LISTED)}"
