"""How each column was read, with the means to change it, and the choice of a response."""

import numpy as np

from _tooling.apps.your_data.controls import headed_table, labelled_select, select
from _tooling.apps.your_data.reading import marks
from _tooling.apps.your_data.reading.choices import Meaning, meaning_key
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import listed, quoted, shortened
from _tooling.apps.your_data.reading.table import Table
from _tooling.common.markup import Html, joined, tag
from _tooling.common.numbers import show_figures

_ROLES = {"number": "Number", "factor": "Factor", "out": "Left out"}


def preview(table: Table, response: Column | None) -> Html:
    numbers = {str(c.index): c.name for c in table.columns if c.role == "number"}
    rows = list(map(_row, table.columns))
    return joined(
        headed_table("columns", ["Column", "Read as", "What it holds"], rows),
        tag("p.aside", "If a column of numbers is really codes for categories, make it a factor."),
        _another_mark(table),
        labelled_select(
            "Response",
            "response",
            {"": "Choose the column to explain"} | numbers,
            str(response.index) if response else "",
        ),
    )


def _row(column: Column) -> Html:
    roles = {role: _ROLES[role] for role in column.roles}
    role = select(f"role {column.index}", roles, column.role, aria_label=f"Read {column.name} as")
    meanings = [_meaning(column, text) for text in sorted(column.marks)]
    return tag(
        "tr",
        tag("th", tag("span", column.name), scope="row"),
        tag("td", role),
        tag("td", _found(column), meanings),
    )


def _meaning(column: Column, text: str) -> Html:
    options: dict[str, str] = {Meaning.MISSING: "missing", Meaning.VALUE: "a value"}
    if column.role != "factor" or column.marks[text] is Meaning.ZERO:
        options[Meaning.ZERO] = "zero"
    if text in marks.DITTO_MARKS:
        options[Meaning.DITTO] = "a ditto"
    key = meaning_key(column.index, text)
    label = f"In {column.name}, {quoted(text)} is"
    choice = select(key, options, column.marks[text], aria_label=label)
    return tag("span.meaning", f"{quoted(text)} is ", choice)


def _another_mark(table: Table) -> Html:
    """The script makes the choice from the two fields."""
    names = [tag("option", column.name, value=column.index) for column in table.columns]
    return tag(
        "form.another-mark",
        tag("label", "In ", tag("select", names, name="column", id="mark-column")),
        tag(
            "label",
            "also count as missing ",
            tag("input", type="text", name="mark", id="mark-text", required=True, maxlength=60),
        ),
        tag("button", "Add", id="mark-add"),
    )


def _found(column: Column) -> str:
    if column.role == "out":
        return f"left out: {column.why}"
    if column.role == "number":
        found = f"from {_plain(np.nanmin(column.values))} to {_plain(np.nanmax(column.values))}"
        if column.unit:
            found += f", in {column.unit}"
    else:
        levels = listed((shortened(level, 24) for level in column.levels), 11)
        found = f"{len(column.levels)} levels: {levels}"
    gaps = int(column.gaps.sum())
    if gaps:
        found += f"; {gaps:,} missing"
    if column.looks_like:
        found += f"; looks like {column.looks_like}"
    return found


def _plain(value: float) -> str:
    return show_figures(value, 12 if abs(value) >= 1e6 else 7)
