"""From a sheet of an .xlsx, .xls or .ods workbook to a grid."""

import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from _tooling.apps.your_data.limits import MAX_UNPACKED
from _tooling.apps.your_data.reading.cells import is_number
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Grid,
    Note,
    Unclear,
    counted,
    has_more_than,
    listed,
    quoted,
    require_size,
)
from _tooling.apps.your_data.reading.surveys import (
    Merge,
    Survey,
    address,
    ods,
    pieces,
    require_extent,
    xls,
    xlsx,
)
from _tooling.common.bridge import NotDownloaded, progress

_ZIP = b"PK\3\4"  # How an .xlsx or an .ods file starts.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # An .xls file, or an .xlsx with a password.
_DAMAGED = (
    "This workbook is damaged, has a password, or is not an .xlsx, .xls or .ods file. "
    "Save it again, as .xlsx or CSV."
)
_UNREADABLE_CELL = (
    "A cell of this sheet cannot be read. It may be formatted as a date or a time, and hold a "
    "number far too large for one. Give it a number format, or save the sheet as CSV."
)


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_OFFICE))


class Workbook:
    def __init__(self, path: Path) -> None:
        import python_calamine as calamine  # A download of its own.

        self.path = path
        self.shown = ""
        self.is_ods = False
        self.surveys: dict[str, Survey] = {}
        self.parts: dict[str, str] = {}  # Of an .xlsx, whose sheets are surveyed as they are read.
        # calamine is given the open file, since it would judge a path by its extension.
        with _failing_with(_DAMAGED), path.open("rb") as file:
            if file.read(len(_ZIP)) == _ZIP:
                self._inspect_archive()
                in_order = []
            else:
                in_order = self._inspect_xls()
            file.seek(0)
            self.book = calamine.load_workbook(file)
        self.surveys |= dict(zip(self.book.sheet_names, in_order, strict=False))
        self.sheets = [
            sheet.name
            for sheet in self.book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]

    def _inspect_archive(self) -> None:
        with zipfile.ZipFile(self.path) as archive:
            _require_unpacked_size(archive)
            self.is_ods = ods.CONTENT in archive.namelist()
            if self.is_ods:
                self.surveys = ods.survey_all(archive)
            else:
                self.parts = xlsx.parts_of_sheets(archive)
            for name in set(archive.namelist()) - {ods.CONTENT, *self.parts.values()}:
                deque(pieces(archive, name), maxlen=0)  # Read only to check its size.
        # calamine opens every sheet of an .ods or an .xls at once.
        for name, survey in self.surveys.items():
            require_extent(f"The sheet {quoted(name)}", survey)

    def _inspect_xls(self) -> list[Survey]:
        surveys = xls.survey_all(self.path)
        for place, survey in enumerate(surveys, 1):
            require_extent(f"Sheet {place}", survey)
        return surveys

    def grid(self, wanted: str) -> Grid:
        """Of the sheet wanted or, without one, of the first that holds rows of numbers."""
        grid = Grid([])
        for name in [wanted] if wanted in self.sheets else self.sheets:
            self.shown = name
            grid = self._read(name)
            if _holds_data(grid):
                break
        return grid

    def _survey(self, name: str) -> Survey:
        if name not in self.surveys:
            with zipfile.ZipFile(self.path) as archive:
                self.surveys[name] = xlsx.survey(archive, self.parts[name])
        return self.surveys[name]

    def _read(self, name: str) -> Grid:
        with _failing_with(_DAMAGED):
            survey = self._survey(name)
            require_extent(f"The sheet {quoted(name)}", survey)
            progress("Reading the sheet", 0)
            sheet = self.book.get_sheet_by_name(name, load_merged_cells=not self.is_ods)
        require_size(sheet.height * sheet.width, sheet.width)
        progress("Reading the sheet", 0.7)
        with _failing_with(_UNREADABLE_CELL):
            rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
        for row in rows:
            if not {float, str}.issuperset(map(type, row)):
                row[:] = map(_cell, row)
        top, left = sheet.start or (0, 0)
        empty_rows: list[list[Cell]] = [[] for _ in range(top)]
        grid = Grid(empty_rows + rows, hidden_rows=survey.hidden_rows, margin=left)
        if self.is_ods:
            merges = survey.merges
        else:
            merges = [Merge(*start, *end) for start, end in sheet.merged_cell_ranges]
        for merge in merges:
            if merge.top > top:  # In the first row, it is a heading.
                _repeat_label(grid, merge)
        grid.notes = _notes(merges, survey.unsaved_formulas)
        return grid


@contextmanager
def _failing_with(message: str) -> Iterator[None]:
    """A damaged file can raise anything, even a panic of calamine's Rust, which is no Exception."""
    try:
        yield
    except (Unclear, NotDownloaded, KeyboardInterrupt):
        raise
    except BaseException:
        raise Unclear(message) from None


def _require_unpacked_size(archive: zipfile.ZipFile) -> None:
    size = sum(part.file_size for part in archive.infolist())
    if size > MAX_UNPACKED:
        raise Unclear(
            f"This workbook unpacks to {size / 1e6:,.0f} MB. The limit is "
            f"{MAX_UNPACKED / 1e6:.0f} MB. Save the sheet that you need as CSV."
        )


def _holds_data(grid: Grid) -> bool:
    top = [row for row in grid.rows[:1000] if has_more_than(1, row)][:50]
    with_numbers = sum(any(map(is_number, row)) for row in top)
    return with_numbers >= max(3, len(top) / 3)


def _cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value)
    return str(getattr(value, "value", value))  # An error such as #REF!, a date or a text.


def _repeat_label(grid: Grid, merge: Merge) -> None:
    """A label merged down several rows belongs to each. A number might be their total."""
    column = merge.left - grid.margin
    rows = grid.rows[merge.top : merge.bottom + 1]
    if rows and 0 <= column < len(rows[0]) and isinstance(rows[0][column], str):
        for row in rows[1:]:
            row[column] = rows[0][column]


def _notes(merges: list[Merge], unsaved_formulas: list[str]) -> list[Note]:
    notes = []
    if merges:
        spans = [f"{address(m.top, m.left)}:{address(m.bottom, m.right)}" for m in sorted(merges)]
        words = (
            f"The sheet has merged cells, at {listed(spans, 3)}. A label counts for every row that "
            "it covers. A number counts for its first row only, and is missing in the others."
        )
        notes.append(Note(words))
    if unsaved_formulas:
        words = (
            f"The sheet has {counted(len(unsaved_formulas), 'formula')} with no saved value, at "
            f"{listed(unsaved_formulas, 3)}. Such a cell is read as missing. To have it worked "
            "out, open the workbook in a spreadsheet and save it again."
        )
        notes.append(Note(words))
    return notes
