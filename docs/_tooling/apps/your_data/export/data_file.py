"""The file that a script reads: the reader's own, or else a CSV of the table as it was read."""

import csv
import io
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from math import isnan

from _tooling.apps.your_data.export import spreadsheet
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import as_text

# A table with no more cells than this is written into the script, which then runs anywhere.
_MOST_CELLS_IN_A_SCRIPT = 800


@dataclass(frozen=True)
class DataFile:
    """A file for a script to read. Columns are found by name, so another file gives an error."""

    name: str
    separator: str
    headings: list[str]  # Of the model's columns, as the file has them.
    missing_marks: list[str]
    is_download: bool


def file_to_read(model: Model, file_name: str) -> DataFile | None:
    """Return None for a small table. The reader's own file serves only if it needs no mending.

    `file_name` is empty if the cells came from no file.
    """
    row_count = len(model.response.values)
    if row_count * len(model.columns) <= _MOST_CELLS_IN_A_SCRIPT:
        return None
    separator = model.table.separator
    if file_name and separator and all(column.software_agrees for column in model.columns):
        headings = [column.name for column in model.columns]
        return DataFile(file_name, separator, headings, missing_marks=["", "NA"], is_download=False)
    headings = _clean_headings(model)
    return DataFile(clean_name(model), ",", headings, missing_marks=[""], is_download=True)


def clean_name(model: Model) -> str:
    """Return a name that follows the contents, so that no script can read an earlier download."""
    checksum = 0
    for column in model.columns:
        if column.role == "number":
            contents = column.values.tobytes()
        else:
            contents = repr(column.values.tolist()).encode()
        checksum = zlib.crc32(column.name.encode(), checksum)
        checksum = zlib.crc32(contents, checksum)
    return f"table-as-read-{checksum:08x}.csv"


def clean_csv(model: Model) -> str:
    """Return the model's columns, with their values as the page read them."""
    columns = [written_values(column, "", _label_in_csv) for column in model.columns]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_clean_headings(model))
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue()


def written_values(column: Column, missing: str, write_label: Callable[[str], str]) -> list[str]:
    """Return each value as text, in a language that has these ways to write a gap and a label."""
    if column.role == "number":
        return [missing if isnan(value) else as_text(value) for value in column.values.tolist()]
    labels = {level: write_label(level) for level in column.levels}
    return [missing if label is None else labels[label] for label in column.values]


def _clean_headings(model: Model) -> list[str]:
    return [spreadsheet.guarded(column.name) for column in model.columns]


def _label_in_csv(label: str) -> str:
    """A code such as 3 does no harm if a spreadsheet takes it for a number."""
    if label.isdigit():
        return label
    return spreadsheet.guarded(label)
