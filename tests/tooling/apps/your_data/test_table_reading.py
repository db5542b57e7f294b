"""A table as people save it gives the clean result, or a question that names the row."""

import csv
import datetime
import io
import zipfile

import numpy as np
import pytest

from _tooling.apps.your_data.limits import MAX_CELLS, MAX_UNPACKED
from _tooling.apps.your_data.reading.layout import find_table
from _tooling.apps.your_data.reading.table import read_table
from _tooling.apps.your_data.reading.text import read_text
from tests.tooling.apps.your_data.tables import (
    CLEAN,
    HEADER,
    ROWS,
    TOTALS,
    as_csv,
    as_xlsx,
    one_column,
    with_cell,
)

UNITS = ["", "", "CHF", "m²", "", ""]


def marks(decimal, thousands):
    """A function that writes a number with these marks."""
    return lambda x: f"{x:,}".translate(str.maketrans({".": decimal, ",": thousands}))


SAVED = {
    **{name: as_csv(encoding=name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
    **{repr(mark): as_csv(delimiter=mark) for mark in ";\t| "},
    **{repr(end): as_csv(lineterminator=end) for end in ("\n", "\r", ",\n", "\n\n")},
    "quoted": as_csv(quoting=csv.QUOTE_ALL),
    "spaces": as_csv().replace(b",", b" , "),
    "decimal commas": as_csv(number=marks(",", ""), delimiter=";"),
    "quoted decimal commas": as_csv(number=marks(",", "")),
    "thousands commas": as_csv(number=marks(".", ",")),
    "thousands points": as_csv(number=marks(",", "."), delimiter=";", encoding="cp1252"),
    "thousands spaces": as_csv(number=marks(",", "\u202f"), delimiter="\t"),
    "thousands apostrophes": as_csv(number=marks(".", "’")),
    "money": as_csv(number="${:,.2f}".format),
    "units": as_csv(number="{} m2".format),
    "exponents": as_csv(number="{:.6E}".format),
    "title": as_csv([["Sales, by town", ""], [], ["Exported", "2025-01-01"], HEADER, *ROWS]),
    "metadata": as_csv([["Author", "A", "B", "C", "D"], [], HEADER, *ROWS]),
    "spaces and decimal commas": as_csv(number=marks(",", ""), delimiter=" "),
    "groups": as_csv([["", "", "money", "size", "", ""], HEADER, *ROWS]),
    "sep line": b"sep=;\r\n" + as_csv(delimiter=";"),
    "footer": as_csv([HEADER, *ROWS, [], ["Source: invented"]]),
    "empty rows, and a margin": as_csv([["", *x] for x in (HEADER, [""] * 6, *ROWS)]),
    "an empty row in the middle": as_csv([HEADER, *ROWS[:5], [], *ROWS[5:]]),
    "repeated header": as_csv([HEADER, *ROWS[:5], HEADER, *ROWS[5:]]),
    "source line": as_csv([HEADER, *ROWS, ["Source: invented", "", 2021, "", "", ""]]),
    "totals": as_csv([HEADER, *ROWS, TOTALS]),
    "totals first": as_csv([HEADER, TOTALS, *ROWS]),
    "line break": as_csv(with_cell(3, "house", "Beech\nHouse, east")),
    "xlsx": as_xlsx(),
    "xlsx of texts": as_xlsx([[str(x) for x in row] for row in (HEADER, *ROWS)]),
    "xlsx with a title and totals": as_xlsx([[], ["Sales"], HEADER, *ROWS, TOTALS]),
    "xlsx after notes": as_xlsx([["Read me"], ["Version", 2]], [HEADER, *ROWS]),
    "xlsx with a date": as_xlsx(with_cell(2, "sold", datetime.datetime(2024, 1, 5, 9))),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(visit, way):
    assert visit(SAVED[way]).data == CLEAN


@pytest.mark.parametrize(
    ("rows", "row", "cause"),
    [
        ([HEADER, UNITS, *ROWS], 2, "row of units"),
        ([HEADER, ["name", "date", "CHF", "m²", "count", "name"], *ROWS], 2, "row of units"),
        ([HEADER, *ROWS, ["", "", *TOTALS[2:]]], 14, "total of the other rows"),
        ([HEADER, *ROWS, ["Yhteensä", "", *TOTALS[2:5], "Bern"]], 14, "total of the other rows"),
        ([HEADER, *ROWS, ["", "", *(x / 12 for x in TOTALS[2:5]), ""]], 14, "average of the other"),
        ([HEADER, *ROWS, ["World", "", TOTALS[2], 77.7, TOTALS[4], "Bern"]], 14, "total of the"),
        ([HEADER, *ROWS[:4], ["EU", "", TOTALS[2], 61.5, 2, "Bern"], *ROWS[4:]], 6, "total of the"),
        ([HEADER, *ROWS, [], ["", "", 4000, 70, 3, ""]], 15, "follows a gap near the end"),
        ([HEADER, *ROWS, ["Total", "", 9, 9, 9, ""]], 14, "labelled “Total”"),
        ([HEADER, *ROWS, ["Class avg", "", 3800, 70, 3, ""]], 14, "labelled “Class avg”"),
        ([HEADER, *ROWS, ["Highest", "", *ROWS[-1][2:5], ""]], 14, "labelled “Highest”"),
        ([HEADER, ["", "", 2022, 2023, 2023, ""], *ROWS], 2, "only years"),
        ([HEADER, *ROWS, ["Median", "", 4000, 70, 3, ""]], 14, "labelled “Median”"),
        ([HEADER, *ROWS, ["Max", "", *ROWS[-1][2:5], ""]], 14, "labelled “Max”"),
        ([HEADER, *ROWS[:2], ["Subtotal", "", 3261.25, 85.75, 3, ""], *ROWS[2:]], 4, "Subtotal"),
        ([HEADER, *ROWS[:2], [*ROWS[0], 7], *ROWS[2:]], 4, "has 7 cells"),
        ([HEADER, ["", "", "$000", "", "", ""], *ROWS], 2, "row of units"),
        ([HEADER, ["", "", "(1)", "(2)", "(3)", ""], *ROWS], 2, "row of units"),
        ([HEADER, *ROWS[:2], [*ROWS[0][:2], 1, "040", 5, 6, ""], *ROWS[2:]], 4, "has 7 cells"),
        ([HEADER, *ROWS[:2], ROWS[0][1:], *ROWS[2:]], 4, "has 5 cells"),
    ],
)
def test_a_row_that_is_no_observation_is_named_and_can_be_left_out(visit, rows, row, cause):
    page = visit(as_csv(rows))
    assert page.question.startswith(f"Row {row} ") and cause in page.question
    assert "answer" not in page.reply["parts"]
    assert page.press(f"Leave out row {row}").data == CLEAN


def summary(label, statistic, rows=ROWS, places=1):
    """A row that has the statistic under each column of numbers."""
    numbers = []
    for column in (2, 3, 4):
        value = statistic([row[column] for row in rows])
        numbers.append(round(float(value), places))
    return [label, "", *numbers, ""]


@pytest.mark.parametrize("columns", [slice(None), slice(2, 4)])
@pytest.mark.parametrize(
    "rows",
    [
        [*ROWS, summary("", np.sum), summary("", np.mean)],
        [*ROWS, summary("", np.mean), summary("", np.std), summary("", len)],
        [*ROWS, summary("", np.mean, places=0)],
        [*ROWS, summary("Mean", np.mean), summary("St. Dev.", np.std), summary("IQR", np.ptp)],
        [*ROWS, summary("Total", np.sum), summary("N", len)],
        [*ROWS, summary("M", np.mean), summary("S.D.", np.std)],
        [*ROWS[:5], summary("", sum, ROWS[:5]), *ROWS[5:], summary("", sum, ROWS[5:]), TOTALS],
    ],
)
def test_every_row_of_a_block_of_summaries_is_found(visit, rows, columns):
    page = visit(as_csv([row[columns] for row in (HEADER, *rows)]))
    while page.question:
        page.press(page.part("remedies").button.text)
    assert page.data["price"] == CLEAN["price"]


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    "cell", ["unknown", "about 50", "-", "?", "<5", "50%", "5O", "1.2.3", "inf", "#DIV/0!", "50*"]
)
def test_a_stray_among_numbers(visit, save, cell):
    page = visit(save(with_cell(5, "área", cell)))
    assert page.question.startswith(f"Row 5 has “{cell}” in the column “área”")
    assert page.press("as missing").data["área"] == [*CLEAN["área"][:3], None, *CLEAN["área"][4:]]


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "#N/A", ".", "null"])
@pytest.mark.parametrize("name", ["área", "town"])
def test_gaps(visit, name, gap):
    assert visit(as_csv(with_cell(2, name, gap))).data[name] == [None, *CLEAN[name][1:]]


