"""How each column was read, with the means to change it, and the choice of a response."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..markup import Html, joined, tag
from .columns import Column
from .grid import counted, listed, shortened
from .reading import Table

_ROLES = {"number": "Number", "factor": "Factor", "out": "Left out"}


def select(choice: str, options: Mapping[str, str], chosen: str, **attributes: object) -> Html:
    items = [tag("option", text, value=x, selected=x == chosen) for x, text in options.items()]
    return tag("select", items, id=control_id(choice), data_choice=choice, **attributes)


def labelled_select(label: str, choice: str, options: Mapping[str, str], chosen: str) -> Html:
    caption = tag("label", label, **{"for": control_id(choice)})
    return tag("p.pick", caption, select(choice, options, chosen))


def headed_table(kind: str, heads: Sequence[str], rows: list[Html]) -> Html:
    head = tag("tr", [tag("th", text, scope="col") for text in heads])
    return tag(f"table.{kind}", tag("thead", head), tag("tbody", rows))


def control_id(choice: str) -> str:
    return f"choose-{choice.replace(' ', '-')}"


def preview(table: Table, response: Column | None) -> Html:
    rows = [
        tag(
            "tr",
            tag("th", tag("span", column.name), scope="row"),
            tag(
                "td",
                select(
                    f"role {column.index}",
                    {role: _ROLES[role] for role in column.roles},
                    column.role,
                    aria_label=f"Read {column.name} as",
                ),
            ),
            tag("td", _found(column)),
        )
        for column in table.columns
    ]
    numbers = {str(c.index): c.name for c in table.columns if c.role == "number"}
    size = f"{counted(table.rows, 'row')} and {counted(len(table.columns), 'column')}."
    return joined(
        tag("h2", "How it was read"),
        tag("p", " ".join([size, *table.notes])),
        headed_table("columns", ["Column", "Read as", "What it holds"], rows),
        tag("p.aside", "If a column of numbers is really codes for categories, make it a factor."),
        labelled_select(
            "Response",
            "response",
            {"": "Choose the column to explain"} | numbers,
            str(response.index) if response else "",
        ),
    )


def _found(column: Column) -> str:
    if column.role == "out":
        return f"left out: {column.why}"
    if column.role == "number":
        low, high = (_plain(end(column.values)) for end in (np.nanmin, np.nanmax))
        found = f"from {low} to {high}" + f", in {column.unit}" * bool(column.unit)
    else:
        levels = listed((shortened(level, 24) for level in column.levels), 11)
        found = f"{len(column.levels)} levels: {levels}"
    return found + (f"; {gaps:,} missing" if (gaps := int(column.gaps.sum())) else "")


def _plain(value: float) -> str:
    return f"{value:.{12 if abs(value) >= 1e6 else 6}g}".replace("-", "−")
