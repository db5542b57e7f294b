"""A table of figures with a name at the start of each row. templates/tables.html draws it."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Row(NamedTuple):
    name: str
    cells: list[str]
    starts_a_group: bool = False  # A rule is drawn above it.


class Spanner(NamedTuple):
    """A head above the heads of several columns."""

    text: str
    columns: int


@dataclass(frozen=True)
class Figures:
    title: str
    heads: list[str]  # The first is above the names.
    rows: list[Row]
    spanners: list[Spanner] = field(default_factory=list)  # They start after the names.
    note: str = ""