@pytest.mark.parametrize(
    ("cells", "delimiter", "values"),
    [
        (["950", "1,200", "2,345", "870"], ",", [950, 1200, 2345, 870]),
        (["950", "1.200", "2.345", "870"], ";", [950, 1200, 2345, 870]),
        (["2", "1.125", "2.345", "3"], ",", [2, 1.125, 2.345, 3]),
        (["0,125", "1,200", "2,345", "3"], "\t", [0.125, 1.2, 2.345, 3]),
        (["1,5", "1,200", "2,345", "3"], "\t", [1.5, 1.2, 2.345, 3]),
        (["1,000,000", "1,200", "12,34,567", "3"], "\t", [1e6, 1200, 1234567, 3]),
        (["12,34,567", "1,20,000", "1,200", "3"], ";", [1234567, 120000, 1200, 3]),
        (["5\u2060", "\u200b1,5", "2\u00ad0", "3"], ";", [5, 1.5, 20, 3]),
        (["1,5", "2.5", "−3", "+.5"], ";", [1.5, 2.5, -3, 0.5]),
        (["($1,200.50)", "-$3", "$-4", "5"], ",", [-1200.5, -3, -4, 5]),
        (["１２．５", "3", "4", "5"], ",", [12.5, 3, 4, 5]),
        (["950", "1.200", "2.345", "870"], ",", None),
        (["1.213", "1.533", "2.203", "1.943"], ";", None),
        (["1,213", "1,533", "2,203", "1,943"], "\t", None),
        (["$1,213", "$1,533", "$2,203", "$1,943"], "\t", [1213, 1533, 2203, 1943]),
        (["950", "1.201", "2.345", "870"], "\t", None),
        (["2", "1,125", "2,345", "3"], "\t", None),
        (["1.200", "1,200", "5", "6"], "\t", None),
    ],
)
def test_marks_within_numbers(visit, cells, delimiter, values):
    page = visit(one_column(cells, delimiter=delimiter))
    if values:
        assert page.data["value"] == values
    else:
        assert "could be" in page.question
        assert any(1.1 < value < 1.3 for value in page.press("It is 1.").data["value"])


