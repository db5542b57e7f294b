"""What calamine does not tell of a sheet, or not before it has made room for all of it.

Each format of workbook has a module that looks this up in the file itself.
"""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from _tooling.apps.your_data.limits import MAX_CELLS, MAX_COLUMNS
from _tooling.apps.your_data.reading.grid import Unclear, column_letters
from _tooling.common.bridge import progress

_PIECE_BYTES = 4_000_000


class Merge(NamedTuple):
    """Cells merged into one. Rows and columns count from 0, and both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Survey:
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
    """One part of an archive. Reading it so also catches a part that understates its size."""
    size = archive.getinfo(name).file_size
    done = 0
    with archive.open(name) as content:
        while piece := content.read(_PIECE_BYTES):
            done += len(piece)
            progress("Unpacking the workbook", done / size)
            yield piece
