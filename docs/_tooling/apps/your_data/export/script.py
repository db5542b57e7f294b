"""What the Python script and the R script share.

Their templates escape nothing. A reader's text goes into one only as a string literal of that
language, or as an identifier that was made safe.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.export.data_file import DataFile
from _tooling.apps.your_data.phrases import rows_named
from _tooling.apps.your_data.terms import Term
from _tooling.apps.your_data.words.effects import step_of
from _tooling.common.templates import render

_LINE_WIDTH = 80
_INDENT = "    "


@dataclass(frozen=True)
class Analysis:
    """What the page shows, and a script is to reproduce."""

    decision: Decision
    file: DataFile | None  # None if the data are to be written into the script.
    steps: list[list[Term]]
    has_subsets: bool


class Log(NamedTuple):
    """A new column of a script's data, and the column that it is the log of."""

    name: str
    of: str


def shared_values(
    analysis: Analysis, write_term: Callable[[Term], str], first_position: int
) -> dict[str, object]:
    """Return what both templates need, for a language that writes terms and counts rows so."""
    decision = analysis.decision
    model = decision.model

    def written(terms: list[Term]) -> list[str]:
        return [write_term(term) for term in terms]

    numbers = [term for term in decision.full if term.is_number]
    sizes = {write_term(term): step_of(term.variables[0]).size for term in numbers}
    positions = np.flatnonzero(model.set_aside).tolist()
    row_numbers = model.table.numbers_where(model.set_aside)
    return {
        "reduced": written(decision.reduced),
        "added": written(decision.added),
        "steps": [written(step) for step in analysis.steps],
        "ticked": written(model.ticked),
        "held": written([term for term in model.ticked if term in model.held]),
        "tested": written(model.tested),
        "could_be_added": written([term for term in model.tested if term not in model.ticked]),
        "step_sizes": {term: size for term, size in sizes.items() if size != 1},
        "centred": written([Term((variable,)) for variable in decision.centred]),
        "response_is_log": model.response.is_log,
        "set_aside": [str(first_position + position) for position in positions],
        "set_aside_on_the_page": rows_named(row_numbers) if row_numbers else "",
        "has_subsets": analysis.has_subsets,
    }


def render_script(template: str, /, **values: object) -> str:
    """Fill in the template of a script, which may call `wrapped`."""
    script = render(template, wrapped=wrapped, **values)
    # As Markup, it would pass for HTML that has been escaped already.
    return str(script).strip()


def wrapped(start: str, items: list[str], end: str) -> str:
    """Return the items with commas between them. Lines break between items, never inside one."""
    if not items:
        return start + end
    margin = " " * (len(start) - len(start.lstrip()))
    lines = [start + items[0]]
    for item in items[1:]:
        longer_line = f"{lines[-1]}, {item}"
        if len(longer_line) <= _LINE_WIDTH:
            lines[-1] = longer_line
        else:
            lines[-1] += ","
            lines.append(margin + _INDENT + item)
    return "\n".join(lines) + end