@pytest.mark.parametrize(
    ("name", "cells", "found"),
    [
        ("CustomerID", [5, 9, "2b", 7] * 3, "a name or id"),
        ("", [5, "", "", 7] * 3, "no name, and mostly empty"),
        ("hours on phone", [5, 9, 2, 7] * 3, "number"),
        ("ID", [5.5, 9.25, 2, 7] * 3, "number"),
        ("revenue per day", [21000, 35000, 31000] * 4, "number"),
        ("stars", ["*", "**", "***", "****"] * 3, "factor"),
        (
            "stars",
            ["*" * count for count in range(1, 13)],
            "a name or id, with 12 different values",
        ),
        ("state", ["SC", "TN", "TX", "SD"], "a name or id, with 4 different values"),
        ("model", ["323", *"abcdefghijk"], "a name or id, with 12 different values"),
        ("when", ["3 Jan 2024", "4/5/24"] * 6, "a date or a time"),
        ("date", range(45000, 45012), "a date or a time"),
        ("same", [3] * 12, "a constant"),
        ("same", ["a", ""] * 6, "a constant"),
        ("remark", ["late", "wet", *[""] * 10], "mostly empty, with 2 values"),
        ("hours", range(1, 13), "number"),
        ("week", range(1, 41), "number"),
        ("paid", [5, 9, 2, 7] * 3, "number"),
        ("class", ["1st", "2nd", "3rd"] * 4, "factor"),
        ("site", ["Site 1", "Site 2"] * 6, "factor"),
        ("band", ["18-24", "25-34", "65+"] * 4, "factor"),
        ("grade", ["good", "average", "poor"] * 2, "factor"),
        ("grade", ["Good", "Poor", "Average", "Good", "Poor", "Good"], "factor"),
        ("kind", ["Note: A", "Note: B"] * 3, "factor"),
        ("heating", ["None", "gas"] * 6, "factor"),
        ("sign", ["+", "-"] * 6, "factor"),
        ("flag", ["TRUE", "FALSE"] * 6, "factor"),
    ],
)
def test_what_a_column_is(visit, name, cells, found):
    column = visit(one_column(cells, name)).columns[name if name else "column 2"]
    assert (column.why if column.why else column.role) == found


