"""From a sheet of an .xlsx workbook to a grid."""

import zipfile
import zlib
from pathlib import Path
from typing import Any

from ..bridge import progress
from ..limits import MAX_CELLS, MAX_COLUMNS, MAX_UNPACKED
from .cells import is_number
from .grid import Cell, Grid, Unclear, require_size

_DAMAGED = "This workbook is damaged, or is not an .xlsx file. Save it again, as .xlsx or CSV."


class Workbook:
    def __init__(self, path: Path) -> None:
        import python_calamine as calamine  # A download of its own.

        _check_size(path)
        self.errors = (calamine.CalamineError, OSError)
        try:
            with path.open("rb") as file:  # A path would be judged by its extension.
                self.book = calamine.load_workbook(file)
        except self.errors:
            raise Unclear(_DAMAGED) from None
        self.sheets = [
            sheet.name
            for sheet in self.book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self.shown = ""

    def grid(self, wanted: str) -> Grid:
        """Of the sheet wanted or, without one, of the first that holds rows of numbers."""
        grid = Grid([])
        for name in [wanted] if wanted in self.sheets else self.sheets:
            self.shown = name
            grid = self._read(name)
            top = [row for row in grid.rows[:1000] if len(row) - row.count("") > 1][:50]
            if sum(any(map(is_number, row)) for row in top) >= max(3, len(top) / 3):
                break
        return grid

    def _read(self, name: str) -> Grid:
        progress("Reading the sheet", 0)
        try:
            sheet = self.book.get_sheet_by_name(name, load_merged_cells=True)
        except self.errors as error:
            limits = f"The limits are {MAX_CELLS:,} cells and {MAX_COLUMNS} columns."
            raise Unclear(f"This sheet is damaged or too large ({error}). {limits}") from None
        require_size(sheet.height * sheet.width, sheet.width)
        progress("Reading the sheet", 0.7)
        top, left = sheet.start or (0, 0)
        rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
        for row in rows:
            if not {float, str}.issuperset(map(type, row)):
                row[:] = map(_cell, row)
        # A label merged down several rows belongs to each. A number might be their total.
        for (first, column), (last, _) in sheet.merged_cell_ranges:
            if first >= top and 0 <= column - left < sheet.width:
                merged = rows[first - top : last - top + 1]
                if len(merged) > 1 and first > top and isinstance(merged[0][column - left], str):
                    for row in merged[1:]:
                        row[column - left] = merged[0][column - left]
        return Grid([[] for _ in range(top)] + rows)


def _cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value)
    return str(getattr(value, "value", value))  # An error such as #REF!, a date or a text.


def _check_size(path: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            if (size := sum(part.file_size for part in archive.infolist())) > MAX_UNPACKED:
                raise Unclear(
                    f"This workbook unpacks to {size / 1e6:,.0f} MB. The limit is "
                    f"{MAX_UNPACKED / 1e6:.0f} MB. Save the sheet that you need as CSV."
                )
            # Reading each part to its stated end also catches one that understates its size.
            done = 0
            for part in archive.infolist():
                with archive.open(part) as content:
                    values = 0
                    while piece := content.read(4_000_000):
                        if "worksheets/" in part.filename and part.file_size > 7 * MAX_CELLS:
                            values += piece.count(b"</c>")
                            require_size(values, 0)
                        progress("Unpacking the workbook", (done := done + len(piece)) / size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Unclear(_DAMAGED) from None
