"""Looks up a sheet's size, hidden rows and unsaved formulas in the workbook's file itself.

calamine, which reads the cells, tells the size only after it has made room for all of them, and one
stray cell far from the table would exhaust the memory. Each format of workbook has a module here.
"""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from _tooling.apps.your_data.limits import MAX_CELLS, MAX_COLUMNS
from _tooling.apps.your_data.phrases import column_letters
from _tooling.apps.your_data.reading.messages import Unclear
from _tooling.common.bridge import progress

_PIECE_BYTES = 4_000_000


class Merge(NamedTuple):
    """Cells merged into one. Rows and columns count from 0, and both ends are included."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def span(self) -> str:
        """As a spreadsheet writes it, such as F7:F8."""
        return f"{address(self.top, self.left)}:{address(self.bottom, self.right)}"


@dataclass
class Survey:
    """What was looked up about one sheet."""

    height: int = 0  # Down to the last cell with a value.
    width: int = 0
    hidden_rows: list[int] = field(default_factory=list)  # As the sheet numbers them.
    unsaved_formulas: list[str] = field(default_factory=list)  # Addresses, such as E3.
    merges: list[Merge] = field(default_factory=list)  # Only where calamine has none to give.


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def require_extent(sheet: str, survey: Survey) -> None:
    if survey.height * survey.width > MAX_CELLS:
        raise Unclear(
            f"{sheet} is too large: it reaches row {survey.height:,} and column "
            f"{column_letters(survey.width - 1)}. The limits are {MAX_CELLS:,} cells and "
            f"{MAX_COLUMNS} columns. If a stray cell lies far from the table, delete it."
        )


def pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Yield one part of an archive, piece by piece. A part that understates its size raises."""
    size = archive.getinfo(name).file_size
    done = 0
    with archive.open(name) as content:
        while piece := content.read(_PIECE_BYTES):
            done += len(piece)
            progress("Unpacking the workbook", done / size)
            yield piece