@pytest.mark.parametrize("unit", ["kg", "m2", "m3", "ft3", "%"])
def test_a_unit_is_given_as_it_was_written(visit, unit):
    page = visit(one_column([f"{value} {unit}" for value in (12, 7.5, 30, 41)]))
    assert page.columns["value"].unit == unit


def test_the_reader_can_change_a_role(visit):
    page = visit(one_column([10, 2, "2.0", 10, "", 3] * 2)).choose({"role 1": "factor"})
    assert page.columns["value"].levels == ["2", "3", "10"]
    assert page.choose({"role 1": "out"}).data.keys() == {"y"}
    assert visit(one_column(range(12), "id")).choose({"role 1": "number"}).data["id"][-1] == 11
    page = visit(one_column([1, 2, "3+", 1] * 3))
    assert page.press("as a factor").columns["value"].levels == ["1", "2", "3+"]


@pytest.mark.parametrize(
    ("cells", "words", "label", "levels"),
    [
        (["north", "south", "North", "north"], "two spellings", "merge", ["north", "south"]),
        (["a", "b", "A", "a"], "two spellings", "differ", ["A", "a", "b"]),
        (["EU", "AS", "NA", "AF"], "could be a label", "a level", ["AF", "AS", "EU", "NA"]),
        (["EU", "AS", "NA", "AF"], "could be a label", "missing", ["AF", "AS", "EU"]),
        (
            ["APAC", "EMEA", "NA", "LATAM"],
            "could be a label",
            "a level",
            ["APAC", "EMEA", "LATAM", "NA"],
        ),
        (["Europe", "Asia", "NA", ""], "could be a label", "a level", ["Asia", "Europe", "NA"]),
        (["Mg", "Ca", "Na", "Mg"], "could be a label", "a level", ["Ca", "Mg", "Na"]),
        (["yes", "no", "missing", "no"], "may mark a missing", "as missing", ["no", "yes"]),
        (["yes", "no", "Not stated", "no"], "may mark a missing", "as missing", ["no", "yes"]),
        (["yes", "no", "(unknown)", "no"], "may mark", "a level", ["(unknown)", "no", "yes"]),
        (["yes", "no", "?", "no"], "may mark a missing", "as missing", ["no", "yes"]),
        (["yes", "no", "7", "no"], "a number among words", "a level", ["7", "no", "yes"]),
    ],
)
def test_doubtful_labels(visit, cells, words, label, levels):
    page = visit(one_column(cells * 3))
    assert page.question.startswith("Row 4 ") and words in page.question
    assert page.press(label).columns["value"].levels == levels


