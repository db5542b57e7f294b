"""An invented table, ways to write it, and the page's Python driven as a reader would drive it."""

import csv
import io
import json
from itertools import count
from pathlib import Path

import numpy as np
import openpyxl
from bs4 import BeautifulSoup

from _tooling.apps.your_data import page
from _tooling.apps.your_data.source import open_source

HEADER = ["house", "sold", "price", "área", "rooms", "town"]
ROWS = [
    ["Ash", "2024-01-05", 950.5, 40.25, 1, "Zürich"],
    ["Beech", "2024-02-15", 2310.75, 45.5, 2, "Genève"],
    ["Cedar", "2024-03-07", 1990.25, 50.75, 1, "Bern"],
    ["Elm", "2024-04-21", 3105.5, 55.5, 3, "Zürich"],
    ["Fir", "2024-05-13", 2870.25, 60.25, 2, "Bern"],
    ["Hazel", "2024-06-02", 4120.5, 65.75, 3, "Genève"],
    ["Larch", "2024-07-19", 3890.75, 75.5, 4, "Zürich"],
    ["Maple", "2024-08-25", 4410.25, 80.25, 3, "Bern"],
    ["Oak", "2024-09-09", 5230.5, 85.5, 4, "Genève"],
    ["Pine", "2024-10-30", 4980.75, 90.75, 5, "Zürich"],
    ["Rowan", "2024-11-11", 5620.25, 95.25, 4, "Bern"],
    ["Yew", "2024-12-03", 6710.5, 100.5, 6, "Genève"],
]
DATA = {name: [row[at] for row in ROWS] for at, name in enumerate(HEADER)}
TOTALS = ["Total", "", *(sum(DATA[name]) for name in HEADER[2:5]), ""]
CLEAN = {name: DATA[name] for name in HEADER[2:]}
# The table above, saved by LibreOffice. In "filtered", rows 4 and 5 are hidden and F7:F8 merged.
WORKBOOKS = Path(__file__).parent / "workbooks"
_names = count()


def as_csv(rows=(HEADER, *ROWS), encoding="utf-8", number=str, **dialect):
    """The bytes of a CSV file, in which each float is written by `number`."""
    text = io.StringIO()
    writer = csv.writer(text, **dialect)
    for row in rows:
        writer.writerow([number(cell) if isinstance(cell, float) else cell for cell in row])
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets, change=None):
    """The bytes of a workbook, with a list of rows for each sheet. `change` edits the last."""
    if not sheets:
        sheets = [[HEADER, *ROWS]]
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets, 1):
        sheet = book.active if number == 1 else book.create_sheet(f"Page {number}")
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_cell(row, name, cell):
    """The invented table with one cell changed. `row` is as a spreadsheet numbers it."""
    rows = [list(cells) for cells in (HEADER, *ROWS)]
    rows[row - 1][HEADER.index(name)] = cell
    return rows


def one_column(cells, name="value", **dialect):
    """A CSV file with these cells in its second column, beside some numbers."""
    rows = [[at * at % 7, cell] for at, cell in enumerate(cells)]
    return as_csv([["y", name], *rows], **dialect)


class Visit:
    """One file on the page, with the choices made so far and the page's latest reply."""

    def __init__(self, folder, content, kind="file"):
        self.path = folder / f"table {next(_names)}.csv"
        self.path.write_bytes(content)
        self.request = {"kind": kind, "path": str(self.path), "name": self.path.name, "choices": {}}
        self.choose({})

    def choose(self, choices):
        self.request["choices"] |= choices
        self.reply = json.loads(page.show(json.dumps(self.request)))
        return self

    def part(self, name):
        return BeautifulSoup(self.reply["parts"].get(name, ""), "html.parser")

    def press(self, label):
        """Press the one button whose label holds these words."""
        buttons = []
        for name, html in self.reply["parts"].items():
            if "<button" in html:
                buttons += self.part(name).select("button")
        (button,) = [button for button in buttons if label in button.text]
        return self.choose(json.loads(button["data-choices"]))

    def explain(self, name):
        (option,) = self.part("preview").select_one("#choose-response")("option", string=name)
        return self.choose({"response": option["value"]})

    @property
    def question(self):
        return self.part("question").text

    @property
    def columns(self):
        assert not self.question
        source = open_source(self.request["kind"], self.request["path"])
        table = source.reading(self.request["choices"]).table
        return {column.name: column for column in table.columns}

    @property
    def notes(self):
        return " ".join(note.text for note in self.part("excerpt").select(".caution"))

    @property
    def rows_shown(self):
        rows = self.part("excerpt").select(".rows tr")
        return [[cell.text for cell in row(["th", "td"])] for row in rows]

    @property
    def data(self):
        """The values of each column that is not left out, with None where one is missing."""
        data = {}
        for name, column in self.columns.items():
            if column.role != "out":
                data[name] = np.where(column.gaps, None, column.values).tolist()
        return data

    @property
    def table(self):
        rows = self.part("answer").select("tbody tr")
        return {row.th.text: [cell.text for cell in row("td")] for row in rows}
