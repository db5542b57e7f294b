"""What the Python script and the R script share.

Their templates escape nothing. A reader's text goes into one only as a string literal of that
language, or as an identifier that was made safe.
"""

from dataclasses import dataclass

from _tooling.apps.your_data.export.data_file import DataFile
from _tooling.apps.your_data.model import Model
from _tooling.common.templates import render

_LINE_WIDTH = 80
_INDENT = "    "


@dataclass(frozen=True)
class Analysis:
    """What the page shows, and a script is to reproduce."""

    model: Model
    file: DataFile | None  # None if the data are to be written into the script.
    block: list[str]  # The names of the predictors that are tested together.
    has_subsets: bool

    @property
    def could_be_added(self) -> list[str]:
        """The names of the unticked predictors that have a comparison."""
        model = self.model
        return [column.name for column in model.unticked if column.name in model.comparisons]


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
