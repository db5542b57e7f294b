"""A column of the table, before and after it is typed. `roles.py` does the typing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from _tooling.apps.your_data.reading.cells import Cells
from _tooling.apps.your_data.reading.choices import Choices, Meaning, column_key
from _tooling.apps.your_data.reading.grid import Cell

# What the page says of a column that labels the rows: why it is left out, or what it looks like.
NAME_OR_ID = "a name or id"
IDENTIFIER = "an identifier"


@dataclass(eq=False)
class Column:
    """A column as it was read."""

    index: int  # Across the grid, from 0.
    name: str
    cells: Sequence[Cell]
    role: str = "out"  # Or "number", or "factor".
    why: str = ""  # Why it is left out.
    roles: tuple[str, ...] = ("out",)  # Those that the reader may give it.
    values: Any = None  # An array of floats with NaN for a gap, or of labels with None.
    levels: list[str] = field(default_factory=list)
    is_coded: bool = False  # Its levels are numbers, and are sorted as numbers.
    unit: str = ""
    marks: dict[str, Meaning] = field(default_factory=dict)  # Each with how it was read.
    looks_like: str = ""  # "an identifier" or "dates", if it may be no measurement.
    software_agrees: bool = False  # pandas and R would read the same values from the file.

    @property
    def labels_the_rows(self) -> bool:
        return self.why.startswith(NAME_OR_ID) or self.looks_like == IDENTIFIER

    @cached_property
    def gaps(self) -> np.typing.NDArray[np.bool_]:
        """Whether the value is missing, for each row."""
        if self.role == "number":
            return np.asarray(np.isnan(self.values))
        return np.asarray(~self.values.astype(bool))


@dataclass(frozen=True)
class Context:
    """What the rest of the table tells about any one column."""

    row_numbers: list[int]  # In the file.
    choices: Choices
    usual_decimal_mark: str
    decimal_mark_in_doubt: bool  # Nothing in the file shows which mark is the decimal one.
    unnamed_columns: set[int]  # Those that a header leaves without a name.
    first_column: int  # The first that is not empty.
    starts_with_words: bool  # The first row has words over most columns of numbers.
    columns_with_blank_gaps: set[int]  # Those in which a gap would be blank, and not say NA.


@dataclass(frozen=True)
class UntypedColumn:
    """A column that is still to be typed, with all that bears on it."""

    index: int
    name: str
    cells: Cells
    meanings: dict[str, Meaning]  # Of marks such as "?". The cells have been changed to match.
    context: Context

    @property
    def chosen_role(self) -> str | None:
        return self.choice("role")

    @property
    def is_unnamed(self) -> bool:
        return self.index in self.context.unnamed_columns

    def choice(self, subject: str) -> str | None:
        """Return what the reader has chosen for this column, on a subject such as "decimal"."""
        return self.context.choices.get(column_key(subject, self.index))

    def with_role(self, role: str, values: Any) -> Column:
        return Column(self.index, self.name, self.cells.raw, role=role, values=values)

    def left_out(self, why: str) -> Column:
        return Column(self.index, self.name, self.cells.raw, why=why)
