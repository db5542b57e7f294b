"""Surveys the sheets of an .xls workbook: a run of records, each a type, a length and its data."""

import struct
from collections.abc import Iterator
from pathlib import Path

from _tooling.apps.your_data.reading.surveys import Survey

# The types of record.
_SHEET_ENTRY = 0x0085  # Its data start with the place in the stream where the sheet starts.
_END_OF_PART = 0x000A
_PASSWORD = 0x002F
_ROW = 0x0208
_RUN_OF_NUMBERS = 0x00BD
# A formula, a shared text, a number, a text, a truth value or error, and a short number.
_ONE_CELL = {0x0006, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E}

_TWO_NUMBERS = struct.Struct("<HH")  # A record's type and length, or a cell's row and column.
_BYTE_OF_ROW_FLAGS = 12
_HIDDEN_FLAG = 0x20


def survey_all(path: Path) -> list[Survey]:
    """Survey the sheets in order. There are none if the file is no workbook, or has a password."""
    import olefile  # A download of its own.

    with olefile.OleFileIO(str(path)) as container:
        names = [name for name in ("Workbook", "Book") if container.exists(name)]
        if not names:
            return []
        stream: bytes = container.openstream(names[0]).read()
    surveys = []
    for kind, data in _records(stream, start=0):
        if kind == _PASSWORD:
            return []
        if kind == _SHEET_ENTRY:
            surveys.append(_survey(stream, start=int.from_bytes(data[:4], "little")))
    return surveys


def _records(stream: bytes, start: int) -> Iterator[tuple[int, bytes]]:
    """Yield the type and the data of each record, to the end of the part that starts here."""
    while True:
        kind, length = _TWO_NUMBERS.unpack_from(stream, start)
        if kind == _END_OF_PART:
            return
        start += _TWO_NUMBERS.size
        yield kind, stream[start : start + length]
        start += length


def _survey(stream: bytes, start: int) -> Survey:
    survey = Survey()
    for kind, data in _records(stream, start):
        if kind == _ROW and data[_BYTE_OF_ROW_FLAGS] & _HIDDEN_FLAG:
            row = int.from_bytes(data[:2], "little")
            survey.hidden_rows.append(row + 1)
        elif kind in _ONE_CELL or kind == _RUN_OF_NUMBERS:
            row, column = _TWO_NUMBERS.unpack_from(data)
            if kind == _RUN_OF_NUMBERS:  # Its data end with its last column.
                column = int.from_bytes(data[-2:], "little")
            survey.height = max(survey.height, row + 1)
            survey.width = max(survey.width, column + 1)
    return survey
