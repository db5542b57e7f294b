"""Workbooks of each format: what they hide is said, and what is too large is refused in time."""

import io
import re
import zipfile

import pytest
import python_calamine
from openpyxl.styles import Font

from tests.tooling.apps.your_data.tables import CLEAN, HEADER, ROWS, WORKBOOKS, as_xlsx


def filtered(sheet):
    sheet.auto_filter.ref = "A1:F13"
    sheet.row_dimensions[4].hidden = True
    sheet.row_dimensions[5].hidden = True
    sheet.merge_cells("F7:F8")


def with_part_changed(saved, pattern, replacement):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(pattern, replacement, old.read(name)))
    assert changed.getvalue().count(replacement)
    return changed.getvalue()


def with_value(address, value, number_format="General"):
    def change(sheet):
        sheet[address] = value
        sheet[address].number_format = number_format

    return as_xlsx(change=change)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_hidden_rows_and_merged_cells_are_read_and_named(visit, kind):
    if kind == "xlsx":
        saved = as_xlsx(change=filtered)
    else:
        saved = (WORKBOOKS / f"filtered.{kind}").read_bytes()
    page = visit(saved)
    assert page.data == CLEAN | {"town": [*CLEAN["town"][:6], "Genève", *CLEAN["town"][7:]]}
    assert "hides rows 4 and 5" in page.notes and "merged cells, at F7:F8" in page.notes
    assert page.press("Leave out hidden").data["price"] == CLEAN["price"][:2] + CLEAN["price"][4:]


def test_a_plain_workbook_gets_no_note(visit):
    assert not visit(as_xlsx()).notes


def test_a_formula_with_no_saved_value_is_named(visit):
    ods = (WORKBOOKS / "filtered.ods").read_bytes()
    result = rb'table:formula="of:=1\+1"[^>]*><text:p>2</text:p>'
    for saved in (
        with_value("E3", "=1+1"),
        with_part_changed(ods, result, b'table:formula="of:=2">'),
    ):
        page = visit(saved)
        assert "1 formula with no saved value, at E3" in page.notes
        assert page.data["rooms"][1] is None
    assert "formula" not in visit(ods).notes
    empty_text = with_part_changed(with_value("E3", '=""'), b'r="E3"', b'r="E3" t="str"')
    assert not visit(empty_text).notes


def test_another_sheet_can_be_chosen(visit):
    page = visit(as_xlsx([HEADER, *ROWS], [HEADER, *ROWS[2:]]))
    assert page.data == CLEAN and len(page.part("sheet")("option")) == 2
    assert page.choose({"sheet": "Page 2"}).data["rooms"] == CLEAN["rooms"][2:]


FAR_CELLS = {
    "xlsx": lambda: with_value("BH1048576", "x"),
    "xlsx, narrow": lambda: with_value("H1048576", 1),
    "xlsx, wide": lambda: with_value("XFD1000", 1),
    "xlsx that understates its size": lambda: with_part_changed(
        with_value("BH1048576", "x"), b'ref="A1:BH1048576"', b'ref="A1:F13"'
    ),
    "xls": (WORKBOOKS / "far-cell.xls").read_bytes,
    "ods": (WORKBOOKS / "far-cell.ods").read_bytes,
}


@pytest.mark.parametrize("kind", FAR_CELLS)
def test_a_far_cell_is_refused_before_calamine_makes_room_for_it(visit, monkeypatch, kind):
    load = python_calamine.load_workbook

    class Unopened:
        def __init__(self, file):
            assert "xlsx" in kind, "the other formats are read whole on loading"
            book = load(file)
            self.sheet_names = book.sheet_names
            self.sheets_metadata = book.sheets_metadata

    monkeypatch.setattr(python_calamine, "load_workbook", Unopened)
    assert "too large: it reaches row" in visit(FAR_CELLS[kind]()).question


def test_a_far_cell_that_has_only_a_format_is_no_obstacle(visit):
    def bold_corner(sheet):
        sheet["BH1048576"].font = Font(bold=True)

    assert visit(as_xlsx(change=bold_corner)).data == CLEAN


@pytest.mark.parametrize("value", [1.7e12, -1.7e12, 1e300])
@pytest.mark.parametrize("number_format", ["[h]:mm:ss", "yyyy-mm-dd", "h:mm"])
def test_a_time_that_overflows_gives_a_message_or_its_column_is_left_out(
    visit, value, number_format
):
    page = visit(with_value("B2", value, number_format))
    assert "cannot be read" in page.question or page.data == CLEAN


@pytest.mark.parametrize("name", ["filtered.xls", "filtered.ods"])
def test_a_workbook_that_was_cut_short_says_so(visit, name):
    saved = (WORKBOOKS / name).read_bytes()
    assert "is damaged" in visit(saved[: len(saved) // 2]).question