def test_headers_that_are_missing_numbered_or_short(visit):
    page = visit(as_csv(ROWS))
    assert page.question.startswith("Row 1 has numbers where the names")
    assert page.press("no names").data["column 3"] == CLEAN["price"]
    page = visit(as_csv([["house", "sold", 2023, 2024, "rooms", "town"], *ROWS]))
    assert page.press("Those are the names").data["2023"] == CLEAN["price"]
    page = visit(as_csv([HEADER[1:], *ROWS]))
    assert page.press("row names").data == CLEAN
    assert list(visit(as_csv(with_cell(1, "rooms", "price"))).data)[2] == "price (column 5)"


def zipped(name, content, understate=False):
    """An archive with one part. If that understates its size, it is added to a real workbook."""
    saved = io.BytesIO(as_xlsx() if understate else b"")
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr(name, content)
        if understate:
            book.getinfo(name).file_size = 100
    return saved.getvalue()


def far_corner(sheet):
    sheet["XFD1048576"] = 1


REFUSED = {
    "every cell is empty": lambda: b" \n,,\n",
    "nothing here": lambda: b"",
    "no data follow": lambda: as_csv([HEADER]),
    "only one column": lambda: b"y\n1\n2\n3\n",
    "No column was read as numbers": lambda: b"a,b\nx,y\nz,w\nx,y\n",
    "not a text file": lambda: bytes(range(256)) * 9,
    "Row 3 opens a quotation mark": lambda: as_csv().replace(b"Beech", b'"Beech'),
    "Row 2 opens a quotation mark": lambda: b'a,b\n"1,2\n' + b"3,4\n" * 50_000,
    "too large to be a measurement": lambda: as_csv(with_cell(2, "price", "1e999")),
    "is not an .xlsx, .xls or .ods": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "is damaged": lambda: as_xlsx()[:-200],
    "is not an .xlsx": lambda: zipped("word/document.xml", "<w/>"),
    "201 columns": lambda: as_csv([range(201)] * 3),
    "more than 3,000,000 cells": lambda: b"1,2,3,4,5,6,7,8,9,0\n" * (MAX_CELLS // 10 + 1),
    "unpacks to 201 MB": lambda: zipped("xl/a.xml", bytes(MAX_UNPACKED + 10**6)),
    "damaged, has": lambda: zipped("xl/a.xml", bytes(10**7), understate=True),
    "too large": lambda: as_xlsx(change=far_corner),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_says_why(visit, cause):
    assert cause in visit(REFUSED[cause]()).question


def test_ordinary_tables_raise_no_questions():
    draw = np.random.default_rng(0)
    kinds = [
        lambda n: draw.normal(size=n).round(3),
        lambda n: draw.lognormal(3, 2, n).round(2),
        lambda n: draw.permutation(np.arange(n) % 5 + 1),
        lambda n: draw.permutation(np.arange(n) % 2),
        lambda n: draw.integers(900, 1400, n),
    ]
    for _ in range(200):
        n = int(draw.integers(6, 60))
        data = {}
        for column in range(draw.integers(2, 7)):
            kind = kinds[draw.integers(len(kinds))]
            data[f"v{column}"] = kind(n).tolist()
        saved = as_csv([list(data), *zip(*data.values(), strict=True)])
        # The reader is called directly, since writing 200 pages would add nothing but time.
        grid = read_text(saved.decode(), {})
        table = read_table(grid, find_table(grid, {}), {})
        assert {column.name: column.values.tolist() for column in table.columns} == data
