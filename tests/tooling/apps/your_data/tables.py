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
FOLDS = ["report", "trust", "coefficients", "steps", "each", "best", "reproduce"]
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
        self.request = {
            "kind": kind,
            "path": str(self.path),
            "name": self.path.name,
            "choices": {},
            "openFolds": FOLDS,
        }
        self.choose({})

    def choose(self, choices):
        made = self.request["choices"] | choices
        self.request["choices"] = {key: value for key, value in made.items() if value}
        self.reply = json.loads(page.show(json.dumps(self.request)))
        return self

    def part(self, name):
        return BeautifulSoup(self.reply["parts"].get(name, ""), "html.parser")

    def press(self, label):
        """Press the one button, or any of some that do the same, whose label has these words."""
        buttons = []
        for name, html in self.reply["parts"].items():
            if "<button" in html:
                buttons += self.part(name).select("button")
        (choices,) = {button["data-choices"] for button in buttons if label in button.text}
        return self.choose(json.loads(choices))

    def select(self, part, menu, text):
        """Choose the option with this text, in the menu that makes a choice."""
        (option,) = self.part(part).select_one(f"[data-choice='{menu}']")("option", string=text)
        return self.choose({menu: option["value"], **json.loads(option.get("data-also", "{}"))})

    def tick(self, *names):
        for name in names:
            box = self.part("predictors").find("span", string=name).find_previous("input")
            self.choose({box["data-choice"]: "true", **json.loads(box["data-also"])})
        return self

    def ask_about(self, name):
        return self.select("answer", "focus", name)

    def words(self, part, selector=None):
        """The text of a part, or of the first thing in it that is selected, with single spaces."""
        found = self.part(part).select_one(selector) if selector else self.part(part)
        return " ".join(found.text.split())

    def figures(self, part, title=""):
        """The cells of each row, by its name, in the first table whose title has these words."""
        table = next(each for each in self.part(part)("table") if title in each.caption.text)
        return {row.th.text: [cell.text for cell in row("td")] for row in table.tbody("tr")}

    def explain(self, name):
        return self.select("response", "response", name)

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
        return " ".join(note.text for note in self.part("notes").select(".caution"))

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
        """Each candidate's figures, or dashes, and then what adding it does."""
        figures = self.figures("each") if "each" in self.reply["parts"] else {}
        table = {}
        for row in self.part("predictors").select("tbody tr"):
            name = row.th.text
            table[name] = [*figures.get(name, ["–"] * 5), row.select_one(".says").text]
        return table
