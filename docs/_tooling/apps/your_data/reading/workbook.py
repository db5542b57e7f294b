"""From a sheet of an .xlsx, .xls or .ods workbook to a grid."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from _tooling.apps.your_data.limits import MAX_UNPACKED
from _tooling.apps.your_data.phrases import counted, listed
from _tooling.apps.your_data.reading.cells import is_number
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Grid,
    quoted,
    require_size,
    several_filled,
)
from _tooling.apps.your_data.reading.messages import Note, Unclear
from _tooling.apps.your_data.reading.surveys import (
    Merge,
    Survey,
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
_PROGRESS_ONCE_LOADED = 0.7  # Loading a sheet takes about this share of the time to read it.

# A sheet holds data, and not only notes, if enough of its first rows have a number.
_ROWS_SEARCHED = 1000
_SAMPLE_ROWS = 50
_FEWEST_ROWS_OF_NUMBERS = 3
_PLACES_LISTED = 3  # In a note about merged cells or formulas.


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_OFFICE))


class Workbook:
    """An open workbook, which calamine reads. Each sheet is surveyed first, to check its size."""

    def __init__(self, path: Path) -> None:
        import python_calamine as calamine  # A download of its own.

        self.path = path
        self.shown = ""  # The name of the sheet that was read last.
        self._is_ods = False
        self._surveys: dict[str, Survey] = {}
        self._xlsx_parts: dict[str, str] = {}  # An .xlsx's sheets are surveyed as they are read.
        xls_surveys = []  # These come in the order of the sheets, without their names.
        # calamine is given the open file, since it would judge a path by its extension.
        with _failing_with(_DAMAGED), path.open("rb") as file:
            if file.read(len(_ZIP)) == _ZIP:
                self._inspect_archive()
            else:
                xls_surveys = self._inspect_xls()
            file.seek(0)
            self._book = calamine.load_workbook(file)
        self._surveys.update(zip(self._book.sheet_names, xls_surveys, strict=False))
        self.sheets = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]

    def grid(self, wanted: str) -> Grid:
        """Read the sheet that is wanted or, without one, the first that holds rows of numbers."""
        names = [wanted] if wanted in self.sheets else self.sheets
        grid = Grid([])
        for name in names:
            self.shown = name
            grid = self._read(name)
            if _holds_data(grid):
                break
        return grid

    def _inspect_archive(self) -> None:
        with zipfile.ZipFile(self.path) as archive:
            _require_unpacked_size(archive)
            self._is_ods = ods.CONTENT in archive.namelist()
            if self._is_ods:
                self._surveys = ods.survey_all(archive)
            else:
                self._xlsx_parts = xlsx.parts_of_sheets(archive)
            surveyed_parts = {ods.CONTENT, *self._xlsx_parts.values()}
            for name in set(archive.namelist()) - surveyed_parts:
                for _ in pieces(archive, name):
                    pass  # It is read only to check that it is no larger than it says.
        # calamine opens every sheet of an .ods or an .xls at once.
        for name, survey in self._surveys.items():
            require_extent(f"The sheet {quoted(name)}", survey)

    def _inspect_xls(self) -> list[Survey]:
        surveys = xls.survey_all(self.path)
        for number, survey in enumerate(surveys, 1):
            require_extent(f"Sheet {number}", survey)
        return surveys

    def _survey(self, name: str) -> Survey:
        if name not in self._surveys:
            with zipfile.ZipFile(self.path) as archive:
                self._surveys[name] = xlsx.survey(archive, self._xlsx_parts[name])
        return self._surveys[name]

    def _read(self, name: str) -> Grid:
        with _failing_with(_DAMAGED):
            survey = self._survey(name)
            require_extent(f"The sheet {quoted(name)}", survey)
            progress("Reading the sheet", 0)
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=not self._is_ods)
        require_size(sheet.height * sheet.width, sheet.width)
        progress("Reading the sheet", _PROGRESS_ONCE_LOADED)

        # calamine leaves out the empty rows above the first cell, and the columns to its left.
        top, left = (0, 0) if sheet.start is None else sheet.start
        empty_rows: list[list[Cell]] = [[] for _ in range(top)]
        grid = Grid(empty_rows + _rows_of(sheet), hidden_rows=survey.hidden_rows, margin=left)
        merges = survey.merges if self._is_ods else _merges_of(sheet)
        for merge in merges:
            if merge.top > top:  # In the first row, it is a heading.
                _repeat_label(grid, merge)
        grid.notes = _notes(merges, survey.unsaved_formulas)
        return grid


def _rows_of(sheet: Any) -> list[list[Cell]]:
    with _failing_with(_UNREADABLE_CELL):
        rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
    for row in rows:
        # Most rows hold only floats and texts, and need no call for each cell.
        if not {float, str}.issuperset(map(type, row)):
            row[:] = map(_as_cell, row)
    return rows


def _merges_of(sheet: Any) -> list[Merge]:
    corners = sheet.merged_cell_ranges
    return [Merge(top, left, bottom, right) for (top, left), (bottom, right) in corners]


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
    wide_rows = [row for row in grid.rows[:_ROWS_SEARCHED] if several_filled(row)]
    sample = wide_rows[:_SAMPLE_ROWS]
    with_numbers = sum(any(map(is_number, row)) for row in sample)
    return with_numbers >= max(_FEWEST_ROWS_OF_NUMBERS, len(sample) / 3)


def _as_cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value)
    if hasattr(value, "value"):  # An error, such as #REF!.
        return str(value.value)
    return str(value)  # A text, a date or a time.


def _repeat_label(grid: Grid, merge: Merge) -> None:
    """Copy a label that is merged down several rows into each.

    A number is not copied, since it might be the total of those rows.
    """
    column = merge.left - grid.margin
    rows = grid.rows[merge.top : merge.bottom + 1]
    if not rows or not 0 <= column < len(rows[0]):
        return  # The merged cells are empty, and lie outside the grid.
    label = rows[0][column]
    if isinstance(label, str):
        for row in rows[1:]:
            row[column] = label


def _notes(merges: list[Merge], unsaved_formulas: list[str]) -> list[Note]:
    notes = []
    if merges:
        places = listed([merge.span for merge in sorted(merges)], _PLACES_LISTED)
        words = (
            f"The sheet has merged cells, at {places}. A label counts for every row that "
            "it covers. A number counts for its first row only, and is missing in the others."
        )
        notes.append(Note(words))
    if unsaved_formulas:
        places = listed(unsaved_formulas, _PLACES_LISTED)
        words = (
            f"The sheet has {counted(len(unsaved_formulas), 'formula')} with no saved value, at "
            f"{places}. Such a cell is read as missing. To have it worked "
            "out, open the workbook in a spreadsheet and save it again."
        )
        notes.append(Note(words))
    return notes
